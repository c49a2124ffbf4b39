"""Change the copy of an answer that is run, so that its accidents become errors on their lines.

Every line keeps its number. This is no sandbox, and stops nobody who means harm.
"""

import os
import re
from collections.abc import Sequence
from functools import lru_cache

from mlclass.answers.crash import EXITED, WANTS_INPUT
from mlclass.answers.edits import Change, changed
from mlclass.answers.octave.tokens import LOOPS, statements

_DRAWING = """axes axis bar box camlight caxis cla clabel clf close colorbar colormap contour
    contourf drawnow errorbar figure fill gca gcf get grid histogram hold image imagesc imshow
    legend line loglog mesh pcolor plot plot3 quiver refresh saveas scatter scatter3 semilogx
    semilogy set shg stairs stem subplot surf text title view waitbar xlabel xlim xticks ylabel
    ylim yticks zlabel zlim"""
_SURROUNDINGS = """addpath beep cd chdir clc dbstop debug_on_error debug_on_warning diary dos home
    more rmpath savepath system unix"""

# What is done in place of each of Octave's functions that would wait, leave, draw or wander off.
GUARDS = {
    **dict.fromkeys(
        f"{_DRAWING} {_SURROUNDINGS}".split(), "varargout = num2cell(zeros(1, nargout));"
    ),
    **dict.fromkeys(
        ("keyboard", "input", "kbhit", "menu", "yes_or_no", "ginput", "waitforbuttonpress"),
        f"error('mlclass:{WANTS_INPUT}', 'it waits for the keyboard');",
    ),
    **dict.fromkeys(("exit", "quit"), f"error('mlclass:{EXITED}', 'it ends Octave');"),
    "pause": f"if nargin == 0, error('mlclass:{WANTS_INPUT}', 'it waits for a key'); end",
}

# These change Octave itself. Nothing is put back: a process that has run one is replaced.
LASTING = frozenset(
    """atexit autoload builtin eval evalc evalin assignin fixed_point_format format
    max_recursion_depth max_stack_depth mlock optimize_diagonal_matrix optimize_range
    output_precision path pkg print_empty_dimensions putenv restoredefaultpath setenv
    sparse_auto_mutate split_long_rows svd_driver warning""".split()  # noqa: SIM905
)

_ABSOLUTE = re.compile(r"""(?<=['"\s])(?![/\\]{2})(?:~|[A-Za-z]:)?(?:[/\\]+[^/\\'"\n;,]+){2,}""")


def confined(text: str) -> str:
    return localised(changed(text, counted_passes(text)))


@lru_cache(maxsize=16)
def counted_passes(text: str) -> Sequence[Change]:
    """The changes by which each pass of a loop reports to mlclass_pass."""
    changes = []
    for *code, stop in statements(text):
        keywords = [token.text for token in code if token.kind == "keyword"]
        if "switch" not in keywords and any(each in LOOPS for each in keywords):
            changes.append(stop.followed_by("mlclass_pass();"))
    return changes


def localised(text: str) -> str:
    """With its absolute paths leading into the current folder."""
    return _ABSOLUTE.sub(_local, text)


def handled(text: str, line: int, handler: str) -> str:
    """Run `handler` among the function's variables if this line fails, and then fail as before."""
    catch = f"catch mlclass_error; {handler} rethrow(mlclass_error); end;"
    changes = []
    for *code, stop in statements(text):
        first, keywords = code[0], [token for token in code if token.kind == "keyword"]
        if not first.line <= line <= stop.line:
            continue
        if not keywords:
            changes += [Change(first.start, first.start, "try, "), stop.followed_by(catch)]
        elif keywords == [first] and first.text == "if" and code[1:]:
            # Half a block cannot be wrapped, so the condition is tried once beforehand.
            condition = " ".join(token.text for token in code[1:])
            changes.append(Change(first.start, first.start, f"try, {condition}; {catch} "))
    return changed(text, changes)


def _local(match: re.Match[str]) -> str:
    """Put a dot for as much of a path as is a real folder, at least two levels deep."""
    path = match[0]
    ends = [each.start() for each in re.finditer(r"[/\\]+|\Z", path)]
    for end in reversed(ends[1 if path.startswith("~") else 2 :]):
        folder = path[:end].encode("latin-1", "replace").decode(errors="replace")
        if os.path.isdir(os.path.expanduser(folder)):  # noqa: PTH111, PTH112 (they never raise)
            return f".{path[end:]}"
    return path

"""Every edit that is worth trying on an answer."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from mlclass.answers.edits import Edit, Fault
from mlclass.answers.interface import Outcome, Survey
from mlclass.answers.octave.editing import arithmetic, arrays, omissions, statements
from mlclass.answers.octave.editing.listing import Listing
from mlclass.answers.octave.sizes import sizes_in
from mlclass.answers.octave.staging import Stage, readable
from mlclass.answers.octave.syntax import Node, Statement, parse
from mlclass.answers.octave.tokens import signature
from mlclass.course.stubs import file_names

# Code that names any of these is never run in an edited form.
OUTSIDE = frozenset(
    """copyfile csvwrite delete dlmwrite dos eval evalc evalin exec fopen fork ftp imwrite
    javaMethod javaObject kill mkdir movefile perl popen popen2 python rename rmdir save system
    unix unlink urlread urlwrite webread webwrite""".split()  # noqa: SIM905
)
MOST_STATEMENTS = 150
# To the last banner, since people draw such lines too.
_ROOM = re.compile(r"YOUR CODE HERE.*^[ \t]*[%#] *={10,}", re.DOTALL | re.MULTILINE)


def survey_of(stage: Stage, seen: Outcome) -> Survey:
    """`seen` is a failing call of the copy that reports its sizes."""
    task = stage.task
    given = {"fmincg", *file_names(task.exercise)} - {task.name}
    sources = {}
    edits: list[Edit] = []
    for name in (name for name in stage.own if name not in given):
        file, text = str(stage.paths[name]), readable(stage.own[name])
        sources[file] = text
        line = seen.crash.line if seen.crash and seen.crash.file == file else 0
        for number, group in groupby(parse(text), lambda statement: statement.function):
            code = Listing(file, text, [*group], sizes_in(name, number, seen.watched), given, line)
            outputs = (signature(text) or [[]])[0] if (name, number) == (task.name, 0) else []
            edits += _proposals(code, outputs, seen.crash.message if seen.crash else "")
    return Survey(sources, edits)


def _proposals(code: Listing, outputs: Sequence[str], message: str) -> Iterator[Edit]:
    origins = [_origins(code, {output}) for output in outputs]
    culprit = _culprit(code, message)
    blamed = [{n.text for n in culprit.walk()}] if culprit else [s.names for s in code.crashing]
    suspects = _origins(code, set().union(*blamed))
    for statement in _own_statements(code)[:MOST_STATEMENTS]:
        feeds = tuple(i for i, names in enumerate(origins) if names & {*statement.sets}) or None
        # Only what leads up to a crash can cure it, and in Octave a crash is slow to try.
        leads_up = statement.keyword or not statement.sets or suspects & {*statement.sets}
        reached = not code.crashing or bool(leads_up and statement.start <= code.crashing[-1].start)
        yield from statements.edits(code, statement)
        if statement.value is None or not (statement.target or statement.keyword):
            continue  # it prints, or has no effect

        target = statement.target
        subscripted = [target] if target and target.kind == "index" else []
        found = [(node, edit) for node in subscripted for edit in arrays.edits(code, node)]
        roots = [statement.value, *(part for each in subscripted for part in each.parts[1:])]
        for node in (node for root in roots for node in root.walk()):
            kinds = (arithmetic, arrays) if statement.keyword else (arithmetic, arrays, omissions)
            found += [(node, edit) for kind in kinds for edit in kind.edits(code, node)]
        for node, edit in found:
            families = _families(code, statement, node, edit)
            here = reached
            if statement in code.crashing:
                here = not culprit or (node.start < culprit.end and culprit.start < node.end)
            yield edit._replace(families=families, reached=here, feeds=feeds)


def _culprit(code: Listing, message: str) -> Node | None:
    """The expression that failed, where the error and the sizes leave no doubt."""
    nodes = [node for each in code.crashing if each.value for node in each.value.walk()]
    if "nonconformant" in message:
        return next(filter(code.does_not_fit, reversed(nodes)), None)
    return next((node for node in nodes if message == f"'{node.text}' undefined"), None)


def _own_statements(code: Listing) -> list[Statement]:
    """Those in the stub's room for an answer, if the answer was written there."""
    room = _ROOM.search(code.text)
    inside = [each for each in code.statements if room and room.start() < each.start < room.end()]
    return inside or list(code.statements[1:])


def _families(code: Listing, statement: Statement, node: Node, edit: Edit) -> tuple[str, ...]:
    """The same change in the whole function, in one statement, and to names that look alike."""
    new = "$".join(change.text for change in edit.changes)
    old = "$".join(code.text[change.start : change.end] for change in edit.changes)
    same = f"{old.strip('$') or code.source(node)} -> {new}"
    # Theta1 and Theta2 look alike, and so do Xval for X and yval for y.
    alike = f"{old[len(new) :]} -> {new[len(old) :]} at {statement.start}"
    if edit.fault is not Fault.VARIABLE or not (old.startswith(new) or new.startswith(old)):
        alike = re.sub(r"(?<=[A-Za-z])\d", "#", same)
    return tuple(dict.fromkeys((same, f"{same} at {statement.start}", alike)))


def _origins(code: Listing, results: set[str]) -> set[str]:
    """The variables that these are worked out from."""
    names, size = set(results), 0
    while size < (size := len(names)):
        for statement in code.statements[1:]:
            each: Statement | None = statement if names & {*statement.sets} else None
            while each:
                names |= each.names
                each = each.block
    return names

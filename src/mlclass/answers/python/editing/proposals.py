"""Every edit that is worth trying on one function."""

import ast
import re
from collections.abc import Callable, Collection, Iterator
from itertools import count

from mlclass.answers.edits import Edit, Fault
from mlclass.answers.python.editing import arithmetic, arrays, omissions, sharing, statements
from mlclass.answers.python.editing.grafts import Model
from mlclass.answers.python.editing.listing import Listing, called
from mlclass.answers.python.editing.statements import names_in, written_by

_WORD = re.compile(r"(?<![\w.])[^\W\d]\w*")
DEAREST, DEAREST_IN_FAMILY = 5.5, 3.8  # no search gets further
LONG = 450  # nodes; in such a function there is no time for the steps that ours has too
VOUCHED = 1.5  # what it costs more to change a step that our solution has too
PATCH = 1.2  # to cut down a value that has gone astray already
LATE = 1.5  # the delay for moving a statement that has no part in a crash
WASTE = 0.8  # and to leave a variable unread; it costs as much less to give one a use


def proposals(code: Listing, model: Model, stub: Collection[str], outputs: int) -> Iterator[Edit]:
    """The lines of the `stub` are not the student's. `outputs` is 0 for a helper."""
    sources, sound = _sources(code.function, outputs), _sound_statements(code, model)
    to_crash = _ways_to_crash(code)
    delays, is_long = _delays(code, model) | to_crash, len(code.parents) > LONG
    for statement in _own_statements(code, stub):
        delay, doubtful = delays.get(statement, 0), model.doubtful(code, statement)
        feeds = tuple(i for i, names in enumerate(sources) if names & written_by(statement)) or None
        reached = statement in to_crash if to_crash else code.ran(statement) or not code.crashed
        for edit in statements.edits(code, statement):
            # A statement that never ran may be one that should have.
            later = delay + LATE * (not reached)
            if edit.fault is Fault.MISSING:  # it only stands beside this statement
                yield _priced(code, edit, 0)
            elif edit.fault is Fault.OVERWRITTEN:  # the new value may well be right
                yield edit._replace(delay=later)
            else:
                priced = _priced(code, edit, VOUCHED * (statement in sound))
                yield priced._replace(feeds=feeds, delay=later)
        yield from sharing.edits(code, statement)  # which may feed any output
        for edit in model.grafts(code, statement):
            yield edit._replace(feeds=feeds, reached=reached)
        for node, vouched in _expressions(code, model, statement, statement in sound):
            here = feeds or _output_of(code, node, outputs)
            families = _families(code, statement, node)
            for kind in (arithmetic, arrays, omissions):
                # A right value may still lack a step.
                is_sound = vouched or (kind is not omissions and model.vouches_for(code, node))
                may_patch = kind is omissions and not doubtful.isdisjoint(names_in(node))
                for edit in () if is_sound and is_long else kind.edits(code, node):
                    is_patch = may_patch and edit.fault is Fault.PART
                    priced = _priced(code, edit, VOUCHED * is_sound + PATCH * is_patch)
                    if priced.cost <= DEAREST:
                        kin = families(edit) if priced.cost <= DEAREST_IN_FAMILY else ()
                        yield Edit(*priced[:5], kin, reached, here, delay)


def _ways_to_crash(code: Listing) -> dict[ast.stmt, float]:
    """The statements that lead up to the crash, each with a delay that grows with its distance."""
    nodes = [each for each in code.parents if isinstance(each, ast.stmt)]
    every = [each for each in nodes if code.ran(each) or each.lineno < code.crash_line]
    at = [each for each in every if each.lineno <= code.crash_line <= (each.end_lineno or 0)]
    if any(isinstance(each, ast.FunctionDef) for each in code.parents):
        return {}  # values also flow through its calls
    found: dict[ast.stmt, float] = {}
    layer = at[-1:]
    for distance in count():
        if not layer:
            break
        found |= dict.fromkeys(layer, min(0.4 * distance, 1.2))
        heads = (getattr(e, "iter", None) or getattr(e, "test", e) for e in layer)
        read = {name for each in heads for name in names_in(each)}
        around = {outer for each in layer for outer in code.ancestors(each)}
        layer = [e for e in every if e not in found and (e in around or written_by(e) & read)]
    return found


def _own_statements(code: Listing, stub: Collection[str]) -> Iterator[ast.stmt]:
    given = set(stub)
    for node in ast.walk(code.function):
        if isinstance(node, ast.stmt) and node is not code.function and not _is_inert(node):
            line = code.lines[node.lineno - 1].rstrip()
            if line in given and not isinstance(node, ast.Return):
                given.remove(line)
            else:
                yield node


def _sound_statements(code: Listing, model: Model) -> set[ast.stmt]:
    """Those that lead up to a step that our solution has too. In a loop only the first round is
    watched, so the step must come after the loop."""
    tops = code.function.body
    needed: set[str] = set()
    sound: set[ast.stmt] = set()
    for top in reversed(tops):
        if code.is_sizing(top):
            sound.add(top)
        inner = [each for each in ast.walk(top) if isinstance(each, ast.stmt)]
        for each in reversed([each for each in inner if not hasattr(each, "body")] * 2):
            if written_by(each) & needed:
                sound.add(each)
                needed |= names_in(each)
        for node in ast.walk(top):
            if isinstance(node, ast.expr) and model.vouches_for(code, node):
                needed |= names_in(node)
    return sound


def _delays(code: Listing, model: Model) -> dict[ast.stmt, float]:
    """The first value that goes astray is tried before those that are worked out from it."""
    depths: dict[str, int] = {}
    delays = {}
    statements = (each for each in ast.walk(code.function) if isinstance(each, ast.stmt))
    for each in sorted(statements, key=lambda each: each.lineno):
        if not hasattr(each, "body"):
            doubtful = names_in(each) & model.doubtful(code, each)
            depth = max((depths.get(name, 0) for name in doubtful), default=0)
            depths |= dict.fromkeys(written_by(each), depth + 1)
            delays[each] = min(0.4 * depth, 1.2)
    return delays


def _priced(code: Listing, edit: Edit, more: float) -> Edit:
    """People use the variables that they make."""
    new = {word for change in edit.changes for word in _WORD.findall(change.text)}
    old = [
        w
        for start, end, _ in edit.changes
        if start < end
        for w in _WORD.findall(code.text, start, end)
    ]
    if any(
        name in code.variables and 0 < code.reads[name] <= old.count(name) for name in {*old} - new
    ):
        more += WASTE
    if code.unread & new - {*old}:
        more -= WASTE
    return edit._replace(cost=max(edit.cost + more, 1)) if more else edit


def _is_inert(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(value):
            return isinstance(value, ast.Constant) or called(value) in ("print", "display")
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.Raise | ast.Assert)


def _expressions(
    code: Listing, model: Model, node: ast.AST, vouched: bool = False
) -> Iterator[tuple[ast.expr, bool]]:
    """Those of a statement itself, each with whether it is within a step that ours has too."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.expr) and not isinstance(child, ast.JoinedStr):
            yield child, vouched
            seen = code.seen(child)
            vanishes = seen and seen.kind in ("float", "array") and not seen.telling
            within = (vouched and not vanishes) or model.vouches_for(code, child)
            yield from _expressions(code, model, child, within)
        elif isinstance(child, ast.keyword | ast.comprehension):
            yield from _expressions(code, model, child, vouched)


def _families(
    code: Listing, statement: ast.stmt, node: ast.expr
) -> Callable[[Edit], tuple[str, ...]]:
    """The same change in the whole function, in one statement, and in places that look alike."""
    parent, source = code.parents[node], code.source(node)
    around = re.sub(r"\w+|\s", "", code.source(parent)) if isinstance(parent, ast.expr) else ""
    place = f"{[*ast.iter_child_nodes(parent)].index(node)} of {called(parent)}{around}"

    def families(edit: Edit) -> tuple[str, ...]:
        new = "$".join(change.text for change in edit.changes)
        old = "$".join(code.text[start:end] for start, end, _ in edit.changes).strip("$")
        everywhere = f"{old or source} -> {new}"
        if isinstance(node, ast.Name) and old:  # X to Xval goes with y to yval
            shorter = min(old, new, key=len)
            old, new = old.removeprefix(shorter), new.removeprefix(shorter)
        return everywhere, f"{old} -> {new} in {statement.lineno}", f"{old} -> {new} as {place}"

    return families


def _results(function: ast.FunctionDef, outputs: int) -> list[ast.expr]:
    """The expression for each output, if the function ends in its one `return` of them all."""
    returns = [each for each in ast.walk(function) if isinstance(each, ast.Return)]
    match returns:
        case [ast.Return(ast.Tuple(items))] if len(items) == outputs:
            return items
    return []


def _output_of(code: Listing, node: ast.expr, outputs: int) -> tuple[int, ...] | None:
    for each in (node, *code.ancestors(node)):
        parent = code.parents.get(each)
        if isinstance(parent, ast.Tuple) and isinstance(code.parents[parent], ast.Return):
            return (parent.elts.index(each),) if len(parent.elts) == outputs else None  # type: ignore[arg-type]
    return None


def _sources(function: ast.FunctionDef, outputs: int) -> list[set[str]]:
    """For each output, the variables that it is worked out from."""
    flows = [
        (written_by(each), names_in(each))
        for each in ast.walk(function)
        if isinstance(each, ast.Assign | ast.AugAssign | ast.Expr)
    ]
    for each in ast.walk(function):
        if isinstance(each, ast.For | ast.While | ast.If):
            flows.append((written_by(each), names_in(getattr(each, "iter", None) or each.test)))  # type: ignore[union-attr]
    found = []
    for result in _results(function, outputs):
        names, size = set(names_in(result)), -1
        while size < (size := len(names)):
            names.update(*(read for written, read in flows if written & names))
        found.append(names)
    return found

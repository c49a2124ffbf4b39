"""Every edit that is worth trying on one function."""

import ast
import re
from collections.abc import Collection, Iterator

from mlclass.answers.edits import Edit
from mlclass.answers.python.editing import arithmetic, arrays, omissions, statements
from mlclass.answers.python.editing.listing import Listing, called
from mlclass.answers.python.editing.statements import names_in, written_by


def proposals(code: Listing, stub: Collection[str], outputs: int) -> Iterator[Edit]:
    """The lines of the `stub` are not the student's. `outputs` is 0 for a helper."""
    given, sources = set(stub), _sources(code.function, outputs)
    for statement in ast.walk(code.function):
        if (
            not isinstance(statement, ast.stmt)
            or _is_inert(statement)
            or statement is code.function
        ):
            continue
        line = code.lines[statement.lineno - 1].rstrip()
        if line in given and not isinstance(statement, ast.Return):
            given.remove(line)
            continue
        written = written_by(statement)
        feeds = tuple(i for i, names in enumerate(sources) if names & written) or None
        reached = code.ran(statement) or not code.crashed
        for edit in statements.edits(code, statement):
            yield edit  # one that never ran may be the one that should have
        for node in _expressions(statement):
            here = feeds or _output_of(code, node, outputs)
            for kind in (arithmetic, arrays, omissions):
                for edit in kind.edits(code, node):
                    families = _families(code, statement, node, edit)
                    yield edit._replace(families=families, reached=reached, feeds=here)


def _is_inert(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(value):
            return isinstance(value, ast.Constant) or called(value) in ("print", "display")
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.Raise | ast.Assert)


def _expressions(node: ast.AST) -> Iterator[ast.expr]:
    """Those of a statement itself, without the statements in its blocks."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt | ast.JoinedStr):
            if isinstance(child, ast.expr):
                yield child
            yield from _expressions(child)


def _families(code: Listing, statement: ast.stmt, node: ast.expr, edit: Edit) -> tuple[str, ...]:
    """The same change in the whole function, in one statement, and in places that look alike."""
    new = "$".join(change.text for change in edit.changes)
    old = "$".join(code.text[change.start : change.end] for change in edit.changes)
    same = f"{old or code.source(node)} -> {new}"
    parent = code.parents[node]
    place = re.sub(r"\w+|\s", "", code.source(parent)) if hasattr(parent, "lineno") else ""
    position = [*ast.iter_child_nodes(parent)].index(node)
    return (
        same,
        f"{same} in {statement.lineno}",
        f"{old} -> {new} as {position} of {called(parent)}{place}",
    )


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
        names, size = names_in(result), -1
        while size < (size := len(names)):
            names.update(*(read for written, read in flows if written & names))
        found.append(names)
    return found

"""Names that stand for one array, and the edits that give each an array of its own."""

import ast
from collections.abc import Iterator

from mlclass.answers.edits import Edit, Fault
from mlclass.answers.python.editing.listing import Listing
from mlclass.answers.python.editing.statements import written_by

COST = 1.5


def edits(code: Listing, node: ast.stmt) -> Iterator[Edit]:
    names = _joined(code, node)
    if isinstance(node, ast.Assign) and any(names & _changed_by(each) for each in code.parents):
        if len(node.targets) == 1:
            yield code.rewrite(Fault.SHARED, COST, node.value, "$.copy()")
        else:
            apart = (f"{code.source(each)} = {code.source(node.value)}" for each in node.targets)
            yield code.put(Fault.SHARED, COST, code.span(node), "; ".join(apart))


def writers(code: Listing, name: str) -> list[ast.stmt]:
    """The statements that set a variable, or change it under this name or another."""
    others = {n for each in code.parents if name in (names := _joined(code, each)) for n in names}
    return [
        each
        for each in code.parents
        if isinstance(each, ast.Assign | ast.AugAssign | ast.Expr)
        and (name in written_by(each) or others & _changed_by(each))
    ]


def _joined(code: Listing, node: ast.AST) -> set[str]:
    """The names that `a = b` or `a = b = ...` gives to one array or list."""
    if not (isinstance(node, ast.Assign) and code.is_a(node.value, "array", "list")):
        return set()
    names = {each.id for each in (*node.targets, node.value) if isinstance(each, ast.Name)}
    return names if len(names) > 1 else set()


def _changed_by(node: ast.AST) -> frozenset[str]:
    """The variables that a statement changes in place."""
    match node:
        case ast.AugAssign() | ast.Expr() | ast.Assign([ast.Subscript()]):
            return written_by(node)
    return frozenset()

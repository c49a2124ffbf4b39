"""Every small edit of the part of a solution that students write."""

import ast
import copy

from mlclass.course.stubs import student_file

OTHER_OPERATORS = {
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Div], ast.Div: [ast.Mult, ast.FloorDiv],
    ast.MatMult: [ast.Mult], ast.Pow: [ast.Mult], ast.BitAnd: [ast.BitOr], ast.BitOr: [ast.BitAnd],
    ast.Lt: [ast.LtE, ast.Gt], ast.LtE: [ast.Lt], ast.Gt: [ast.GtE, ast.Lt], ast.GtE: [ast.Gt],
    ast.Eq: [ast.NotEq], ast.NotEq: [ast.Eq], ast.In: [ast.NotIn],
}  # fmt: skip
OTHER_FUNCTIONS = {"sum": "mean", "mean": "sum", "argmax": "argmin", "argmin": "argmax"}


def mutants(task):
    """Yield the edited line, or "without" and the one that is gone, and the edited file."""
    solved = student_file(task.exercise, task.name, solved=True)
    given = set(student_file(task.exercise, task.name, solved=False).splitlines())
    written = {n for n, line in enumerate(solved.splitlines(), start=1) if line not in given}
    tree = ast.parse(solved)
    for index, node in enumerate(ast.walk(tree)):
        if getattr(node, "lineno", 0) in written:
            for edited in _edits(node):
                twin = copy.deepcopy(tree)
                _Replace(list(ast.walk(twin))[index], edited).visit(twin)
                text = ast.unparse(twin)
                pairs = zip(ast.unparse(tree).splitlines(), text.splitlines(), strict=False)
                old, new = next((a.strip(), b.strip()) for a, b in pairs if a != b)
                yield f"without {old}" if new == "pass" else new, text


def _with(node, **fields):
    edited = copy.copy(node)
    vars(edited).update(fields)
    return edited


def _edits(node):
    match node:
        case ast.BinOp(left, operator, right):
            yield from (_with(node, op=op()) for op in OTHER_OPERATORS.get(type(operator), ()))
            yield from (left, right)
        case ast.AugAssign(_, operator):
            yield from (_with(node, op=op()) for op in OTHER_OPERATORS.get(type(operator), ()))
            yield ast.Pass()
        case ast.Compare(_, [operator]):
            yield from (_with(node, ops=[op()]) for op in OTHER_OPERATORS.get(type(operator), ()))
        case ast.UnaryOp(_, inner) | ast.Attribute(inner, "T"):
            yield inner
        case ast.Attribute(_, name) if name in OTHER_FUNCTIONS:
            yield _with(node, attr=OTHER_FUNCTIONS[name])
        case ast.Constant(value) if type(value) in (int, float):
            yield from (ast.Constant(value + step) for step in (1, -1))
        case ast.Call(keywords=keywords):
            for keyword in keywords:
                yield _with(node, keywords=[each for each in keywords if each is not keyword])
        case ast.Assign([ast.Subscript()]) | ast.Expr(ast.Call()):
            yield ast.Pass()


class _Replace(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)

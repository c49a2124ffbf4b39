"""Edits that add a step to an expression. They cost more, as one can make up for another slip."""

import ast
import inspect
from collections.abc import Iterator

from mlclass.answers.edits import Edit, Fault
from mlclass.answers.python.editing.arithmetic import is_counting, is_position, sizes_at
from mlclass.answers.python.editing.listing import Listing, called

Form = tuple[Fault, float, str]  # $ stands for the expression


def edits(code: Listing, node: ast.expr) -> Iterator[Edit]:
    parent = code.parents[node]
    if isinstance(node, ast.Slice | ast.Starred | ast.Lambda | ast.Tuple | ast.GeneratorExp):
        return
    if isinstance(node, ast.Constant) or getattr(parent, "func", None) is node:
        return
    if isinstance(parent, ast.Expr) or (
        isinstance(parent, ast.Attribute) and parent.attr == "shape"
    ):
        return
    if isinstance(getattr(node, "ctx", None), ast.Store):
        forms = _parts(code, node) if isinstance(node, ast.Name) else iter(())
    elif isinstance(node, ast.Name) and node.id in code.outer:
        return
    else:
        forms = _forms(code, node)
    for fault, cost, form in forms:
        yield code.rewrite(fault, cost, node, form)


def _forms(code: Listing, node: ast.expr) -> Iterator[Form]:
    seen, parent = code.seen(node), code.parents[node]
    if is_counting(code, node) and code.source(node) != "-1":
        cost = 2.2 if is_position(code, node) and code.is_a(node, "int") else 3
        yield from ((Fault.OFF_BY_ONE, cost, form) for form in ("$ + 1", "$ - 1"))
    if is_position(code, node):
        if seen and (seen.kind == "float" or seen.entries == "f"):
            yield Fault.TYPE, 2.5, "int($)" if seen.kind == "float" else "$.astype(int)"
        return
    if seen and seen.kind == "tuple":
        yield from ((Fault.RESULTS, 1.5, f"$[{i}]") for i in range(min(seen.shape[0], 3)))
        yield Fault.RESULTS, 2.5, "$[:2]"
    if seen and seen.kind == "list":
        is_repeated = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
        yield Fault.SHARED if is_repeated and not code.crashed else Fault.TYPE, 3, "np.array($)"
    if seen and seen.kind in ("list", "array") and isinstance(parent, ast.For | ast.comprehension):
        yield Fault.STEP, 3, "enumerate($)"
        yield Fault.STEP, 3, "range(len($))"
    if seen and seen.kind == "int" and isinstance(parent, ast.For | ast.comprehension):
        yield Fault.STEP, 1.5, "range($)"
    if isinstance(parent, ast.If | ast.IfExp) and node is parent.test:
        yield Fault.COMPARISON, 2.5, "not $"
        if not isinstance(node, ast.Compare | ast.BoolOp):
            yield from ((Fault.COMPARISON, 2, f"$ {t}") for t in ("is not None", ">= 0", "== 0"))
    if seen and seen.entries == "b":
        yield Fault.COMPARISON, 3, "~$"
        yield Fault.TYPE, 2.8, "$.astype(float)"
    if code.may_be(node, "array"):
        yield from _shapes(code, node)
        if not isinstance(parent, ast.Subscript):
            yield from _parts(code, node)
    if code.may_be(node, "array", "float", "int") and not isinstance(parent, ast.Subscript):
        yield from _arithmetic(code, node)


def _parts(code: Listing, node: ast.expr) -> Iterator[Form]:
    if not code.seen(node) or not code.may_be(node, "array", "list"):
        return
    is_matrix, dear = code.may_have_axes(node, 2), 0 if isinstance(node, ast.Name) else 0.6
    if is_matrix:
        yield Fault.PART, 2.6 + dear, "$[:, 1:]"
    yield Fault.PART, (3.4 if is_matrix else 2.6) + dear, "$[1:]"
    yield Fault.PART, 4 + dear, "$[0]"
    for size, extra in sizes_at(code, node) if isinstance(node, ast.Name) else ():
        if not extra:
            yield from ((Fault.PART, 3.4, form.format(size)) for form in ("$[{}]", "$[:{}]"))
            yield Fault.PART, 3.8, f"$[:{size} + 1]"
            if is_matrix:
                yield Fault.PART, 3.4, f"$[:, {size}]"
                yield Fault.PART, 3.4, f"$[:, :{size}]"


def _shapes(code: Listing, node: ast.expr) -> Iterator[Form]:
    parent = code.parents[node]
    is_alias = isinstance(node, ast.Name | ast.Subscript) and isinstance(
        code.parents[parent] if isinstance(parent, ast.Tuple) else parent, ast.Assign
    )
    if is_alias or called(node) in ("asarray", "reshape"):
        yield Fault.SHARED, 1.5, "$.copy()"
    if code.may_have_axes(node, 2):
        if not isinstance(parent, ast.Attribute) or parent.attr != "T":
            yield Fault.TRANSPOSE, 2.4, "$.T"
        yield Fault.SHAPE, 3, "$.ravel()"
        yield (
            Fault.ONES,
            2.4 if code.crashed and isinstance(parent, ast.Assign) else 3.5,
            "np.insert($, 0, 1, axis=1)",
        )
        yield (
            Fault.INTERCEPT,
            3.8,
            "np.insert($[:, 1:], 0, 0, axis=1)"
            if isinstance(node, ast.Name)
            else "np.insert($, 0, 0, axis=1)",
        )
        yield from ((Fault.SUM, 3.8, f"np.sum($, axis={axis})") for axis in (0, 1))
        if (seen := code.seen(node)) and len({*seen.shape}) == 1:
            yield Fault.STEP, 3.5, "np.linalg.pinv($)"
            yield Fault.STEP, 4, "np.diag($)"
    if code.may_have_axes(node, 1):
        yield Fault.SHAPE, 3, "$[:, None]"
        yield Fault.ONES, 3.8, "np.insert($, 0, 1)"
        yield Fault.INTERCEPT, 3.4, "np.append(0, $[1:])"
        yield Fault.INTERCEPT, 3.6, "np.append(0, $)"
    if isinstance(parent, ast.Return):
        for argument in code.function.args.args[:1]:
            yield Fault.SHAPE, 3.2, f"np.reshape($, np.shape({argument.arg}))"
    yield Fault.SUM, 3.2, "np.sum($)"
    yield Fault.SUM, 3.8, "np.mean($)"


def _arithmetic(code: Listing, node: ast.expr) -> Iterator[Form]:
    parent, is_whole = code.parents[node], is_counting(code, node)
    yield Fault.POWER, 3.2, "$ ** 2"
    if is_whole:
        yield Fault.FACTOR, 3.3, "2 * $"
        return
    yield Fault.POWER, 4, "np.sqrt($)"
    yield Fault.TERM, 4, "1 - $"
    for helper in code.helpers[:4]:
        if inspect.unwrap(code.outer[helper]).__code__.co_argcount < 2:
            yield Fault.STEP, 3.2, f"{helper}($)"
    yield from ((Fault.STEP, 4.4, f"np.{name}($)") for name in ("exp", "log", "abs"))

    # A factor can stand anywhere in a product, so it is tried on whole terms only.
    in_product = isinstance(
        getattr(parent, "op", None), ast.Mult | ast.Div | ast.MatMult | ast.USub
    )
    if (in_product and isinstance(parent, ast.expr)) or isinstance(parent, ast.Attribute):
        return
    yield Fault.SIGN, 2.7, "-$"
    yield from ((Fault.FACTOR, 3.3, form) for form in ("$ / 2", "2 * $"))
    yield from ((Fault.TERM, 4.6, form) for form in ("1 + $", "$ - 1"))
    yield Fault.STEP, 4.5, "1 / $"
    if isinstance(parent, ast.Return | ast.Assign):
        yield Fault.STEP, 4, "$ >= 0.5"
    names, seen = code.names_at(node), code.seen(node)
    shapes = (seen.shape, seen.shape[1:]) if seen else ()
    used = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
    for size, extra in sizes_at(code, node):
        yield Fault.FACTOR, 3.3 + extra, f"$ / {size}"
        yield Fault.FACTOR, 4.2 + extra, f"$ / (2 * {size})"
        yield Fault.FACTOR, 4.8 + extra, f"$ * {size}"
    for name in names:
        theirs = code.variables.get(name)
        if theirs and theirs.kind == "float":
            yield Fault.FACTOR, 3.8, f"$ * {name}"
            yield from ((Fault.TERM, 4.6, f"$ {sign} {name}") for sign in "+-")
        elif theirs and theirs.kind == "array" and theirs.shape in shapes and name not in used:
            yield from ((Fault.FACTOR, 4.4, f"$ {sign} {name}") for sign in "*/")
            yield from ((Fault.TERM, 4.4, f"$ {sign} {name}") for sign in "+-")

"""Edits of operators, brackets, numbers and names."""

import ast
import builtins
import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations, takewhile

import numpy as np

from mlclass.answers.edits import Change, Edit, Fault
from mlclass.answers.python.editing.listing import Listing, Span, called

# What may have been meant, and the cost of supposing so.
OTHER_SIGNS: dict[str, dict[str, float]] = {
    "+": {"-": 1.5, "*": 3},
    "-": {"+": 1.5, "*": 3.5, "/": 3.5},
    "*": {"@": 1, "/": 2, "**": 2, "+": 3, "-": 3.5},
    "/": {"*": 2, "//": 3, "-": 3.5},
    "//": {"/": 1},
    "%": {"/": 2},
    "@": {"*": 1},
    "**": {"*": 2.5},
    "^": {"**": 1},
    "&": {"|": 1.5},
    "|": {"&": 1.5},
    "and": {"&": 2, "or": 1.5},
    "or": {"|": 2, "and": 1.5},
    "<": {"<=": 1.5, ">": 1.5, ">=": 2},
    "<=": {"<": 1.5, ">=": 1.5, ">": 2, "==": 2.5},
    ">": {">=": 1.5, "<": 1.5, "<=": 2},
    ">=": {">": 1.5, "<=": 1.5, "<": 2, "==": 2.5},
    "==": {"!=": 1.5, ">=": 2.5, "<=": 3, "in": 3},
    "!=": {"==": 1.5},
    "in": {"not in": 1.5, "==": 1.5},
    "not in": {"in": 1.5},
    "is": {"==": 1.5, "is not": 2},
    "is not": {"!=": 1.5, "is": 2},
}
NUMERIC = ("array", "float", "int", "bool")


def edits(code: Listing, node: ast.expr) -> Iterator[Edit]:
    yield from _stand_ins(code, node)
    match node:
        case ast.BinOp():
            yield from _operation(code, node)
            yield from _regroupings(code, node)
        case ast.Compare(left, _, [right]):
            yield from _other_signs(code, left, right, Fault.COMPARISON)
            yield code.rewrite(Fault.EXTRA, 3, node, "$", left)
            if isinstance(node.ops[0], ast.In):
                yield code.swap(Fault.ORDER, 2.5, code.span(left), code.span(right))
        case ast.BoolOp(op, [left, right]):
            yield from _other_signs(code, left, right, Fault.COMPARISON)
            yield from (code.rewrite(Fault.COMPARISON, 2.5, node, "$", e) for e in (left, right))
            sign = "&" if isinstance(op, ast.And) else "|"
            yield code.rewrite(Fault.OPERATOR, 1.5, node, f"$ {sign} ({code.source(right)})", left)
        case ast.UnaryOp(op, operand):
            fault = Fault.SIGN if isinstance(op, ast.USub) else Fault.COMPARISON
            yield code.rewrite(fault, 1.5, node, "$", operand)
            yield code.rewrite(Fault.OPERATOR, 2.5, node, "1 - $", operand)
        case ast.IfExp(_, body, orelse):
            yield code.swap(Fault.ORDER, 2, code.span(body), code.span(orelse))
            yield code.rewrite(Fault.EXTRA, 3, node, "$", body)
        case ast.Constant(bool(value)):
            yield code.put(Fault.CONSTANT, 2, code.span(node), str(not value))
        case ast.Constant(int(value) | float(value)):
            yield from _number(code, node, value)
        case ast.Name():
            yield from _name(code, node)
        case ast.List([]):
            for size, extra in sizes_at(code, node):
                yield code.put(Fault.START, 2.6 + extra, code.span(node), f"np.zeros({size})")
        case ast.Tuple(items) | ast.List(items) if len(items) < 5:
            for a, b in combinations(items, 2):
                if not isinstance(code.parents[node], ast.Subscript):
                    yield code.swap(Fault.ORDER, 2, code.span(a), code.span(b))


def _stand_ins(code: Listing, node: ast.expr) -> Iterator[Edit]:
    """A variable or a size in place of a longer expression."""
    seen = code.seen(node)
    if not seen or not isinstance(node, ast.BinOp | ast.Call | ast.Subscript | ast.Attribute):
        return
    for name in code.unread.intersection(code.names_at(node)):
        if name in code.variables and code.variables[name][:2] == seen[:2]:
            yield code.rewrite(Fault.VARIABLE, 3.2, node, name)
    if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):  # X[i] for Theta[j]
        others = (each for each in code.parents if isinstance(each, ast.Subscript))
        alike = (each for each in others if (code.seen(each) or ())[:2] == seen[:2])
        for text in sorted({*map(code.source, alike)} - {code.source(node)}):
            yield code.put(Fault.VARIABLE, 2.6, code.span(node), text)
    if seen.kind == "int" and re.fullmatch(r"len\(.*\)|.*\.(size|shape\[\d\])", code.source(node)):
        yield from (
            code.rewrite(Fault.SIZE, 2.2 + x, node, size) for size, x in sizes_at(code, node)
        )


def _other_signs(code: Listing, left: ast.expr, right: ast.expr, fault: Fault) -> Iterator[Edit]:
    span = code.operator(left, right)
    old = code.text[slice(*span)]
    for new, cost in OTHER_SIGNS.get(old, {}).items():
        if new == "@" and not (code.may_be(left, "array") and code.may_be(right, "array")):
            continue
        if new == "**" and old != "^" and not code.may_be(right, "int", "array"):
            continue
        special = {"+-": Fault.SIGN, "*@": Fault.PRODUCT}.get("".join(sorted(old + new)))
        yield code.put(special or fault, cost, span, new)


def _operation(code: Listing, node: ast.BinOp) -> Iterator[Edit]:
    left, right = node.left, node.right
    yield from _other_signs(code, left, right, Fault.OPERATOR)
    is_shift = isinstance(node.op, ast.Add | ast.Sub) and code.source(right) == "1"
    fault = Fault.OFF_BY_ONE if is_shift and is_counting(code, left) else Fault.EXTRA
    yield code.rewrite(fault, 1.5 if is_shift else 2, node, "$", left)._replace(
        marks=((code.operator(left, right)[0], code.span(node)[1]),)
    )
    yield code.rewrite(Fault.EXTRA, 2.2, node, "$", right)._replace(marks=(code.span(left),))
    if not isinstance(node.op, ast.Add | ast.Mult):
        cost = 1.5 if isinstance(node.op, ast.Sub) else 2
        yield code.swap(Fault.ORDER, cost, *_operands(code, node))
    if isinstance(node.op, ast.Mult | ast.MatMult):
        yield from products(code, node, left, right)
    if isinstance(node.op, ast.BitXor):  # which binds so loosely that its operands mislead
        return
    if isinstance(node.op, ast.Div) and isinstance(right, ast.BinOp):
        yield code.rewrite(Fault.EXTRA, 3, right, "$", right.right)
    if isinstance(node.op, ast.Sub) and all(_is_power(each) for each in (left, right)):
        bases = (code.source(each.left) for each in (left, right) if isinstance(each, ast.BinOp))
        yield code.rewrite(Fault.BRACKETS, 2.5, node, f"({' - '.join(bases)}) ** 2")


def products(code: Listing, node: ast.expr, left: ast.expr, right: ast.expr) -> Iterator[Edit]:
    """The other ways of multiplying two arrays."""
    if code.may_be(left, "array") and code.may_be(right, "array"):
        a, b = (f"({code.source(each)})" for each in (left, right))
        if code.may_have_axes(left, 1) and code.may_have_axes(right, 1):
            yield code.rewrite(Fault.PRODUCT, 2.5, node, f"np.outer({a}, {b})")
        else:
            for form in ("{0}.T @ {1}", "{0} @ {1}.T", "{1} @ {0}", "{1}.T @ {0}", "{1} @ {0}.T"):
                yield code.rewrite(Fault.PRODUCT, 3.2, node, form.format(a, b))


def _is_power(node: ast.expr) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow)


def _operands(code: Listing, node: ast.BinOp) -> list[Span]:
    return [_with_brackets(code, each) for each in (node.left, node.right)]


def _with_brackets(code: Listing, operand: ast.expr) -> Span:
    return code.brackets(operand) or code.span(operand)


def _regroupings(code: Listing, node: ast.BinOp) -> Iterator[Edit]:
    """Brackets taken away, put in or moved, in one run of operators."""
    parent, own = code.parents[node], code.brackets(node)
    if isinstance(parent, ast.BinOp | ast.UnaryOp) and not own:
        return  # the run begins further up

    def operands(each: ast.expr) -> list[tuple[Span, ast.expr]]:
        if each is node or not code.brackets(each):
            match each:
                case ast.BinOp(left, _, right):
                    return operands(left) + operands(right)
                case ast.UnaryOp(_, operand):
                    return operands(operand)
        return [(code.span(each) if each is node else _with_brackets(code, each), each)]

    run = operands(node)
    for ((start, _), _), ((_, end), _) in combinations(run, 2):
        if (start, end) != code.span(node):
            changes = Change(start, start, "("), Change(end, end, ")")
            yield code.edit(Fault.BRACKETS, 1.8, (start, end), *changes)
    for i, ((start, end), operand) in enumerate(run):
        if not (code.brackets(operand) or called(operand)) or code.text[end - 1] != ")":
            continue
        for (_, later), _ in run[i + 1 :]:  # it closes too soon
            changes = Change(end - 1, end, ""), Change(later, later, ")")
            yield code.edit(Fault.BRACKETS, 1.8, (start, later), *changes)
        if isinstance(operand, ast.Call) and operand.args and len(run) > i + 1:
            rest = code.text[end : run[i + 1][0][1]]  # the next step belongs to the argument
            edit = code.rewrite(Fault.BRACKETS, 1.8, operand.args[0], f"($){rest}")
            changes_made = (*edit.changes, Change(end, end + len(rest), ""))
            yield edit._replace(changes=changes_made, marks=((start, end + len(rest)),))
        opening = code.text.find("(", start) + 1
        for (earlier, _), _ in run[:i]:  # it opens too late
            changes = Change(earlier, earlier, code.text[start:opening]), Change(start, opening, "")
            yield code.edit(Fault.BRACKETS, 2.5, (earlier, end), *changes)
    if own:
        start = code.span(parent)[0] if called(parent) else own[0]
        head, mark = code.text[start : own[0] + 1], (start, own[1])
        closing, opening_gone = Change(own[1] - 1, own[1], ""), Change(start, own[0] + 1, "")
        if not called(parent):
            yield code.edit(Fault.BRACKETS, 2, mark, opening_gone, closing)
        for (_, end), _ in run[:-1]:  # it closes too late
            yield code.edit(Fault.BRACKETS, 2, mark, Change(end, end, ")"), closing)
        for (later, _), _ in run[1:]:  # it opens too soon
            yield code.edit(Fault.BRACKETS, 2.2, mark, opening_gone, Change(later, later, head))


def is_counting(code: Listing, node: ast.expr) -> bool:
    """Is it a whole number, or an array of them?"""
    seen = code.seen(node)
    return seen is not None and (seen.kind == "int" or seen.entries == "i")


def is_position(code: Listing, node: ast.AST) -> bool:
    """Is it, or is it part of, an index, a range or a shape?"""
    for parent in code.ancestors(node):
        if isinstance(parent, ast.Subscript) and node is parent.slice:
            return True
        if isinstance(parent, ast.Call | ast.Subscript | ast.stmt):
            sized = (
                "range",
                "arange",
                "zeros",
                "ones",
                "empty",
                "eye",
                "identity",
                "full",
                "reshape",
                "permutation",
            )
            return called(parent) in sized and node is not getattr(parent, "func", None)
        node = parent
    return False


def sizes_at(code: Listing, node: ast.AST) -> Iterator[tuple[str, float]]:
    """Whole numbers that are to hand, each with what it costs more than the likeliest."""
    for name in code.names_at(node):
        seen = code.variables.get(name)
        if seen and seen.kind == "int":
            yield name, 0
        elif seen and name in (each.arg for each in code.function.args.args) and seen.shape:
            yield f"len({name})", 0.5
            if len(seen.shape) == 2:
                yield f"{name}.shape[1]", 0.5


def _number(code: Listing, node: ast.Constant, value: float) -> Iterator[Edit]:
    span, parent, position = code.span(node), code.parents[node], is_position(code, node)
    if isinstance(parent, ast.keyword) and parent.arg == "axis":
        return
    starts = isinstance(parent, ast.Assign) or (
        isinstance(code.parents[parent], ast.Assign) and isinstance(parent, ast.Tuple)
    )
    is_size = isinstance(parent, ast.Subscript) and code.source(parent.value).endswith(".shape")
    is_power = isinstance(parent, ast.BinOp) and _is_power(parent) and node is parent.right
    fault = Fault.START if starts and not _fills(parent) else Fault.CONSTANT
    fault = Fault.SIZE if is_size else Fault.OFF_BY_ONE if position else fault
    fault = Fault.POWER if is_power else fault

    others: dict[float, float] = {}
    if not position:
        others = {value * 2: 2.8, value / 2: 2.8, 0.5: 2.5, 2: 2.5, 1: 2.2, 0: 2.2}
    if value == int(value):
        others |= {int(value) + 1: 1.8, int(value) - 1: 1.8 if value else 2.8}
    for other, cost in others.items():
        # From the first entry to the last, or back, is more than one step.
        if fault is Fault.OFF_BY_ONE and other == 0 and _is_index(code, parent, "-1"):
            yield code.put(Fault.PART, cost, code.span(parent), "0")
        elif fault is Fault.OFF_BY_ONE and other == -1 and _is_index(code, node, "0"):
            yield code.put(Fault.PART, cost, span, "-1")
        elif other != value:
            yield code.rewrite(fault, cost, node, f"{other:g}")
    if starts:
        yield code.put(Fault.START, 1.8, span, "np.inf")
        yield code.put(Fault.START, 2.5, span, "-np.inf")
    if is_size or (position and value == 0 and not isinstance(parent, ast.Subscript | ast.Tuple)):
        return
    usual = value in (0, 1, 2)
    for size, extra in sizes_at(code, node):
        yield code.put(Fault.FIXED, 2 + usual + extra, span, size)
        if not usual:
            yield code.rewrite(Fault.FIXED, 3 + extra, node, f"{size} + 1")
    for name in code.names_at(node) if not position else ():
        if name in code.variables and code.variables[name].kind == "float":
            yield code.put(Fault.FIXED, 2 if not usual else 3.7 if value else 2.6, span, name)


def _is_index(code: Listing, node: ast.AST, text: str) -> bool:
    is_picking = isinstance(code.parents[node], ast.Subscript | ast.Tuple)
    return is_picking and code.source(node) == text


def _fills(node: ast.AST) -> bool:
    return isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Subscript)


def _name(code: Listing, node: ast.Name) -> Iterator[Edit]:
    span, name, seen = code.span(node), node.id, code.seen(node)
    names = [each for each in code.names_at(node) if each != name]
    is_local = name in code.names_at(node) or isinstance(node.ctx, ast.Store)
    if not is_local and (name in code.outer or hasattr(builtins, name)):
        if not code.may_be(node, *NUMERIC, "list"):
            return
    elif not is_local:
        close = get_close_matches(name, [*names, *code.outer], cutoff=0.5)
        close += [each for each in names if each.lower() == name.lower()]
        close += [f"np.{each}" for each in (name, f"linalg.{name}") if _in_numpy(each)]
        yield from (code.put(Fault.NAME, 1, span, each) for each in close)
        yield from (code.put(Fault.NAME, 2.5, span, each) for each in names if each not in close)
        yield from (code.put(Fault.NAME, 2 + x, span, s) for s, x in sizes_at(code, node) if x)
        return

    fault = Fault.TARGET if isinstance(node.ctx, ast.Store) else Fault.VARIABLE
    for other in names:
        theirs = code.variables.get(other)
        if seen is None or theirs is None:
            cost = 3.2
        elif seen.kind == theirs.kind and len(seen.shape) == len(theirs.shape):
            cost = 2.4 if seen.shape == theirs.shape else 3
        elif {seen.kind, theirs.kind} <= {*NUMERIC} or {seen.kind, theirs.kind} <= {
            "list",
            "array",
        }:
            cost = 3.4 if seen.shape == theirs.shape else 4.4
        else:
            continue
        cost += 1 if fault is Fault.TARGET else 0
        yield code.put(fault, cost - 0.6 * are_alike(name, other), span, other)
    if fault is Fault.TARGET:
        return
    if code.may_be(node, "float") and isinstance(code.parents[node], ast.Call | ast.keyword):
        yield code.put(Fault.VARIABLE, 2, span, "0")
    if seen and seen.kind == "int":
        yield from (code.put(Fault.SIZE, 2.6 + x, span, s) for s, x in sizes_at(code, node) if x)
        if is_position(code, node):
            yield code.put(Fault.VARIABLE, 3.5, span, "0")
        for other in names if _is_counter(code, node) else ():
            if other in code.variables and len(code.variables[other].shape) == 1:
                yield code.put(Fault.POSITION, 3.2, span, f"{other}[{name}]")


def _is_counter(code: Listing, node: ast.Name) -> bool:
    loops = (each for each in code.ancestors(node) if isinstance(each, ast.For))
    return any(node.id in code.source(loop.target).replace(",", " ").split() for loop in loops)


def are_alike(a: str, b: str) -> bool:
    """As X and Xval are, or z2 and a2."""
    a, b = a.lower(), b.lower()
    ends = zip(a, b, strict=False), zip(a[::-1], b[::-1], strict=False)
    shared = sum(len([*takewhile(lambda pair: pair[0] == pair[1], each)]) for each in ends)
    return 2 * shared > min(len(a), len(b)) - (len(a) == len(b)) or len(a) == len(b) == 1


def _in_numpy(path: str) -> bool:
    module, _, name = path.rpartition(".")
    return name in dir(np.linalg if module else np)

"""Edits of calls, attributes and subscripts."""

import ast
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations

import numpy as np

from mlclass.answers.edits import Change, Edit, Fault
from mlclass.answers.python.editing.arithmetic import products, sizes_at
from mlclass.answers.python.editing.listing import Listing, called
from mlclass.answers.python.editing.statements import written_by

# Functions that are taken for one another.
CONFUSED = [
    "sum mean", "sum cumsum", "sum prod", "mean median", "std var", "std mean", "min max",
    "argmin argmax", "max argmax", "min argmin", "amax argmax", "amin argmin", "sort argsort",
    "max maximum", "log log10 log2 log1p", "exp log", "exp exp2 expm1", "sqrt square abs",
    "dot multiply outer", "matmul multiply outer", "zeros ones empty eye", "any all",
    "zeros_like ones_like empty_like", "hstack vstack column_stack concatenate",
    "stack array column_stack", "append extend", "round floor ceil", "rand randn", "random randn",
    "uniform normal", "inv pinv", "logical_and logical_or", "index count", "c_ r_", "eig eigh svd",
    "int float", "len sum", "sum count_nonzero", "diag eye", "shuffle permutation",
]  # fmt: skip
REDUCTIONS = {
    "sum", "mean", "std", "var", "min", "max", "amin", "amax", "argmin", "argmax", "norm", "any",
    "all", "median", "average", "concatenate", "stack", "append", "insert", "delete", "nanmean",
}  # fmt: skip
PRODUCTS = ("dot", "matmul", "multiply", "outer", "inner")
LAYOUTS = ("ravel", "flatten", "reshape")
SHAPED = ("zeros", "ones", "empty")


def edits(code: Listing, node: ast.expr) -> Iterator[Edit]:
    match node:
        case ast.Call():
            yield from _other_functions(code, node)
            yield from _unwrappings(code, node)
            yield from _arguments(code, node)
            yield from _keywords(code, node)
        case ast.Attribute(value, "T"):
            yield code.rewrite(Fault.TRANSPOSE, 1.5, node, "$", value)
        case ast.Attribute(value, "size" | "shape"):
            for form in ("$.shape[0]", "$.shape[1]", "$.size"):
                yield code.rewrite(Fault.SIZE, 2, node, form, value)
        case ast.Attribute(_, name) if not code.seen(node) and not called(code.parents[node]):
            yield from _other_words(code, node, name)
        case ast.Attribute(_, "c_" | "r_" as name):
            yield from _other_words(code, node, name)
        case ast.Subscript():
            yield from _subscript(code, node)
    is_called = getattr(code.parents[node], "func", None) is node
    if isinstance(node, ast.Attribute) and code.is_a(node, "function") and not is_called:
        yield code.rewrite(Fault.INDEXING, 1.5, node, "$()")


def _subject(code: Listing, call: ast.Call) -> tuple[ast.expr | None, list[ast.expr]]:
    """What a function or method works on, and its other arguments."""
    if isinstance(call.func, ast.Attribute):
        root = code.source(call.func.value).partition(".")[0]
        if type(code.outer.get(root)) is not type(np) and root != "math":
            return call.func.value, call.args
    return next(iter(call.args), None), call.args[1:]


def _other_words(code: Listing, node: ast.expr, name: str) -> Iterator[Edit]:
    end = code.span(node)[1]
    others = [each for group in map(str.split, CONFUSED) if name in group for each in group]
    if not code.seen(node) and name not in dir(np):
        others += get_close_matches(name, dir(np), 2)
    for other in dict.fromkeys(others):
        if other.startswith("ones") and _is_filled_later(code, code.parents[node]):
            # This shows only in entries that are left out, and may be right for those by luck.
            yield code.put(Fault.START, 3.4, (end - len(name), end), other)
        elif other != name:
            yield code.put(Fault.FUNCTION, 2, (end - len(name), end), other)


def _is_filled_later(code: Listing, call: ast.AST) -> bool:
    """Does it make a blank array, whose entries are then set in a loop?"""
    match code.parents.get(call):
        case ast.Assign([ast.Name(name)]) if called(call).startswith(("zeros", "empty")):
            return any(isinstance(e, ast.For) and name in written_by(e) for e in code.parents)
    return False


def _other_functions(code: Listing, call: ast.Call) -> Iterator[Edit]:
    function, name, span = call.func, called(call), code.span(call.func)
    seen = code.seen(function)
    if seen and seen.kind != "function":
        opening, end = code.text.index("(", span[1]), code.span(call)[1]
        square = Change(opening, opening + 1, "["), Change(end - 1, end, "]")
        yield code.edit(Fault.INDEXING, 1, code.span(call), *square)
        yield code.edit(Fault.OPERATOR, 1.2, code.span(call), Change(opening, opening, " * "))
        if name in dir(np):
            yield code.put(Fault.HIDDEN, 1.5, span, f"np.{name}")
        return
    if not name:
        return
    yield from _other_words(code, function, name)
    if not code.source(function).startswith("np."):
        words = {name, *(w for group in map(str.split, CONFUSED) if name in group for w in group)}
        if not isinstance(function, ast.Attribute) or code.source(function.value) == "math":
            for word in sorted(words & {*dir(np)}):
                yield code.put(Fault.FUNCTION, 1.8 if word == name else 2.5, span, f"np.{word}")
    if isinstance(function, ast.Name) and name in code.outer:
        for other in code.helpers:
            if other != name:
                yield code.put(Fault.FUNCTION, 2.4, span, other)


def _unwrappings(code: Listing, call: ast.Call) -> Iterator[Edit]:
    (subject, rest), name = _subject(code, call), called(call)
    if subject is None or name in ("range", *SHAPED):
        return
    fault = {"transpose": Fault.TRANSPOSE, "int": Fault.TYPE, "astype": Fault.TYPE}.get(name)
    fault = Fault.SHAPE if name in (*LAYOUTS, "squeeze") else fault
    yield code.rewrite(fault or Fault.EXTRA, 2, call, "$", subject)
    for item in getattr(subject, "elts", ()):  # one of the things that are joined
        yield code.rewrite(Fault.EXTRA, 3, call, "$", item)
    if name == "len":
        yield code.rewrite(Fault.SIZE, 2, call, "$.shape[1]", subject)
    if name in PRODUCTS and len(rest) == 1:
        yield from products(code, call, subject, rest[0])
        other = f"({code.source(rest[0])})"
        yield code.rewrite(
            Fault.PRODUCT, 1.5, call, f"$ {'@*'[name != 'multiply']} {other}", subject
        )
        yield code.rewrite(Fault.EXTRA, 3, call, "$", rest[0])
    if name in ("sum", "mean") and code.may_be(subject, "array"):
        yield code.rewrite(Fault.POWER, 3.5, call, "np.linalg.norm($)", subject)
    if name in ("abs", "absolute"):
        yield code.rewrite(Fault.POWER, 2.2, call, "$ ** 2", subject)
    if name in ("round", "rint", "around"):
        yield code.rewrite(Fault.FUNCTION, 2.2, call, "$ >= 0.5", subject)
    if name == "reshape" and len(sides := getattr(rest[0], "elts", rest) if rest else ()) == 2:
        rows, columns = map(code.source, sides)
        yield code.rewrite(Fault.LAYOUT, 2.5, call, f"$.reshape({columns}, {rows}).T", subject)
        yield code.rewrite(Fault.TRANSPOSE, 2.5, call, "$.T", subject)


def _arguments(code: Listing, call: ast.Call) -> Iterator[Edit]:
    name, arguments, whole = called(call), call.args, code.span(call)
    spans = [code.span(each) for each in arguments]
    if not arguments:
        return
    inside = spans[0][0], spans[-1][1]
    if name in ("range", "arange"):
        first, last = code.source(arguments[0]), code.source(arguments[-1])
        forms = [f"1, {last}", f"1, {last} + 1"]
        if len(arguments) == 2:
            forms = [f"{first} + 1, {last} + 1", f"{first} - 1, {last} - 1"]
        yield from (code.put(Fault.OFF_BY_ONE, 1.8, inside, form) for form in forms)
        if not code.may_be(arguments[-1], "int"):
            yield code.rewrite(Fault.SIZE, 2, arguments[-1], "len($)")
            yield code.rewrite(Fault.EXTRA, 2, call, "$", arguments[-1])
        elif called(arguments[-1]) == "len":
            yield code.rewrite(
                Fault.POSITION, 3, call, "$", getattr(arguments[-1], "args", [call])[0]
            )
        return
    for a, b in combinations(spans, 2):
        yield code.swap(Fault.ORDER, 2, a, b)
    if 2 < len(spans) < 6:
        texts = [code.source(each) for each in arguments]
        for turned in ([*texts[1:3], texts[0]], [texts[2], *texts[:2]]):
            yield code.put(Fault.ORDER, 2, (spans[0][0], spans[2][1]), ", ".join(turned))
    if len(spans) > 1:
        brackets = Change(inside[0], inside[0], "("), Change(inside[1], inside[1], ")")
        yield code.edit(Fault.ARGUMENTS, 2, inside, *brackets)
        yield code.edit(Fault.ARGUMENTS, 2.8, spans[-1], Change(spans[-2][1], spans[-1][1], ""))
    for items in (getattr(arguments[0], "elts", ()),) if name in (*SHAPED, "rand") else ():
        shape = code.source(arguments[0])
        if len(items) == 2:
            yield from (code.rewrite(Fault.SHAPE, 2, arguments[0], "$", item) for item in items)
        if name == "rand":
            yield code.put(Fault.ARGUMENTS, 2, spans[0], f"*{shape}")
        elif not items:
            for size, extra in [("1", 0.0), *sizes_at(code, call)]:
                yield code.put(Fault.SHAPE, 3 + extra, spans[0], f"({shape}, {size})")
    if name in code.helpers and code.crashed:  # a function may be needed in place of its result
        names = [each.id for each in arguments if isinstance(each, ast.Name)]
        unknown = [each for each in names if each not in code.names_at(call)]
        if parameters := ", ".join(dict.fromkeys(unknown or names[:1])):
            yield code.rewrite(Fault.CALLED, 1.8, call, f"lambda {parameters}: $")
    if not code.seen(call) and name in code.helpers:  # an argument may be missing
        for other in [*code.names_at(call), "0"]:
            for at in (inside[0], *(end for _, end in spans)):
                text = f"{other}, " if at == inside[0] else f", {other}"
                yield code.edit(Fault.ARGUMENTS, 2.8, whole, Change(at, at, text))


def _keywords(code: Listing, call: ast.Call) -> Iterator[Edit]:
    name, whole, (subject, rest) = called(call), code.span(call), _subject(code, call)
    given = {keyword.arg: keyword for keyword in call.keywords}
    faults = {"axis": Fault.AXIS, "order": Fault.LAYOUT, "dtype": Fault.TYPE}
    items = sorted(code.span(each) for each in [*call.args, *call.keywords])

    def adding(fault: Fault, cost: float, text: str) -> Edit:
        at = items[-1][1] if items else whole[1] - 1
        return code.edit(fault, cost, whole, Change(at, at, f"{', ' * bool(items)}{text}"))

    for word, keyword in given.items():
        span = code.span(keyword)
        start = max((end for _, end in items if end <= span[0]), default=span[0])
        fault = faults.get(word or "", Fault.ARGUMENTS)
        yield code.edit(fault, 1.8, span, Change(start, span[1], ""))
        if word == "axis":
            for axis in sorted({"0", "1", "2"} - {code.source(keyword.value)}):
                yield code.put(fault, 1.2 if axis < "2" else 2, span, f"axis={axis}")
    is_flat = not subject or (code.seen(subject) and code.may_have_axes(subject, 1))
    if name in REDUCTIONS and "axis" not in given and not is_flat:
        for axis, cost in {"0": 1.6, "1": 1.6, "-1": 2.4}.items():
            edit = adding(Fault.AXIS, cost, f"axis={axis}")
            if isinstance(call.func, ast.Name) and name in dir(np):
                edit = edit._replace(changes=(Change(whole[0], whole[0], "np."), *edit.changes))
            yield edit
    if name in REDUCTIONS and "axis" in given:
        yield adding(Fault.SHAPE, 2.5, "keepdims=True")
    if name in ("std", "var", "cov") and "ddof" not in given:
        yield adding(Fault.ARGUMENTS, 2.5, f"ddof={int(name != 'cov')}")
    if name in LAYOUTS and "order" not in given and (name == "reshape" or not rest):
        yield adding(Fault.LAYOUT, 2.8, "order='F'")
    if name.endswith("_like") or name in ("array", "full"):
        yield adding(Fault.TYPE, 2.2, "dtype=float")
    if name in SHAPED and "dtype" not in given:
        yield adding(Fault.TYPE, 3, "dtype=int")
    if name == "choice" and "replace" not in given:
        yield adding(Fault.ARGUMENTS, 1.5, "replace=False")


def _subscript(code: Listing, node: ast.Subscript) -> Iterator[Edit]:
    whole, seen, index = code.span(node), code.seen(node.value), node.slice
    if code.source(node.value).endswith(("r_", "c_")):
        for a, b in combinations(getattr(index, "elts", ()), 2):
            yield code.swap(Fault.ORDER, 2, code.span(a), code.span(b))
        return
    if seen and seen.kind == "function":
        yield code.rewrite(Fault.INDEXING, 1.5, node, f"$({code.source(index)})", node.value)
    indices = index.elts if isinstance(index, ast.Tuple) else [index]
    texts = [code.source(each) for each in indices]

    def indexed(fault: Fault, cost: float, *new: str) -> Edit:
        return code.edit(fault, cost, whole, Change(*code.span(index), ", ".join(new)))

    yield code.rewrite(Fault.PART, 2, node, "$", node.value)
    if len(texts) == 2:
        yield indexed(Fault.ROW, 1.5, *texts[::-1])
        yield from (indexed(Fault.PART, 2.6, each) for each in texts if each != ":")
    elif len(texts) == 1 and code.may_have_axes(node.value, 2):
        yield indexed(Fault.ROW, 1.5, ":", *texts)
        counters = [size for size, extra in sizes_at(code, node) if not extra]
        for counter in [*counters, "0", "1", "1:"]:
            yield indexed(Fault.PART, 2.5, *texts, counter)
            yield indexed(Fault.PART, 3.2, counter, *texts)

    for i, each in enumerate(indices):
        for fault, cost, text in _other_indices(code, each):
            if text != texts[i]:
                yield indexed(fault, cost, *texts[:i], text, *texts[i + 1 :])


def _other_indices(code: Listing, index: ast.expr) -> Iterator[tuple[Fault, float, str]]:
    text = code.source(index)
    if not isinstance(index, ast.Slice):
        if code.may_be(index, "int"):
            for form in (f"{text}:", f":{text}", ":", f":{text} + 1"):
                yield Fault.PART, 2.4, form
        return
    lower, upper = (code.source(each) if each else "" for each in (index.lower, index.upper))
    for form in (
        f"{lower}:",
        f":{upper}",
        f"{upper}:{lower}",
        f"1:{upper}",
        "1:",
        ":-1",
        lower,
        upper,
    ):
        if form:
            yield Fault.PART, 2 if text != ":" else 2.6, form
    if text == ":":
        yield Fault.PART, 3, "0"
        for size, extra in sizes_at(code, index):
            if not extra:
                yield from ((Fault.PART, 3, form) for form in (size, f":{size}"))
                yield Fault.PART, 2.6, f"np.arange({size})"

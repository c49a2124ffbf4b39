"""Edits of calls, subscripts, ranges and transposes."""

from collections.abc import Iterator
from itertools import combinations

from mlclass.answers.edits import Change, Edit, Fault
from mlclass.answers.octave.editing.listing import COUNTING, Listing, span
from mlclass.answers.octave.syntax import Node

_MIXED_UP = [
    "sum mean", "sum sumsq", "min max", "zeros ones", "ones eye", "std var", "log log10 log2",
    "log exp", "norm sumsq", "abs sumsq", "floor ceil round", "rand randn", "inv pinv", "svd eig",
    "sigmoid sigmoidGradient", "any all", "mean median", "strcmp strfind", "randi randperm",
]  # fmt: skip
# What comes between the array and the dimension.
REDUCING = dict.fromkeys(("sum", "mean", "sumsq", "any", "all", "prod"), "")
REDUCING |= {"max": "[], ", "min": "[], ", "std": "0, ", "var": "1, "}


def edits(code: Listing, node: Node) -> Iterator[Edit]:
    if node.kind == "transpose":
        removal = code.put(Fault.TRANSPOSE, 1.5, (node.token.start, node.end), "")
        yield removal._replace(marks=(span(node),))
    elif code.called(node):
        yield from _call(code, node)
    elif node.kind == "index":
        yield from _subscripts(code, node)
    elif node.kind == "list":
        yield from _items(code, node)
    elif node.kind == "binary" and node.text == ":":
        if node.parts[1].kind != "number":
            yield code.rewrite(Fault.OFF_BY_ONE, 2.2, node.parts[1], "$ + 1")
            yield code.rewrite(Fault.OFF_BY_ONE, 2.2, node.parts[1], "$ - 1")
        if node.parent and node.parent.kind == "index":
            yield code.put(Fault.PART, 2, span(node), ":")
    elif node.kind == "colon" and node.text == ":":
        yield code.put(Fault.INTERCEPT, 2.8, span(node), "2:end")
        yield from (code.put(Fault.PART, 3.6, span(node), n) for n in code.numbers_at(node)[:3])


def _call(code: Listing, node: Node) -> Iterator[Edit]:
    head, *arguments = node.parts
    name = head.text
    for group in (each.split() for each in _MIXED_UP if name in each.split()):
        yield from (code.put(Fault.FUNCTION, 2, span(head), f) for f in group if f != name)
    if not arguments:
        return
    first = arguments[0]
    if name in (*COUNTING, "size"):
        for axis in (1, 2):
            other = f"size({code.source(first)}, {axis})"
            if other.replace(" ", "") != code.source(node).replace(" ", ""):
                yield code.put(Fault.SIZE, 1.5, span(node), other)
        return

    yield code.rewrite(Fault.EXTRA, 2.2, node, "$", first)._replace(marks=(span(head),))
    if name in REDUCING:
        endings = [f", {REDUCING[name]}{axis}" for axis in (1, 2)] + [""] * bool(arguments[1:])
        for ending in endings:
            yield code.edit(Fault.AXIS, 1.5, span(node), Change(first.end, node.end - 1, ending))
        if name in ("sum", "sumsq") and not arguments[1:]:
            yield code.rewrite(Fault.AXIS, 2, node, "sum($)")
    elif len(arguments) < 6:
        for a, b in combinations(arguments, 2):
            fault = Fault.SHAPE if name in ("zeros", "ones", "rand", "reshape") else Fault.ORDER
            yield code.swap(fault, 2, span(a), span(b))
    if name in ("zeros", "ones") and len(arguments) == 1 and code.is_number(first):
        yield code.edit(Fault.SHAPE, 1.8, span(node), Change(first.end, first.end, ", 1"))


def _subscripts(code: Listing, node: Node) -> Iterator[Edit]:
    array, *subscripts = node.parts
    opening = node.token
    if opening.text == "{" or node.head.lower().endswith("list"):
        left, right = "()" if opening.text == "{" else "{}"
        changes = Change(opening.start, opening.end, left), Change(node.end - 1, node.end, right)
        yield code.edit(Fault.INDEXING, 1.5, span(node), *changes)
    if code.is_number(array):  # as in m(1 - y)
        yield code.edit(Fault.OPERATOR, 1.5, span(node), Change(array.end, array.end, " * "))
    yield code.rewrite(Fault.PART, 2.2, node, "$", array)
    if len(subscripts) == 2:
        yield code.swap(Fault.ROW, 1.8, *map(span, subscripts))
    elif len(subscripts) == 1:
        start, end = span(subscripts[0])
        if 1 not in (code.size(array) or ()):
            yield code.edit(Fault.PART, 1.6, span(node), Change(end, end, ", :"))
            yield code.edit(Fault.PART, 1.6, span(node), Change(start, start, ":, "))
        if code.source(subscripts[0]) == "2:end" and 1 in (code.size(array) or (1,)):
            yield code.rewrite(Fault.INTERCEPT, 2.5, node, "[0; $]")
    for each in subscripts:
        if each.kind == "name" and each.text != "end" and code.is_number(each):
            yield code.rewrite(Fault.OFF_BY_ONE, 3, each, "$ + 1")
            yield code.rewrite(Fault.OFF_BY_ONE, 3, each, "$ - 1")
            yield code.edit(Fault.PART, 2.5, span(each), Change(each.start, each.start, "1:"))


def _items(code: Listing, node: Node) -> Iterator[Edit]:
    if len(node.parts) != 2:
        return
    first, second = node.parts
    ones = "ones" in (first.head, second.head) or "1" in (first.text, second.text)
    yield code.swap(Fault.ONES if ones else Fault.ORDER, 2, span(first), span(second))
    other = ", " if ";" in code.text[first.end : second.start] else "; "
    yield code.edit(Fault.ROW, 2, span(node), Change(first.end, second.start, other))
    yield code.rewrite(Fault.ONES if ones else Fault.EXTRA, 2.5, node, "$", second)

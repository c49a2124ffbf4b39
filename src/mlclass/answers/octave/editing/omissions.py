"""Edits that add what was left out. There are many, so each is tried only where it makes sense."""

from collections.abc import Iterator

from mlclass.answers.edits import Edit, Fault
from mlclass.answers.octave.editing.listing import COUNTING, ONE, Listing
from mlclass.answers.octave.syntax import Node


def edits(code: Listing, node: Node) -> Iterator[Edit]:
    parent = node.parent
    is_head = parent is not None and parent.kind in ("index", "field") and node is parent.parts[0]
    if is_head or node.kind in ("string", "colon", "handle", "lambda", "number"):
        return
    if code.is_position(node) or node.text == ":" or code.called(parent) in (*COUNTING, "size"):
        return
    if parent and parent.kind in ("group", "lambda"):
        return
    if not code.is_number(node):
        yield from _reshaped(code, node)
    is_term = parent is None or (parent.kind == "binary" and parent.text in ("+", "-"))
    if is_term or code.called(parent):
        yield from _scaled(code, node, 0 if is_term else 0.5)
    if node.kind != "prefix" and not (parent and parent.kind == "transpose"):
        yield from _applied(code, node, 0 if is_term or code.called(parent) else 0.6)


def _reshaped(code: Listing, node: Node) -> Iterator[Edit]:
    parent, size = node.parent, code.size(node)
    if node.kind != "transpose" and not (parent and parent.kind == "transpose"):
        in_product = parent is not None and parent.text == "*"
        yield code.rewrite(Fault.TRANSPOSE, 1.9 if in_product else 2.8, node, "$'")
    if node.kind == "name" and size:
        name = node.text
        if 1 in size:
            yield code.rewrite(Fault.INTERCEPT, 2.6, node, "$(2:end)")
            yield code.rewrite(Fault.INTERCEPT, 2.7, node, "[0; $(2:end)]")
            yield code.rewrite(Fault.ONES, 3.4, node, "[1; $]")
        else:
            yield code.rewrite(Fault.INTERCEPT, 2.6, node, "$(:, 2:end)")
            yield code.rewrite(Fault.INTERCEPT, 2.9, node, f"[zeros(rows({name}), 1), $(:, 2:end)]")
            yield code.rewrite(Fault.SHAPE, 3.4, node, "$(:)")
        for counter in code.counters_at(node):
            yield code.rewrite(Fault.PART, 3, node, f"$(1:{counter}, :)")
            yield code.rewrite(Fault.PART, 3, node, f"$({counter}, :)")
    if (node.kind == "name" and 1 not in (size or ())) or (parent is None and node.kind != "list"):
        yield code.rewrite(Fault.ONES, 3, node, f"[ones(rows({code.source(node)}), 1), $]")
    if parent is None or node.kind == "binary":
        yield code.rewrite(Fault.SUM, 3, node, "sum($)")
        yield code.rewrite(Fault.SUM, 3.4, node, "mean($)")
        for mask in code.parameters:
            if size and 1 not in size and code.sizes.get(mask) == size:
                yield code.rewrite(Fault.FACTOR, 3.4, node, f"$ .* {mask}")


def _scaled(code: Listing, node: Node, extra: float) -> Iterator[Edit]:
    if node.parent is None or code.called(node.parent):
        yield code.rewrite(Fault.SIGN, 2.6 + extra, node, "-$")
    yield code.rewrite(Fault.FACTOR, 3.2 + extra, node, "$ / 2")
    yield code.rewrite(Fault.FACTOR, 3.4 + extra, node, "2 * $")
    for name in code.numbers_at(node):
        if name in code.counts:
            yield code.rewrite(Fault.FACTOR, 3 + extra, node, f"$ / {name}")
            yield code.rewrite(Fault.FACTOR, 3.8 + extra, node, f"$ / (2 * {name})")
        elif name in code.parameters and code.sizes.get(name) == ONE:
            yield code.rewrite(Fault.FACTOR, 3.2 + extra, node, f"{name} * $")
    if node.parent is None:
        yield code.rewrite(Fault.TERM, 3.8, node, "$ + 1")
        yield code.rewrite(Fault.TERM, 3.8, node, "$ - 1")
        yield code.rewrite(Fault.TERM, 4, node, "1 - $")


def _applied(code: Listing, node: Node, extra: float) -> Iterator[Edit]:
    yield code.rewrite(Fault.POWER, 3 + extra, node, "$ .^ 2")
    if node.parent is None:
        yield code.rewrite(Fault.POWER, 3.6, node, "sqrt($)")
        yield code.rewrite(Fault.STEP, 4, node, "exp($)")
        yield code.rewrite(Fault.STEP, 4, node, "$ >= 0.5")
    if "sigmoid" in code.helpers:
        yield code.rewrite(Fault.STEP, 3 + extra, node, "sigmoid($)")
        yield code.rewrite(Fault.STEP, 4 + extra, node, "log($)")

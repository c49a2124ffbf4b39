"""Edits of operators, brackets, numbers and names."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import combinations

from mlclass.answers.edits import Change, Edit, Fault
from mlclass.answers.octave.editing.arrays import REDUCING
from mlclass.answers.octave.editing.listing import ONE, Listing, span
from mlclass.answers.octave.syntax import Node

# What may have been meant, and the cost of supposing so.
_SIGNS: dict[str, dict[str, float]] = {
    "+": {"-": 1.5, ".*": 3},
    "-": {"+": 1.5, ".*": 3.5, "./": 3.5},
    "*": {".*": 1, "./": 2, ".^": 2.2, "+": 3, "-": 3.5},
    ".*": {"*": 1, "./": 2, ".^": 2, "+": 3, "-": 3.5},
    "/": {"./": 1, "*": 2, "\\": 3},
    "./": {".*": 2, "-": 3.5},
    "^": {".^": 1, "*": 2.5},
    ".^": {".*": 2.5},
    "&": {"|": 1.5},
    "|": {"&": 1.5},
    "&&": {"&": 1, "||": 1.5},
    "||": {"|": 1, "&&": 1.5},
    "<": {"<=": 1.5, ">": 1.5, ">=": 2},
    "<=": {"<": 1.5, ">=": 1.5, ">": 2, "==": 2.5},
    ">": {">=": 1.5, "<": 1.5, "<=": 2},
    ">=": {">": 1.5, "<=": 1.5, "<": 2, "==": 2.5},
    "==": {"~=": 1.5, ">=": 2.5, "<=": 3},
    "~=": {"==": 1.5},
}
_SPELLINGS = {"!=": "~=", "**": "^", ".**": ".^", ".+": "+", ".-": "-"}
_CONSTANTS = ("end", "e", "pi", "Inf", "inf", "NaN", "eps", "true", "false", "realmax", "nargin")


def edits(code: Listing, node: Node) -> Iterator[Edit]:
    if node.kind == "binary" and node.text != ":":
        yield from _signs(code, node)
        yield from _operands(code, node)
        yield from _regroupings(code, node)
    elif node.kind == "prefix":
        fault = Fault.SIGN if node.text == "-" else Fault.COMPARISON
        yield code.put(fault, 1.5, (node.start, node.token.end), "")._replace(marks=(span(node),))
    elif node.kind == "number" and not node.text.endswith(("i", "j")):
        yield from _number(code, node, float(node.text.lower().replace("d", "e")))
    elif node.kind == "name" and node.text not in _CONSTANTS:
        yield from _name(code, node)


def _signs(code: Listing, node: Node) -> Iterator[Edit]:
    old = _SPELLINGS.get(node.text, node.text)
    left, right = map(code.is_number, node.parts)
    for new, cost in _SIGNS.get(old, {}).items():
        pair = {old.lstrip("."), new.lstrip(".")}
        if pair == {"*"} and (left or right):
            continue
        if (pair == {"/"} and right) or (pair == {"^"} and left and right):
            continue
        fault = Fault.COMPARISON if old[0] in "<>=~&|" else Fault.OPERATOR
        fault = Fault.SIGN if pair == {"+", "-"} else Fault.PRODUCT if pair == {"*"} else fault
        yield code.put(fault, cost, (node.token.start, node.token.end), new)


def _operands(code: Listing, node: Node) -> Iterator[Edit]:
    left, right = node.parts
    is_shift = node.text in ("+", "-") and code.source(right) == "1"
    fault = Fault.OFF_BY_ONE if is_shift and code.is_position(node) else Fault.EXTRA
    dropped = code.rewrite(fault, 1.5 if is_shift else 2, node, "$", left)
    yield dropped._replace(marks=((node.token.start, node.end),))
    yield code.rewrite(Fault.EXTRA, 2.2, node, "$", right)._replace(marks=(span(left),))

    arrays = not (code.is_number(left) or code.is_number(right))
    if node.text in ("-", "/", "./", "^", ".^") or (node.text == "*" and arrays):
        yield code.swap(Fault.ORDER, 1.5 if node.text == "-" else 2, span(left), span(right))
    if node.text in ("*", ".*") and arrays:
        a, b = (f"({code.source(each)})" for each in node.parts)
        forms = [f"{b}' * {a}", f"{b} * {a}'"]
        forms += [f"{a}' * {b}", f"{a} * {b}'"] if node.text == ".*" else []
        yield from (code.put(Fault.PRODUCT, 3.2, span(node), form) for form in forms)


def _regroupings(code: Listing, node: Node) -> Iterator[Edit]:
    """Brackets taken away, put in or moved, in one run of operators."""
    parent = node.parent
    if parent and parent.kind in ("binary", "prefix") and parent.text != ":":
        return  # the run begins further up

    def operands(each: Node) -> list[Node]:
        if each.kind in ("binary", "prefix"):
            return [operand for part in each.parts for operand in operands(part)]
        return [each]

    run = operands(node)
    grouped = {span(each) for each in node.walk()}
    for first, last in combinations(run, 2):
        if (first.start, last.end) not in grouped:
            changes = Change(first.start, first.start, "("), Change(last.end, last.end, ")")
            yield code.edit(Fault.BRACKETS, 1.8, (first.start, last.end), *changes)
    for i, operand in enumerate(run):
        if operand.kind != "group" and not (code.called(operand) and len(operand.parts) == 2):
            continue
        start, end = span(operand)
        for later in run[i + 1 :]:  # it closes too soon
            changes = Change(end - 1, end, ""), Change(later.end, later.end, ")")
            yield code.edit(Fault.BRACKETS, 1.8, (start, later.end), *changes)
        if code.called(operand) and run[i + 1 :]:  # the next step belongs to the whole argument
            until = run[i + 1].end
            changes = Change(operand.token.end, operand.token.end, "("), Change(until, until, ")")
            yield code.edit(Fault.BRACKETS, 1.8, (start, until), *changes)
        for earlier in run[:i]:  # it opens too late
            head = code.text[start : operand.token.end]
            changes = (
                Change(earlier.start, earlier.start, head),
                Change(start, operand.token.end, ""),
            )
            yield code.edit(Fault.BRACKETS, 2.5, (earlier.start, end), *changes)

    if parent and (parent.kind == "group" or (code.called(parent) and len(parent.parts) == 2)):
        head, mark = code.text[parent.start : parent.token.end], span(parent)
        opening, closing = (
            Change(parent.start, parent.token.end, ""),
            Change(parent.end - 1, parent.end, ""),
        )
        if parent.kind == "group" and parent.parent:
            yield code.edit(Fault.BRACKETS, 2, mark, opening, closing)
        for each in run[:-1]:  # it closes too late
            yield code.edit(Fault.BRACKETS, 2, mark, Change(each.end, each.end, ")"), closing)
        for each in run[1:]:  # it opens too soon
            yield code.edit(
                Fault.BRACKETS, 2.2, mark, opening, Change(each.start, each.start, head)
            )


def _number(code: Listing, node: Node, value: float) -> Iterator[Edit]:
    parent, position = node.parent, code.is_position(node)
    if parent and code.called(parent) in ("size", *REDUCING) and node is not parent.parts[1]:
        return  # a dimension or an option, which `arrays` sees to
    is_power = parent is not None and "^" in parent.text and node is parent.parts[1]
    fault = Fault.OFF_BY_ONE if position else Fault.CONSTANT if parent else Fault.START
    others = {} if position else {value * 2: 2.8, value / 2: 2.8, 0.5: 2.5, 2: 2.5, 1: 2.2, 0: 2.2}
    if value.is_integer():
        others |= {value + 1: 1.8, value - 1: 1.8 if value else 2.8}
    for other, cost in others.items():
        if other != value:
            yield code.put(Fault.POWER if is_power else fault, cost, span(node), f"{other:g}")
    if parent is None:
        yield code.put(Fault.START, 1.8, span(node), "Inf")
        yield code.put(Fault.START, 2.5, span(node), "-Inf")

    usual = value in (0, 1, 2)
    sizes = dict.fromkeys(code.numbers_at(node), 0.0)
    if position and value > 1:
        arrays = [name for name in code.parameters if code.sizes.get(name, ONE) != ONE]
        sizes |= {f"size({name}, {axis})": 0.8 for name in arrays for axis in (1, 2)}
        sizes["end"] = 0.2
    for size, extra in sizes.items():
        yield code.put(Fault.FIXED, 2 + 1.3 * usual + extra, span(node), size)


def _name(code: Listing, node: Node) -> Iterator[Edit]:
    name, parent = node.text, node.parent
    is_head = parent is not None and parent.kind == "index" and node is parent.parts[0]
    if _is_bound(node):
        return
    known, size = code.names_at(node), code.sizes.get(name)
    fails = size != ONE and any(node.token in each.tokens for each in code.crashing)
    for other in (each for each in known if each != name):
        alike = likeness(name, other)
        if name not in known:
            if alike > 0.6 or not is_head:
                yield code.put(Fault.NAME, 1 if alike > 0.6 else 2.5, span(node), other)
            continue
        theirs = code.sizes.get(other)
        # On a line that fails, an array of another size is the likelier cure.
        cost = 2.4 - 0.3 * fails if size and theirs and (size == theirs) != fails else 3.2
        if size and theirs and (size == ONE) != (theirs == ONE):
            cost = 4.6
        elif {name, other} <= {*code.parameters} and alike > 0.45 and len(name) != len(other):
            cost = 2.2  # X for Xval
        yield code.put(Fault.VARIABLE, cost - 0.6 * (alike > 0.45), span(node), other)
    if name not in known and is_head:
        close = (each for each in code.helpers if each != name and likeness(name, each) > 0.8)
        yield from (code.put(Fault.NAME, 1, span(node), each) for each in close)
    if size == ONE and code.called(parent) and not code.is_position(node):
        yield code.put(Fault.VARIABLE, 2, span(node), "0")


def likeness(a: str, b: str) -> float:
    """X and Xval are alike, and so are z2 and a2, or i and j."""
    a, b = a.lower(), b.lower()
    related = len(a) == len(b) == 1 or a.startswith(b) or b.startswith(a)
    return max(SequenceMatcher(None, a, b).ratio(), 0.5 * related)


def _is_bound(node: Node) -> bool:
    """Is this where an anonymous function names a parameter?"""
    parent = node.parent
    return parent is not None and parent.kind == "lambda" and node is not parent.parts[-1]

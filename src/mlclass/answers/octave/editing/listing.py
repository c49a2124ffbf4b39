"""One function's text, what is known of its variables, and the means of writing edits of it."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from mlclass.answers.edits import Change, Edit, Fault
from mlclass.answers.octave.sizes import Size
from mlclass.answers.octave.syntax import Node, Statement

Span = tuple[int, int]
ONE: Size = (1, 1)
COUNTING = ("length", "numel", "rows", "columns")
_ELEMENTWISE = ("abs", "double", "exp", "log", "sigmoid", "sigmoidGradient", "sqrt")
_LINE = re.compile(r"\S[^\n]*")
_OPERATIONS = ("binary", "prefix", "transpose")


@dataclass(frozen=True)
class Listing:
    file: str
    text: str
    statements: Sequence[Statement]
    sizes: Mapping[str, Size]  # of the variables that were seen when it ran
    helpers: Collection[str]  # the course's functions that it may call
    crash_line: int = 0  # where the call failed, if that was in this file

    @cached_property
    def crashing(self) -> list[Statement]:
        return [each for each in self.statements if each.covers(self.crash_line)]

    @cached_property
    def parameters(self) -> list[str]:
        return self.statements[0].sets

    @cached_property
    def variables(self) -> dict[str, int]:
        """Where each is first set."""
        return {name: each.end for each in reversed(self.statements) for name in each.sets}

    @cached_property
    def counts(self) -> list[str]:
        """The variables that hold the length of an array."""
        measuring = (s for s in self.statements if self.called(s.value) in (*COUNTING, "size"))
        return [name for statement in measuring for name in statement.sets]

    def counters_at(self, node: Node) -> list[str]:
        """The variables of the loops round it."""
        block = next((each.block for each in self.statements if node.end <= each.end), None)
        found = []
        while block:
            found += block.sets if block.keyword == "for" else []
            block = block.block
        return found

    def names_at(self, node: Node) -> list[str]:
        known = (name for name, place in self.variables.items() if place <= node.start)
        return sorted(known, key=lambda name: -self.variables[name])

    def numbers_at(self, node: Node) -> list[str]:
        return [name for name in self.names_at(node) if self.sizes.get(name) == ONE]

    def source(self, node: Node) -> str:
        return self.text[node.start : node.end]

    def called(self, node: Node | None) -> str:
        """The function, if this is a call of one."""
        is_call = node and node.kind == "index" and node.parts[0].kind == "name"
        return node.head if node and is_call and node.head not in self.variables else ""

    def size(self, node: Node) -> Size | None:
        """Its size, where that follows plainly from those of the variables."""
        sizes = [self.size(part) for part in node.parts]
        if node.kind == "number" or self.called(node) in (*COUNTING, "norm"):
            return ONE
        if node.kind == "name":
            return ONE if node.text == "end" else self.sizes.get(node.text)
        if self.called(node) == "size" and len(sizes) == 3:
            return ONE
        if node.kind in ("group", "prefix") or self.called(node) in _ELEMENTWISE:
            return sizes[-1]
        if node.kind == "transpose":
            return sizes[0] and sizes[0][::-1]
        if self.called(node) in ("sum", "mean", "sumsq") and len(sizes) == 2 and sizes[1]:
            return ONE if 1 in sizes[1] else (1, sizes[1][1])
        if node.kind == "index" and not self.called(node):
            return ONE if set(sizes[1:]) == {ONE} else None
        if node.kind == "binary" and node.text != ":" and sizes[0] and sizes[1]:
            left, right = sizes[0], sizes[1]
            if node.text == "*" and ONE not in sizes:
                return (left[0], right[1]) if left[1] == right[0] else None
            if node.text not in ("/", "\\") or right == ONE:
                return tuple(map(max, left, right))
        return None

    def does_not_fit(self, node: Node) -> bool:
        """Is it an operation whose operands are known to be of sizes that it cannot take?"""
        sizes = [size for part in node.parts if (size := self.size(part)) and size != ONE]
        if node.kind != "binary" or len(sizes) < 2 or node.text in ("/", "\\", ":"):
            return False
        if node.text == "*":
            return sizes[0][1] != sizes[1][0]
        return any(a != b and 1 not in (a, b) for a, b in zip(*sizes, strict=False))

    def is_number(self, node: Node) -> bool:
        return self.size(node) == ONE

    def is_position(self, node: Node) -> bool:
        """Is it, or is it part of, a subscript, a range or a size?"""
        parent = node.parent
        if parent is None:
            return False
        if parent.kind == "index" and node is not parent.parts[0]:
            return self.called(parent) in ("", "zeros", "ones", "eye", "rand", "reshape", "repmat")
        return parent.text == ":" or self.is_position(parent)

    def edit(self, fault: Fault, cost: float, mark: Span, *changes: Change) -> Edit:
        lines = _LINE.finditer(self.text, *mark)  # a statement may run over several
        return Edit(self.file, changes, tuple(each.span() for each in lines), fault, cost)

    def put(self, fault: Fault, cost: float, span: Span, text: str) -> Edit:
        return self.edit(fault, cost, span, Change(*span, text))

    def swap(self, fault: Fault, cost: float, first: Span, second: Span) -> Edit:
        one, other = (self.text[start:end] for start, end in (first, second))
        changes = Change(*first, other), Change(*second, one)
        return Edit(self.file, changes, (first, second), fault, cost)

    def rewrite(
        self, fault: Fault, cost: float, node: Node, form: str, kept: Node | None = None
    ) -> Edit:
        """Put `form` in the node's place, with $ for the part that is kept, or else for the node.

        That part is not touched, so that another edit may change it.
        """
        kept = kept or node
        before, _, after = form.partition("$")
        is_enclosed = before.endswith(("(", "[", ", ", "; ")) and after.startswith((")", "]", ","))
        is_bare = kept.kind in ("binary", "prefix") and not is_enclosed
        if is_bare and form != "$":
            before, after = f"{before}(", f"){after}"
        is_loose = (is_bare and node.kind == "index") if form == "$" else " " in _outermost(form)
        if is_loose and node.parent and node.parent.kind in (*_OPERATIONS, "list"):
            before, after = f"({before}", f"{after})"
        changes = Change(node.start, kept.start, before), Change(kept.end, node.end, after)
        made = (each for each in changes if each.start < each.end or each.text)
        return self.edit(fault, cost, span(node), *made)


def span(node: Node) -> Span:
    return node.start, node.end


def _outermost(form: str) -> str:
    """What is in no brackets."""
    depth, kept = 0, ""
    for character in form:
        depth += (character in "([") - (character in ")]")
        kept += character * (depth == 0)
    return kept

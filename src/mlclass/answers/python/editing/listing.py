"""One function's text and syntax tree, with the means to write an edit of that text."""

import ast
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from functools import cache, cached_property
from itertools import accumulate
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np

from mlclass.answers.edits import Change, Edit, Fault

Span = tuple[int, int]

_WEIGHTS = np.sqrt(np.arange(2, 1002))
_ATOM = 20
_BINDING: dict[type, int] = {
    ast.Lambda: 1, ast.IfExp: 1, ast.Or: 2, ast.And: 3, ast.Not: 4, ast.Compare: 5, ast.BitOr: 6,
    ast.BitXor: 7, ast.BitAnd: 8, ast.LShift: 9, ast.RShift: 9, ast.Add: 10, ast.Sub: 10,
    ast.Mult: 11, ast.MatMult: 11, ast.Div: 11, ast.FloorDiv: 11, ast.Mod: 11, ast.USub: 12,
    ast.UAdd: 12, ast.Invert: 12, ast.Pow: 13,
}  # fmt: skip
# The course's own names for the numbers of examples and features.
_SIZES = re.compile(r"m, *n *= *X.shape|m *= *(len\([Xy]\)|[Xy].shape\[0\])|n *= *X.shape\[1\]")
_OPERATOR = re.compile(r"#.*|(not\s+in|is\s+not|[^\s()\\#]+)")


class Seen(NamedTuple):
    """What an expression turned out to be when the code ran."""

    kind: str  # "int", "float", "bool", "array", "list", "tuple", "text", "function" or "other"
    shape: tuple[int, ...] = ()
    entries: str = ""  # of an array: NumPy's letter for their type
    digest: Hashable = None  # the same for equal values, but for rounding
    telling: bool = False  # does it hold fractions, which are not equal to others by chance?

    @classmethod
    def of(cls, value: Any) -> "Seen":
        if isinstance(value, np.ndarray | np.generic) and not value.ndim:
            value = value.item()
        if isinstance(value, np.ndarray):
            seen = cls("array", value.shape, value.dtype.kind)
        elif isinstance(value, list | tuple):
            seen = cls("list" if isinstance(value, list) else "tuple", (len(value),))
        else:
            kinds = {bool: "bool", int: "int", float: "float", str: "text"}
            seen = cls(kinds.get(type(value), "function" if callable(value) else "other"))

        if seen.kind in ("int", "text"):
            return seen._replace(digest=value)
        if seen.kind == "float" or seen.entries in tuple("biuf"):
            entries = np.ravel(value)[:1000]
            total = float(entries @ _WEIGHTS[: len(entries)])
            telling = seen.entries in ("", "f") and bool((entries % 1).any())
            return seen._replace(digest=(seen.shape, f"{total:.8g}"), telling=telling)
        items = (
            [cls.of(each).digest for each in value[:3]] if seen.shape and not seen.entries else []
        )
        return seen._replace(digest=(type(value).__name__, seen.shape, *items))


class Listing:
    def __init__(self, file: str, text: str, function: ast.FunctionDef) -> None:
        self.file, self.text, self.function = file, text, function
        self.lines = text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.parents = {
            child: node for node in ast.walk(function) for child in ast.iter_child_nodes(node)
        }
        self.values: dict[Span, list[Seen]] = {}  # of an expression, the first times that it ran
        self.states: dict[int, dict[str, Hashable]] = {}  # the variables' digests before a line
        self.crashed, self.crash_line, self.lines_run = False, 0, 0
        self.before: dict[int, dict[str, Seen]] = {}  # the variables before a line
        self.variables: dict[str, Seen] = {}
        self.outer: Mapping[str, Any] = {}  # the function's globals
        self._names: dict[ast.AST, list[str]] = {}

    # Where things are.

    def span(self, node: Any) -> Span:
        return (
            self._offset(node.lineno, node.col_offset),
            self._offset(node.end_lineno, node.end_col_offset),
        )

    def _offset(self, row: int, column: int) -> int:
        line = self.lines[row - 1]  # a column counts bytes
        characters = column if line.isascii() else len(line.encode()[:column].decode())
        return self.starts[row - 1] + characters

    def source(self, node: ast.AST) -> str:
        return self.text[slice(*self.span(node))]

    def operator(self, left: ast.AST, right: ast.AST) -> Span:
        """The sign between two operands."""
        matches = _OPERATOR.finditer(self.text, self.span(left)[1], self.span(right)[0])
        return next(match.span() for match in matches if match[1])

    def brackets(self, node: ast.AST) -> Span | None:
        """The node with the round brackets that enclose just it, if there are any."""
        start, end = self.span(node)
        while self.text[start - 1].isspace():
            start -= 1
        while self.text[end : end + 1].isspace():
            end += 1
        return (
            (start - 1, end + 1)
            if self.text[start - 1] + self.text[end : end + 1] == "()"
            else None
        )

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            yield (node := self.parents[node])

    # What things are.

    def seen(self, node: ast.AST) -> Seen | None:
        if isinstance(node, ast.Constant):
            return Seen.of(node.value)
        if rounds := self.values.get(self.span(node)):
            return rounds[0]
        if not isinstance(node, ast.Name):
            return None
        return self.before.get(node.lineno, {}).get(node.id) or self.variables.get(node.id)

    def ran(self, statement: ast.stmt) -> bool:
        return statement.lineno in self.states

    def is_sizing(self, statement: ast.stmt) -> bool:
        """Does it set m or n in the usual way?"""
        return bool(_SIZES.fullmatch(self.source(statement)))

    def is_a(self, node: ast.AST, *kinds: str) -> bool:
        return self.seen(node) is not None and self.may_be(node, *kinds)

    def may_be(self, node: ast.AST, *kinds: str) -> bool:
        seen = self.seen(node)
        return seen is None or seen.kind in kinds

    def may_have_axes(self, node: ast.AST, *counts: int) -> bool:
        seen = self.seen(node)
        return seen is None or (seen.kind == "array" and len(seen.shape) in counts)

    def names_at(self, node: Any) -> list[str]:
        """The variables that may have a value by the time that this node runs."""
        if node not in self._names:
            self._names[node] = self._find_names_at(node)
        return self._names[node]

    def _find_names_at(self, node: Any) -> list[str]:
        around = [node, *self.ancestors(node)]
        statement = next(each for each in around if isinstance(each, ast.stmt))
        loops = (each for each in around[1:] if isinstance(each, ast.For | ast.While))
        last = max([statement.lineno - 1, *(loop.end_lineno or 0 for loop in loops)])
        return list(
            dict.fromkeys(
                name
                for name, line, scope in self._bindings
                if scope in around and (line <= last or isinstance(scope, ast.expr))
            )
        )

    @cached_property
    def reads(self) -> Counter[str]:
        """How often each variable is read, other than to print it or to change a part of it."""
        return Counter(
            node.id
            for node in ast.walk(self.function)
            if isinstance(node, ast.Name)
            and isinstance(node.ctx, ast.Load)
            and not self._is_filled(node)
            and not any(called(each) == "print" for each in self.ancestors(node))
        )

    def _is_filled(self, node: ast.Name) -> bool:
        parent = self.parents[node]
        is_stored = isinstance(parent, ast.Subscript) and isinstance(parent.ctx, ast.Store)
        return is_stored and node is getattr(parent, "value", None)

    @cached_property
    def unread(self) -> set[str]:
        """The variables that are set, and the helpers that are imported, for nothing."""
        names = [*(name for name, _, _ in self._bindings), *self.helpers]
        return {name for name in names if not self.reads[name]}

    @cached_property
    def helpers(self) -> list[str]:
        """The course's functions and the student's own that this one can call."""
        return [
            name
            for name, value in self.outer.items()
            if isinstance(value, FunctionType)
            and name != self.function.name
            and not name.startswith(("as_", "_", "check"))
        ]

    @cached_property
    def _bindings(self) -> list[tuple[str, int, ast.AST]]:
        scopes = ast.FunctionDef | ast.Lambda | ast.ListComp | ast.GeneratorExp | ast.DictComp
        return [
            (name, node.lineno, next(a for a in self.ancestors(node) if isinstance(a, scopes)))
            for node in ast.walk(self.function)
            if isinstance(node, ast.arg)
            or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
            if (name := node.arg if isinstance(node, ast.arg) else node.id) != "_"
        ]

    # Edits.

    def edit(self, fault: Fault, cost: float, mark: Span, *changes: Change) -> Edit:
        return Edit(self.file, changes, (mark,), fault, cost)

    def put(self, fault: Fault, cost: float, span: Span, text: str) -> Edit:
        """Just this text in place of that."""
        return self.edit(fault, cost, span, Change(*span, text))

    def rewrite(
        self, fault: Fault, cost: float, node: ast.AST, form: str, kept: ast.AST | None = None
    ) -> Edit:
        """Put `form` in the node's place, with the brackets that it needs there.

        A $ in it stands for the node, or for the part of it that is `kept`.
        """
        kept, (start, end) = kept or node, self.span(node)
        binding, room = _bindings_of(form)
        before, hole, after = form.partition("$")
        if form == "$":
            binding = _binding(kept)
        elif hole and _binding(kept) < room:
            before, after = f"{before}(", f"){after}"
        if binding < _room(self.parents[node], node) and not self.brackets(node):
            before, after = f"({before}", f"{after})"
        if not hole:
            return self.put(fault, cost, (start, end), before + after)
        first, last = self.span(kept)
        changes = Change(start, first, before), Change(last, end, after)
        return self.edit(
            fault, cost, (start, end), *(c for c in changes if c.text or c.start < c.end)
        )

    def swap(self, fault: Fault, cost: float, a: Span, b: Span) -> Edit:
        first, second = self.text[slice(*a)], self.text[slice(*b)]
        return self.edit(fault, cost, (a[0], b[1]), Change(*a, second), Change(*b, first))


def called(node: ast.AST | None) -> str:
    """The last word of what a call calls: "sum" for sum(a), np.sum(a) and a.sum()."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name
    return ""


def _binding(node: ast.AST) -> int:
    """How tightly an expression holds together."""
    return _BINDING.get(type(getattr(node, "op", node)), _ATOM)


def _room(parent: ast.AST, node: ast.AST) -> int:
    """How tightly it must hold together to need no brackets in this place."""
    match parent:
        case ast.BinOp(left, op):
            return _binding(parent) + ((node is left) == isinstance(op, ast.Pow))
        case ast.UnaryOp() | ast.BoolOp():
            return _binding(parent)
        case ast.Compare() | ast.IfExp():
            return _binding(parent) + 1
        case ast.Attribute(first) | ast.Subscript(first) | ast.Call(first) if node is first:
            return _ATOM
    return 0


@cache
def _bindings_of(form: str) -> tuple[int, int]:
    """The binding of the form as a whole, and the room at its $."""
    tree = ast.parse(form.replace("$", "__kept"), mode="eval")
    rooms = (
        _room(parent, child)
        for parent in ast.walk(tree)
        for child in ast.iter_child_nodes(parent)
        if isinstance(child, ast.Name) and child.id == "__kept"
    )
    return _binding(tree.body), next(rooms, 0)

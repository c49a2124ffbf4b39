"""Pick a function out of a notebook or a script, with what it needs and nothing that does work."""

import ast
import json
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from tokenize import open as open_source
from typing import NamedTuple

from mlclass.answers.python.request import Definitions

_MAGIC = re.compile(r"(\s*)(?:(?:[\w, ]+=\s*)?[%!?].*|[\w.]+\?\??\s*)$")  # IPython's own syntax


class _Statement(NamedTuple):
    cell: str
    position: int
    sets: set[str]
    reads: set[str]


class Document:
    """The code cells of a notebook, or a script as one cell."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.cells = dict(_cells(path))
        except (ValueError, LookupError, TypeError, AttributeError, SyntaxError, RecursionError):
            raise ValueError(f"{path.name} is damaged, or is not what its name says") from None

    def cell_of(self, name: str) -> str | None:
        """The last cell that defines this function, even if it cannot be parsed."""
        start = re.compile(rf"^(?:def +{name} *\(|{name} *= *[A-Za-z_])", re.MULTILINE)
        likely = [cell for cell, text in self.cells.items() if name in text and start.search(text)]
        setting = {each.cell for each in self._statements if name in each.sets} if likely else ()
        found = (cell for cell in reversed(likely) if cell in setting or self._trees[cell] is None)
        return next(found, None)

    def definitions(self, name: str, replaced: frozenset[str]) -> Definitions:
        """What `name` needs, given that the functions called `replaced` will not run."""
        needed, chosen = {name, "*"}, list[_Statement]()
        while len(found := [each for each in self._statements if each.sets & needed]) > len(chosen):
            chosen = found
            needed.update(*(each.reads for each in chosen))
        homes = [self.cell_of(each) for each in sorted(needed - replaced - {"*"})]
        # A cell that cannot be parsed comes along, so that its error is the verdict.
        cells = [each.cell for each in chosen] + [cell for cell in homes if cell]
        variables = {
            node.id
            for tree in filter(None, self._trees.values())
            for statement in tree.body
            if not isinstance(statement, ast.FunctionDef | ast.ClassDef)
            for node in ast.walk(statement)
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        }
        return Definitions(
            self.path,
            {cell: self.cells[cell] for cell in cells},
            [(each.cell, each.position) for each in chosen],
            frozenset(variables),
        )

    @cached_property
    def _trees(self) -> dict[str, ast.Module | None]:
        def tree(cell: str) -> ast.Module | None:
            try:
                return parse_cell(self.cells[cell], cell)
            except (SyntaxError, ValueError, RecursionError):
                return None

        return {cell: tree(cell) for cell in self.cells}

    @cached_property
    def _statements(self) -> list[_Statement]:
        """The imports, the last definition of each name, and constants in a cell with one."""
        found: list[tuple[_Statement, bool]] = []
        for cell, tree in self._trees.items():
            body = tree.body if tree else []
            has_function = any(isinstance(node, ast.FunctionDef) for node in body)
            for position, node in enumerate(body):
                if sets := _defines(node) or (_constant(node) if has_function else set()):
                    reads = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
                    if isinstance(node, ast.FunctionDef):
                        reads -= {argument.arg for argument in node.args.args}
                        found = [(s, old) for s, old in found if not (old and s.sets == sets)]
                    statement = _Statement(cell, position, sets, reads)
                    found.append((statement, isinstance(node, ast.FunctionDef)))
        functions = {name for each, _ in found if not each.reads for name in each.sets}
        functions |= {name for each, is_def in found if is_def for name in each.sets}
        return [each for each, is_def in found if is_def or self._is_sound(each, functions)]

    def _is_sound(self, statement: _Statement, functions: set[str]) -> bool:
        """`a = b` is a definition only if b is one; otherwise it is a variable."""
        tree = self._trees[statement.cell]
        assert tree is not None
        node = tree.body[statement.position]
        is_alias = isinstance(node, ast.Assign) and isinstance(node.value, ast.Name)
        return not is_alias or bool((statement.reads - statement.sets) & functions)


def parse_cell(text: str, cell: str) -> ast.Module:
    """Parse a cell, passing over each line that only IPython understands."""
    lines = text.split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines), cell)
        except SyntaxError as error:
            row = (error.lineno or 0) - 1
            if not (0 <= row < len(lines) and (magic := _MAGIC.match(lines[row]))):
                raise
            lines[row] = f"{magic[1]}pass"


def _defines(node: ast.stmt) -> set[str]:
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.Import(names) | ast.ImportFrom(_, names):
            return {(each.asname or each.name).partition(".")[0] for each in names}
        case ast.Assign([ast.Name(name)], ast.Lambda() | ast.Name()):
            return {name}
        case ast.Assign([ast.Name(name)], ast.Call(ast.Attribute(_, "vectorize"))):
            return {name}
        case ast.Try(body) if all(isinstance(each, ast.Import | ast.ImportFrom) for each in body):
            return {name for each in body for name in _defines(each)}
    return set()


def _constant(node: ast.stmt) -> set[str]:
    """The name that it sets, if it sets one to something that is written out in full."""
    match node:
        case ast.Assign([ast.Name(name)], value):
            if not any(isinstance(each, ast.Name) for each in ast.walk(value)):
                return {name}
    return set()


def _cells(path: Path) -> Iterator[tuple[str, str]]:
    if path.suffix.lower() != ".ipynb":
        with open_source(path) as file:
            yield str(path), file.read()
        return
    for number, cell in enumerate(json.loads(path.read_bytes())["cells"], start=1):
        if cell["cell_type"] == "code":
            yield f"{path}, cell {number}", "".join(cell["source"]).replace("\r\n", "\n")

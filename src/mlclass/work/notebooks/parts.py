"""Cut a driver into one cell for each part, and work out which earlier parts each builds on.

A part's cell is its lines of `main`, after the imports, settings and helpers that it is the first
to need. Its first line names the parts whose variables it reads, for `Notebook.driver`.
"""

import ast
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from textwrap import indent

from mlclass.course import Exercise
from mlclass.course.plain import LINE_LENGTH, without_imports
from mlclass.course.stubs import file_names, student_file

SETTINGS = "# Settings to play with"
_SCOPES = (
    ast.FunctionDef | ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
)


@dataclass(eq=False)
class Code:
    """Some lines, the names that they set, and those that they read without having set them."""

    text: str
    nodes: Sequence[ast.AST]
    sets: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        for node in self.nodes:
            self._follow(node)

    def _follow(self, node: ast.AST) -> None:
        if isinstance(node, ast.Name):
            self._note(node.id, isinstance(node.ctx, ast.Store))
        elif isinstance(node, ast.alias):
            self.sets.add((node.asname or node.name).partition(".")[0])
        elif isinstance(node, ast.arg):
            self.sets.add(node.arg)
        elif isinstance(node, _SCOPES):
            inner = Code("", list(ast.iter_child_nodes(node)))
            self.reads |= inner.reads - inner.sets - self.sets
            self.sets |= {node.name} if isinstance(node, ast.FunctionDef) else set()
        else:
            if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
                self._note(node.target.id, False)
            children = list(ast.iter_child_nodes(node))
            if isinstance(node, ast.Assign | ast.NamedExpr):  # the right-hand side comes first
                children.reverse()
            for child in children:
                self._follow(child)

    def _note(self, name: str, stored: bool) -> None:
        if stored:
            self.sets.add(name)
        elif name not in self.sets:
            self.reads.add(name)


@dataclass(eq=False)
class Part:
    title: str
    cell: str
    sets: set[str]
    reads: set[str]
    after: list["Part"]
    figures: list[str]  # patterns for the names that its figures are saved under


def parts_of(exercise: Exercise, driver: str) -> list[Part]:
    text = student_file(exercise, driver, solved=True)
    # The notebook's first cell provides these.
    text = without_imports(text, {*file_names(exercise), "np", "plt"})
    lines, tree = text.splitlines(keepends=True), ast.parse(text)
    main = next(node for node in tree.body if getattr(node, "name", "") == "main")
    assert isinstance(main, ast.FunctionDef)
    outside = [Code(_lines(lines, [node]), [node]) for node in tree.body if node is not main]
    settings = text.partition(f"{SETTINGS}\n")[2].partition("\n\n")[0] + "\n"

    parts: list[Part] = []
    for title, nodes in _split(main, f"{exercise.package}/{driver}.py"):
        if any(title == each.title for each in parts):
            raise ValueError(f"{exercise.package}/{driver}.py has two parts called {title!r}")
        body = Code(_lines(lines, nodes), nodes)
        needs, after = _needs(body, outside, parts)
        reads = body.reads.union(*(each.reads for each in needs))
        cell = _opening(driver, after) + _preamble(needs, reads, settings) + body.text
        sets = body.sets.union(*(each.sets for each in needs if not _is_import(each)))
        parts.append(Part(title, cell.rstrip(), sets, reads, after, list(_figures(driver, nodes))))
    return parts


def _split(main: ast.FunctionDef, where: str) -> list[tuple[str, list[ast.stmt]]]:
    parts: list[tuple[str, list[ast.stmt]]] = []
    for node in main.body:
        match node:
            case ast.Expr(
                ast.Call(ast.Attribute(ast.Name("lesson"), "part"), [ast.Constant(str(title)), *_])
            ):
                parts.append((title, []))
        if not parts:
            raise ValueError(f'{where}: main must begin with lesson.part("A title")')
        parts[-1][1].append(node)
    return parts


def _needs(
    body: Code, outside: Sequence[Code], earlier: Sequence[Part]
) -> tuple[list[Code], list[Part]]:
    """The statements from outside `main` that the cell must hold, and the parts that it builds on.

    Imports are repeated. A setting is in one cell only, so that all the parts agree on it.
    """
    home = {name: each for each in outside for name in each.sets}
    reads = set(body.reads)
    while more := {new for name in reads & {*home} for new in home[name].reads} - reads:
        reads |= more
    latest = {name: part for part in earlier for name in part.sets & reads}
    needs = [each for each in outside if each.sets & reads - {*latest}]
    return needs, [part for part in earlier if part in latest.values()]


def _opening(driver: str, after: Sequence[Part]) -> str:
    titles = json.dumps([each.title for each in after], ensure_ascii=False)
    arguments = f'"{driver}", after={titles}' if after else f'"{driver}"'
    if len(f"with notebook.driver({arguments}) as lesson:") > LINE_LENGTH:
        long = len(arguments) + 4 > LINE_LENGTH
        arguments = "\n    " + arguments.replace(", after", ",\n    after", long) + "\n"
    return f"with notebook.driver({arguments}) as lesson:\n"


def _preamble(needs: Sequence[Code], reads: set[str], settings: str) -> str:
    def group(code: Code) -> object:
        return code if _is_function(code) else (_is_import(code), code.text in settings)

    text = ""
    for _, members in groupby(needs, group):
        codes = list(members)
        lines = "".join(each.text for each in codes)
        if _is_import(codes[0]):
            lines = without_imports(lines, set[str]().union(*(c.sets for c in codes)) - reads)
        text += f"{SETTINGS}\n" * (codes[0].text in settings) + lines + "\n"
    return indent(text, "    ")


def _lines(lines: Sequence[str], nodes: Sequence[ast.stmt]) -> str:
    """The text of consecutive statements, with the comments just above them."""
    start = nodes[0].lineno - 1
    while start and lines[start - 1].lstrip()[:1] == "#" and lines[start - 1].strip() != SETTINGS:
        start -= 1
    return "".join(lines[start : nodes[-1].end_lineno])


def _figures(driver: str, nodes: Iterable[ast.stmt]) -> Iterator[str]:
    for node in (each for statement in nodes for each in ast.walk(statement)):
        match node:
            case ast.Call(ast.Attribute(ast.Name("lesson"), "figure"), [name, *_]):
                for each in [name.body, name.orelse] if isinstance(name, ast.IfExp) else [name]:
                    bits = each.values if isinstance(each, ast.JoinedStr) else [each]
                    yield f"{driver}_" + "".join(
                        re.escape(str(bit.value)) if isinstance(bit, ast.Constant) else r"[\d.]+"
                        for bit in bits
                    )


def _is_import(code: Code) -> bool:
    return isinstance(code.nodes[0], ast.Import | ast.ImportFrom)


def _is_function(code: Code) -> bool:
    return isinstance(code.nodes[0], ast.FunctionDef)

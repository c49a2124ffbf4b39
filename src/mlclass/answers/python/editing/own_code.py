"""Find the student's own functions behind an answer, and tell whether they are safe to edit."""

import ast
import inspect
import linecache
from collections.abc import Iterator
from itertools import accumulate
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from mlclass.answers.python.crashes import Scope
from mlclass.answers.python.definitions import parse_cell
from mlclass.course import PACKAGES

# What only calculates, apart from the names below. Code that uses anything else is never edited.
CALCULATING = {
    "__future__", "bisect", "builtins", "collections", "copy", "functools", "itertools", "math",
    "mlclass", "nltk", "numpy", "operator", "pandas", "random", "re", "scipy", "sklearn",
    "statistics", "string", "time", "typing", "utils", "warnings", *PACKAGES,
}  # fmt: skip
BEYOND = {
    "open", "exec", "eval", "compile", "__import__", "input", "breakpoint", "getattr", "globals",
    "io", "os", "sys", "lib", "ctypes", "ctypeslib", "f2py", "testing", "datasets", "download",
    "memmap", "fromfile", "tofile", "genfromtxt", "DataSource", "dump", "sleep", "run_driver",
}  # fmt: skip
BEYOND_PREFIXES = ("save", "load", "read", "write", "to_csv", "to_pickle", "to_excel")


class Own(NamedTuple):
    function: Any
    file: str
    text: str  # of the whole file or cell
    tree: ast.FunctionDef
    span: tuple[int, int]  # of its lines in the text

    @classmethod
    def of(cls, function: Any, text: str, tree: Any) -> "Own":
        starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        span = starts[tree.lineno - 1], starts[tree.end_lineno]
        return cls(function, function.__code__.co_filename, text, tree, span)


def own_functions(answer: Any, scope: Scope, helpers: frozenset[str]) -> list[Own]:
    """The answer and the helpers that it reaches. None at all if any does more than calculate."""
    found: dict[FunctionType, Own] = {}
    waiting, modules = [answer], set()
    while waiting:
        value = inspect.unwrap(getattr(each := waiting.pop(0), "pyfunc", each))
        file = value.__code__.co_filename if isinstance(value, FunctionType) else ""
        if not scope.holds(file):
            if callable(value) and not (file.startswith("<mlclass") or _calculates(value)):
                return []
            continue
        if value in found:
            continue
        linecache.checkcache(file)
        text = "".join(linecache.getlines(file)).removesuffix("\n") + "\n"
        tree = parse_cell(text, file)
        node = _definition(tree, value.__code__)
        whole = value.__globals__.get("__file__") == file and file not in modules  # it all runs
        modules.add(file)
        if _reaches_beyond([*_on_import(tree)] * whole + [node or tree], helpers):
            return []
        if node:
            found[value] = Own.of(value, text, node)
        names = list(_names(value.__code__))
        for used in (value.__globals__[name] for name in names if name in value.__globals__):
            if not isinstance(used, ModuleType):
                waiting += [used] if callable(used) or _calculates(type(used)) else [type(used)]
            elif scope.holds(vars(used).get("__file__") or ""):
                waiting += [vars(used)[name] for name in names if callable(vars(used).get(name))]
            elif used.__name__.partition(".")[0] not in CALCULATING:
                return []
    return list(found.values())


def _calculates(value: Any) -> bool:
    home = getattr(value, "__module__", None) or type(value).__module__
    return home.partition(".")[0].lstrip("_") in CALCULATING


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _definition(tree: ast.Module, code: CodeType) -> ast.FunctionDef | None:
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            first = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            if first <= code.co_firstlineno <= node.lineno:
                return node
    return None


def _on_import(tree: ast.Module) -> Iterator[ast.stmt]:
    for node in tree.body:
        is_script = isinstance(node, ast.If) and "__name__" in ast.unparse(node.test)
        if not (is_script or isinstance(node, ast.FunctionDef | ast.Import | ast.ImportFrom)):
            yield node


def _reaches_beyond(nodes: list[Any], helpers: frozenset[str]) -> bool:
    everything = [each for node in nodes for each in ast.walk(node)]
    variables = {n.id for n in everything if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
    for node in everything:
        match node:
            case ast.Name(name) if name in variables:
                pass
            case ast.Name(name) | ast.Attribute(_, name) | ast.alias(name) if (
                name in BEYOND or name.startswith(BEYOND_PREFIXES)
            ):
                return True
            case ast.Import(names):
                if any(each.name.partition(".")[0] not in CALCULATING | helpers for each in names):
                    return True
            case ast.ImportFrom(module):
                if (module or "").partition(".")[0] not in CALCULATING | helpers:
                    return True
    return False

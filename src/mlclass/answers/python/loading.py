"""Get hold of a student's function, wherever it is kept, with stand-ins for its helpers."""

import ast
import linecache
import pickle
import sys
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from importlib import import_module
from pathlib import Path
from types import FunctionType, SimpleNamespace
from typing import Any

from mlclass.answers.python.crashes import Scope
from mlclass.answers.python.definitions import parse_cell
from mlclass.answers.python.imports import importing_from
from mlclass.answers.python.request import Definitions, File, Live, Request
from mlclass.answers.python.stand_ins import Function, StandIns


def scope_of(request: Request) -> Scope:
    code = request.code
    places = [] if isinstance(code, Live) else [str(code.path.parent)]
    return Scope(places if isinstance(code, File) else [*places, *code.cells])


def as_arguments(call: Mapping[str, Any]) -> list[Any]:
    return [SimpleNamespace(**each) if isinstance(each, dict) else each for each in call.values()]


@contextmanager
def loaded(request: Request) -> Iterator[tuple[Function, StandIns]]:
    code = request.code
    folder = Path.cwd() if isinstance(code, Live) else code.path.parent
    stand_ins = StandIns(request, folder)
    if isinstance(code, File):
        own = {path.stem for path in folder.glob("*.py")}
        made = stand_ins.modules(request.stand_ins | request.helpers - own)
    else:
        made = stand_ins.modules(request.helpers) | stand_ins.packages()
        for cell, text in code.cells.items():  # for tracebacks
            linecache.cache[cell] = (len(text), None, text.splitlines(keepends=True), cell)
    if request.other_utils:
        from mlclass.answers.python.other_utils import fill

        made["utils"] = fill

    with chdir(folder), importing_from(folder, made), _without_descent_guard():
        if isinstance(code, File):
            function = getattr(import_module(request.name), request.name, None)
        else:
            function = _unpickled(code) if isinstance(code, Live) else _defined(code, request.name)
            namespace = getattr(function, "__globals__", {})
            namespace.setdefault("display", print)
            for name in request.stand_ins & set(namespace):
                namespace[name] = stand_ins.function(name, namespace[name])
        if not callable(function):
            raise NameError(f"{request.name}.py defines no function called {request.name}")
        yield function, stand_ins


def _defined(code: Definitions, name: str) -> Any:
    namespace: dict[str, Any] = {"__name__": "notebook"}
    trees = {cell: parse_cell(text, cell) for cell, text in code.cells.items()}
    for cell, position in code.statements:
        exec(compile(ast.Module([trees[cell].body[position]], []), cell, "exec"), namespace)
    return namespace.get(name)


def _unpickled(code: Live) -> Any:
    sys.path.extend(entry for entry in code.search_path if entry not in sys.path)
    function = pickle.loads(code.pickled)
    for each in (function, *getattr(function, "__globals__", {}).values()):
        if isinstance(each, FunctionType) and each.__module__ == function.__module__:
            cell = code.origins.get(each.__name__, each.__code__.co_filename)
            each.__code__ = each.__code__.replace(co_filename=cell)
    return function


@contextmanager
def _without_descent_guard() -> Iterator[None]:
    """An answer may call check_descent, which would stop it before its numbers can be diagnosed."""
    index = vars(sys.modules["mlclass"])
    index["check_descent"] = lambda *arguments, **named: None
    try:
        yield
    finally:
        del index["check_descent"]

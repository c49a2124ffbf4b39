"""Our own versions of the functions that an answer may call, made from the students' files."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from mlclass.answers.python.imports import Filler, SolutionUsed
from mlclass.answers.python.request import Request
from mlclass.course import EXERCISES, PACKAGES
from mlclass.course.stubs import student_file

Function = Callable[..., Any]


class _Package(ModuleType):
    def __setattr__(self, name: str, value: Any) -> None:
        """Importing a function's module must not put the module in the function's place."""
        if not isinstance(value, ModuleType):
            super().__setattr__(name, value)


class StandIns:
    """Those of one request. They note that they were called, and with which watched values."""

    def __init__(self, request: Request, folder: Path) -> None:
        self._request, self._folder = request, folder
        self.called: set[str] = set()
        self.watched: dict[str, set[float]] = {name: set() for name in request.watched}

    def modules(self, names: frozenset[str]) -> dict[str, Filler]:
        """Each in a module of its own name, as in a work folder."""
        return dict.fromkeys(names, self._fill)

    def packages(self) -> dict[str, Filler]:
        """The solutions' packages, from which notebooks import, with only the helpers in them."""

        def fill(module: ModuleType) -> None:
            vars(module)["__getattr__"] = attribute
            module.__class__ = _Package

        def attribute(name: str) -> Function:
            if name.startswith("__"):
                raise AttributeError(name)
            return self.function(name)

        return dict.fromkeys(PACKAGES, fill)

    def function(self, name: str, own: Function | None = None) -> Function:
        """A stand-in that is loaded when called, with the parameters and defaults of `own`."""

        @cache
        def load() -> tuple[Function, int]:
            ours = getattr(import_module(name), name)
            return ours, len(inspect.signature(ours).parameters)

        def call(*arguments: Any, **named: Any) -> Any:
            if name not in self._request.helpers:
                raise SolutionUsed(name)
            ours, most = load()
            if own and inspect.isfunction(own) and (named or len(arguments) != most):
                with suppress(TypeError):
                    bound = inspect.signature(own).bind(*arguments, **named)
                    bound.apply_defaults()
                    arguments, named = bound.args[:most], {}
            return ours(*arguments, **named)

        call.__name__ = name
        return call

    def _fill(self, module: ModuleType) -> None:
        name, request = module.__name__, self._request
        module.__file__ = str(self._folder / f"{name}.py")
        exec(_compiled(request.exercise, name), vars(module))
        ours = getattr(module, name)
        watched = [
            (key, place) for key, (helper, place) in request.watched.items() if helper == name
        ]

        @wraps(ours)
        def noted(*arguments: Any, **named: Any) -> Any:
            self.called.add(name)
            for key, place in watched:
                with suppress(Exception):  # the call itself will say what is wrong with it
                    value = arguments[place] if place < len(arguments) else named[key]
                    self.watched[key].add(float(np.asarray(value).item()))
            if name in request.supplied:
                return list(request.supplied[name])
            result = ours(*arguments, **named)
            if request.columns and isinstance(result, tuple):
                return tuple(each[:, None] if np.ndim(each) == 1 else each for each in result)
            return result

        setattr(module, name, noted)


@cache
def _compiled(exercise: str, name: str) -> CodeType:
    source = student_file(next(e for e in EXERCISES if e.name == exercise), name, solved=True)
    return compile(source, f"<mlclass's {name}>", "exec")

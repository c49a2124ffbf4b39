"""Join the given functions to those that a student defines in a notebook's cells."""

import linecache
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from mlclass.answers.python.conforming import Conformer, Function
from mlclass.course import Exercise
from mlclass.course.catalogue import task_names
from mlclass.course.stubs import given_names, student_file


class Functions:
    """Those of one exercise, in a notebook's `namespace`.

    Each can be imported from a module of its own name, as in a work folder. A given one is the
    file that a student would get, with every task that it calls looked up afresh at each call.
    """

    def __init__(self, exercise: Exercise, namespace: dict[str, Any]) -> None:
        self._exercise, self._namespace = exercise, namespace
        self._tasks = sorted(task_names(exercise))
        self._conformer, self._conformed = Conformer(exercise), list[Any]()
        self._inside = False

    def install(self, data: Path) -> None:
        """`data` is the folder in which given functions find their files."""
        given = sorted(given_names(self._exercise) - {*self._exercise.drivers})
        modules = {name: ModuleType(name) for name in (*self._tasks, *given)}
        sys.modules.update(modules)
        for name in self._tasks:
            self._namespace.setdefault(name, _undefined(name))
            setattr(modules[name], name, self._latest(name))
        for name in given:  # whichever is imported first is loaded first
            vars(modules[name])["__getattr__"] = partial(self._load, modules[name], data)
        for name in given:
            getattr(modules[name], name)
        for name in self._tasks:  # so that `from sigmoid import sigmoid` in a cell changes nothing
            delattr(modules[name], name)
            vars(modules[name])["__getattr__"] = self._own

    @contextmanager
    def conforming(self) -> Iterator[None]:
        """Within the block, the tasks keep to our contract. Outside it they are as written."""
        if self._inside:
            yield
            return
        own = {name: self._namespace.setdefault(name, _undefined(name)) for name in self._tasks}
        if list(own.values()) != self._conformed:  # what was learnt of the old ones may not hold
            self._conformer, self._conformed = Conformer(self._exercise), list(own.values())
        wrapped = dict(own)
        self._conformer.conform(wrapped)
        self._namespace.update(wrapped)
        self._inside = True
        try:
            yield
        finally:
            self._inside = False
            for name in self._tasks:
                if self._namespace.get(name) is wrapped[name]:
                    self._namespace[name] = own[name]

    def _latest(self, name: str) -> Function:
        def latest(*arguments: Any, **named: Any) -> Any:
            with self.conforming():
                return self._namespace[name](*arguments, **named)

        return latest

    def _own(self, name: str) -> Any:
        if name not in self._tasks:
            raise AttributeError(name)
        return self._namespace.get(name) or _undefined(name)

    def _load(self, module: ModuleType, data: Path, attribute: str) -> Any:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        del vars(module)["__getattr__"]
        name = module.__name__
        text, file = student_file(self._exercise, name, solved=True), f"given {name}.py"
        linecache.cache[file] = (len(text), None, text.splitlines(keepends=True), file)
        module.__file__ = str(data / f"{name}.py")
        exec(compile(text, file, "exec"), vars(module))
        return getattr(module, attribute)


def _undefined(name: str) -> Callable[..., Any]:
    """What a task's name stands for until its cell is run."""

    def undefined(*arguments: Any, **named: Any) -> Any:
        raise NotImplementedError(f"{name} is not defined yet")

    undefined.__name__ = undefined.__qualname__ = name
    return undefined

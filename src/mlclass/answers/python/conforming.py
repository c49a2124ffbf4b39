"""Make whatever the grader passes work in a driver too.

The grader passes a cost as a 1x1 array, a vector as a column, indices as floats, matrices unrolled
column by column, and the course's shorter signatures. Here each task's function is wrapped, so that
its callers see our contract.
"""

import inspect
import io
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import contextmanager, redirect_stdout, suppress
from copy import deepcopy
from functools import cache, wraps
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from mlclass.answers.conventions import FLAT, OURS, Convention
from mlclass.answers.python.imports import importing_from
from mlclass.course import Exercise
from mlclass.course.catalogue import tasks_of
from mlclass.course.kinds import Case, Kind
from mlclass.course.tasks import Task

Function = Callable[..., Any]


@contextmanager
def driving(folder: Path, exercise: Exercise | None) -> Iterator[None]:
    """Within the block, the folder's files are imported afresh, and its tasks conform."""
    with importing_from(folder, then=Conformer(exercise).conform_module if exercise else None):
        yield


class Conformer:
    """For one exercise. Make it while our solutions can still be imported."""

    def __init__(self, exercise: Exercise) -> None:
        self._tasks = {task.name: task for task in tasks_of(exercise)}
        for task in self._tasks.values():
            task.solution  # noqa: B018 (imports it)
        self._wrappers: dict[Function, Function] = {}
        self._reshaped = 0  # how many results have come in another shape than ours
        self._as_written = False  # the running task wants its helpers' results as they come

    def conform_module(self, module: ModuleType) -> None:
        self.conform(vars(module))

    def conform(self, namespace: MutableMapping[str, Any]) -> None:
        """Wrap each task's function that this namespace holds under its name."""
        for name in self._tasks.keys() & namespace.keys():
            function = namespace[name]
            if inspect.isfunction(function) and function not in self._wrappers.values():
                if function not in self._wrappers:
                    self._wrappers[function] = self._wrap(self._tasks[name], function)
                namespace[name] = self._wrappers[function]

    def _wrap(self, task: Task, function: Function) -> Function:
        names = list(task.takes)
        short = len(inspect.signature(function).parameters) < len(names)

        @cache
        def convention() -> Convention:
            choices = list(dict.fromkeys(each.within(task) for each in OURS))
            right = (each for each in choices if self._try(task, function, each, False)[0])
            return next(right, FLAT) if len(choices) > 1 else FLAT

        @cache
        def wants_helpers_as_written() -> bool:
            trial = (task, function, convention())
            return sum(self._try(*trial, True)) > sum(self._try(*trial, False))

        @wraps(function)
        def conformed(*arguments: Any, **named: Any) -> Any:
            if self._as_written:
                return function(*arguments, **named)
            if short:
                taken = inspect.signature(function).parameters
                arguments = arguments[: max(len(taken), len(names) - len(task.optional))]
                named = {k: v for k, v in named.items() if k in taken or k not in task.optional}
            case = dict(zip(names, arguments, strict=False))

            def call(as_written: bool) -> Any:
                given = [*convention().arguments(task, case).values(), *arguments[len(names) :]]
                returned = self._call(function, given, named, as_written)
                return self._tidy(task, returned, case, convention())

            # A caller may rely on its helper's column, and only a trial can tell.
            before = self._reshaped
            try:
                result = call(False)
            except Exception:
                if not (task.uses and self._reshaped > before and wants_helpers_as_written()):
                    raise
                return call(True)
            again = task.uses and self._reshaped > before and wants_helpers_as_written()
            return call(True) if again else result

        return conformed

    def _call(self, function: Function, arguments: Any, named: Any, as_written: bool) -> Any:
        self._as_written = as_written
        try:
            return function(*arguments, **named)
        finally:
            self._as_written = False

    def _try(self, task: Task, function: Function, how: Convention, as_written: bool) -> list[bool]:
        """Call the function unseen, on its task's first case. Say which outputs are right."""
        case = task.cases[0]
        arguments = deepcopy(list(how.arguments(task, case).values()))
        with suppress(Exception), redirect_stdout(io.StringIO()):
            results = self._tidy(task, self._call(function, arguments, {}, as_written), case, how)
            pairs = zip(_several(task, results), task.expected(case).values(), strict=True)
            return [
                got is not None
                and np.shape(got) == ours.shape
                and np.allclose(got, ours, atol=1e-4)
                for got, ours in pairs
            ]
        return [False]

    def _tidy(self, task: Task, returned: Any, case: Case, convention: Convention) -> Any:
        """Whatever does not fit is handed on as it is, for the driver to complain of."""
        values = _several(task, returned)
        if len(values) != len(task.returns):
            return returned
        kinds = task.returns.values()
        tidy = [self._value(*each, case, convention) for each in zip(kinds, values, strict=True)]
        return tuple(tidy) if len(tidy) > 1 else tidy[0]

    def _value(self, kind: Kind, value: Any, case: Case, convention: Convention) -> Any:
        if value is None or (kind.form == "number" and isinstance(value, float)):
            return value
        try:
            array = np.asarray(value)
            if array.dtype.kind not in "biuf":
                return value
            tidy = convention.read(kind, array.astype(float, copy=False), case)
        except (ValueError, TypeError, KeyError, StopIteration):
            return value
        self._reshaped += tidy.shape != array.shape
        if kind.index and np.isfinite(tidy).all() and not (tidy % 1).any():
            return tidy.astype(int)
        return float(tidy) if tidy.ndim == 0 and kind.form == "number" else tidy[()]


def _several(task: Task, returned: Any) -> list[Any]:
    several = isinstance(returned, tuple | list) or getattr(returned, "ndim", 0) == 1
    return list(returned) if several and len(task.returns) > 1 else [returned]

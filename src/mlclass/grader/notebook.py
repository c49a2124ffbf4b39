"""`check(computeCost)` for a function that is defined in a notebook or at the Python prompt."""

import pickle
import sys
from collections.abc import Callable
from contextlib import closing
from types import FunctionType
from typing import Any

from mlclass.course import PACKAGES, Exercise
from mlclass.course.catalogue import find_task
from mlclass.grader import TIME_LIMIT
from mlclass.grader.child import Child
from mlclass.grader.examiner import Examiner
from mlclass.grader.report import entry


def check(
    function: Callable[..., Any], name: str | None = None, *, time_limit: float = TIME_LIMIT
) -> bool:
    """Grade a function as `mlclass check` would, print the verdict, and return whether it passed.

    The function's own name says which task it answers, unless `name` does.
    """
    if not callable(function):
        raise ValueError("check takes the function itself, as in check(computeCost)")
    exercise, task = find_task(name or getattr(function, "__name__", ""))
    if _is_ours(function):
        raise ValueError(
            f"that {task.name} is mlclass's own solution; define yours, and check that"
        )
    with closing(Child()) as child:
        verdicts = Examiner(_Notebook(task.name, function), child, time_limit).grade(exercise, task)
    print("\n".join(map(entry, verdicts)))
    return all(verdict.status == "passed" for verdict in verdicts)


class _Notebook:
    """A function, and the helpers that it can see among its globals."""

    base = None

    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self._functions = {**getattr(function, "__globals__", {}), name: function}

    def locate(self, exercise: Exercise, name: str) -> dict[str, Any] | None:
        import cloudpickle

        function = self._functions.get(name)
        if not callable(function) or _is_ours(function):
            return None
        try:
            pickled = cloudpickle.dumps(function)
        except (TypeError, pickle.PicklingError) as error:
            raise ValueError(f"{name} uses a global that cannot be copied: {error}") from None
        # cloudpickle forgets which cell a function came from, and an error should show its line.
        cells = {
            each.__name__: each.__code__.co_filename
            for each in self._functions.values()
            if isinstance(each, FunctionType) and each.__module__ == function.__module__
        }
        return {
            "pickled": pickle.dumps((sys.path, pickled, cells)),
            "package": exercise.package,
            "places": list(cells.values()),
        }


def _is_ours(function: Callable[..., Any]) -> bool:
    return str(getattr(function, "__module__", "")).partition(".")[0] in PACKAGES

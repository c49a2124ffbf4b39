"""What came back from the child process, and whether it equals what was expected."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mlclass.answers.python.crashes import Crash
from mlclass.course.tasks import Case, Pattern, Task
from mlclass.numerics.arrays import Array

Value = Array | str | None  # numbers, a description of something else, or nothing


@dataclass(frozen=True)
class Call:
    """One call of the student's function: it crashed, or it returned values."""

    case: Case
    expected: dict[str, Array]
    crash: Crash | None = None
    values: list[Value] = field(default_factory=list)
    changed: list[int] = field(default_factory=list)
    printed: bool = False

    @classmethod
    def from_reply(cls, case: Case, expected: dict[str, Array], reply: dict[str, Any]) -> "Call":
        if "crash" in reply:
            return cls(case, expected, Crash(*reply["crash"]))
        values = [_decode(value) for value in reply["values"]]
        all_scalar = all(wanted.ndim == 0 for wanted in expected.values())
        if all_scalar and [np.shape(value) for value in values] == [(len(expected),)]:  # type: ignore[arg-type]
            values = list(map(np.array, reply["values"][0]["entries"]))  # C and sigma in one array
        return cls(case, expected, None, values, reply["changed"], reply["printed"])

    def value(self, output: str) -> Value:
        """One output, or None if the call did not return the right number of them."""
        if len(self.values) != len(self.expected):
            return None
        return self.values[list(self.expected).index(output)]

    def numbers(self, output: str) -> Array | None:
        value = self.value(output)
        return value if isinstance(value, np.ndarray) else None


def same_shape(got: Array, wanted: Array, *, exact: bool = False) -> bool:
    """A number may come as a 1x1 array and, unless `exact`, a vector as a column or a row."""
    if wanted.ndim > 1 or (exact and wanted.ndim == 1):
        return got.shape == wanted.shape
    return got.size == wanted.size and sum(length > 1 for length in got.shape) <= 1


def equal(task: Task, got: Value, wanted: Array) -> bool:
    if not isinstance(got, np.ndarray) or not same_shape(got, wanted, exact=task.exact_shape):
        return False
    close = np.isclose(got.ravel(), wanted.ravel(), task.tolerance, task.tolerance, equal_nan=True)
    return bool(close.all())


def is_right(task: Task, call: Call, output: str) -> bool:
    return equal(task, call.value(output), call.expected[output])


def follows(task: Task, calls: list[Call], output: str, pattern: Pattern) -> bool:
    """Did every one of these calls answer as the pattern does?"""
    if pattern.raises or pattern.output not in (None, output):
        return False

    def fits(call: Call) -> bool:
        if pattern.gives:
            return equal(task, call.value(output), task.answer(pattern.gives, call.case)[output])
        if not all(isinstance(value, np.ndarray) for value in call.values):
            return False
        if pattern.fits:
            return bool(pattern.fits(call.case, *call.values))
        return len(calls) > 1 and np.array_equal(np.array(call.values), np.array(calls[0].values))

    try:
        return all(len(call.values) == len(task.outputs) and fits(call) for call in calls)
    except (ValueError, IndexError):  # the pattern makes no sense for one of the calls
        return False


def _decode(value: Any) -> Value:
    if not isinstance(value, dict):
        return None if value is None else str(value)
    if value["entries"] is None:
        return f"a huge array of shape {tuple(value['shape'])}"
    return np.array(value["entries"], dtype=float).reshape(value["shape"])

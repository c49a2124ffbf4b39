"""Cases that a repair has not met, on which one that passed by luck is likely to fail."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from mlclass.course.kinds import Case
from mlclass.course.tasks import Task


def fresh_cases(task: Task, cases: Sequence[Case]) -> list[Case]:
    """The cases with other numbers. Counts, labels, zeros, ones and means of 0 stay as they are."""
    draw = random.Random(0).random

    def varied(name: str, value: Any) -> Any:
        kind = task.takes[name]
        if kind.index or name in task.optional or np.asarray(value).dtype.kind != "f":
            return value
        factors = np.reshape([0.5 + 0.5 * draw() for _ in range(np.size(value))], np.shape(value))
        other = np.where(value == 1, value, value * factors)
        if np.ndim(value) == 2 and np.allclose(value.mean(axis=0), 0):
            other -= other.mean(axis=0)
        return other if isinstance(value, np.ndarray) else float(other)

    return [{name: varied(name, value) for name, value in case.items()} for case in cases]

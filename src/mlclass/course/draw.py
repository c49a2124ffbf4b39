"""Seeded inputs with few digits, so that a failing call can be worked by hand."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from mlclass.course.kinds import Case
from mlclass.numerics.arrays import Array


class Draw:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random  # the same stream in every version of Python

    def numbers(self, *shape: int, size: float = 2) -> Array:
        """Tenths between -size and size, but never 0, 1 or -1, which hide mistakes."""
        tenths = [t for t in range(-int(10 * size), int(10 * size) + 1) if t not in (-10, 0, 10)]
        picks = [tenths[int(self._random() * len(tenths))] for _ in range(int(np.prod(shape)))]
        return np.array([pick / 10 for pick in picks]).reshape(shape)

    def design(self, m: int, n: int) -> Array:
        """An (m, n) matrix with ones in its first column."""
        return np.column_stack([np.ones(m), self.numbers(m, n - 1)])

    def problems(self, shapes: Sequence[tuple[int, int]], **settings: Sequence[Any]) -> list[Case]:
        """A case per shape: X, y, theta, and that case's entry from each list of settings."""
        return [
            {"X": self.design(m, n), "y": self.numbers(m, size=4), "theta": self.numbers(n)}
            | {name: values[i] for name, values in settings.items()}
            for i, (m, n) in enumerate(shapes)
        ]

"""How a function that students write is described to the grader. `mlclass.course.mistakes` has the lists."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from mlclass.numerics.arrays import Array

Case = dict[str, Any]  # the arguments of one call, by name and in order


class Part(NamedTuple):
    """One line of the report. It covers the named outputs, or else all of them."""

    points: int
    label: str = ""
    outputs: tuple[str, ...] = ()


class Pattern(NamedTuple):
    """A way of answering, known by what comes out. Just one of the tests is set."""

    text: str
    gives: Callable[..., Any] | None = None  # a function that answers in this way
    fits: Callable[..., Any] | None = None  # takes a case and all the outputs: are they like this?
    raises: str | None = None  # a regular expression for "ValueError: message"
    constant: bool = False  # the same answer to every case
    output: str | None = None  # the one output that it can explain


@dataclass(frozen=True, eq=False)
class Task:
    name: str
    solution: Callable[..., Any]
    outputs: tuple[str, ...]
    parts: tuple[Part, ...]
    make_cases: Callable[[], Sequence[Case]]  # smallest first: the first that fails is shown
    hints: tuple[str, ...]
    mistakes: Sequence[Pattern] = ()
    also_right: Sequence[Pattern] = ()  # these pass, with their text as a note
    uses: tuple[str, ...] = ()  # earlier tasks that an answer may call
    tolerance: float = 1e-7
    exact_shape: bool = False  # otherwise a column or a row will do for a vector
    extra: bool = False  # beyond the course
    slow_imports: tuple[str, ...] = ()  # done before the clock starts
    # For a function whose arguments are built from the case: how, and how to spell that call.
    prepare: Callable[..., tuple[Any, ...]] = lambda *arguments: arguments
    call: str = ""

    @cached_property
    def cases(self) -> Sequence[Case]:
        return self.make_cases()

    @cached_property
    def expected(self) -> list[dict[str, Array]]:
        return [self.answer(self.solution, case) for case in self.cases]

    def arguments(self, case: Case) -> tuple[Any, ...]:
        return self.prepare(*case.values())

    def answer(self, function: Callable[..., Any], case: Case) -> dict[str, Array]:
        """What one of our own functions returns for a case, by output."""
        with np.errstate(all="ignore"):
            returned = function(*self.arguments(case))
        values = returned if len(self.outputs) > 1 else (returned,)
        return {
            name: np.asarray(value, dtype=float)
            for name, value in zip(self.outputs, values, strict=True)
        }

    def part_name(self, part: Part) -> str:
        return f"{self.name} ({part.label})" if part.label else self.name


class Draw:
    """Seeded inputs with few digits, so that a failing call can be worked by hand."""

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

    def problems(self, shapes: list[tuple[int, int]], **settings: Sequence[Any]) -> list[Case]:
        """A case per shape: X, y, theta, and that case's entry from each list of settings."""
        return [
            {"X": self.design(m, n), "y": self.numbers(m, size=4), "theta": self.numbers(n)}
            | {name: values[i] for name, values in settings.items()}
            for i, (m, n) in enumerate(shapes)
        ]

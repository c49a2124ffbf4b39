"""How a function that students write is declared. Each exercise's `tasks.py` has a list of them."""

import pickle
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from mlclass.course.exercise import Exercise
from mlclass.course.kinds import Case, Kind, Size
from mlclass.course.wording import Wording
from mlclass.numerics.arrays import Array

# One call's outputs by name, with vectors flat; and, as "tried C", the values of each watched name.
Results = Mapping[str, Array]
# What a right answer satisfies. It takes a case and its results, and says how they break the rule.
Rule = Callable[[Case, Results], Wording | None]


class Part(NamedTuple):
    """One line of the report. It covers the named outputs on the chosen cases, or else all."""

    points: int
    label: str = ""
    outputs: tuple[str, ...] = ()
    on: Callable[[Case], bool] = lambda case: True


class Pattern(NamedTuple):
    """A way of answering, known by what comes out for every case. Just one of the tests is set."""

    text: Wording
    gives: Callable[..., Any] | None = None  # a function that answers in this way
    fits: Callable[[Case, Results], Any] | None = None  # are these results like this?
    raises: str | None = None  # a regular expression for "ValueError: message"
    constant: bool = False  # the same answer to every case
    output: str | None = None  # the one output that it can explain
    random: bool = False  # with `fits`: and the results vary from one call to the next


@dataclass(frozen=True, eq=False)
class Task:
    name: str
    takes: Mapping[str, Kind]
    returns: Mapping[str, Kind]
    parts: tuple[Part, ...]
    make_cases: Callable[[], Sequence[Case]]  # plainest first: the first that fails is shown
    hints: tuple[Wording, ...]
    mistakes: Sequence[Pattern] = ()

    # An answer is right if it equals our solution's, or follows a pattern here (which is then its
    # note). With `rules`, it is right if it has our shapes and keeps them all.
    tolerance: float = 1e-7
    also_right: Sequence[Pattern] = ()
    allowed: Sequence[Pattern] = ()  # by the course, and so right outside our own work folders
    rules: Sequence[Rule] = ()
    naming_rules: Sequence[Rule] = ()  # those of them that name a mistake, not just how it shows
    random: bool = False  # two cases that differ only in optional arguments must get other results
    # Arguments that the answer hands to a helper, by helper and position: {"C": ("svmTrain", 2)}.
    watched: Mapping[str, tuple[str, int]] = field(default_factory=dict)

    uses: tuple[str, ...] = ()  # earlier tasks that an answer may call; ours stand in for them
    widens: str = (
        ""  # the one of those that it does for more inputs; ours stands in only if it fails
    )
    # The last arguments, which the course's own signature lacks, with the values that it assumes.
    optional: Mapping[str, Any] = field(default_factory=dict)
    supplied: Mapping[str, str] = field(default_factory=dict)  # a given function that returns one
    placeholder: Callable[..., Any] | None = None  # the course's stub, if not zeros or its input
    # Kinds of input, in words that complete "It is wrong only when ...".
    situations: Mapping[str, Callable[[Case], bool]] = field(default_factory=dict)

    extra: bool = False  # beyond the course
    slow_imports: tuple[str, ...] = ()  # done before the clock starts
    quick: Callable[..., Any] | None = None  # gives the solution's results on the cases, sooner

    # The catalogue fills these in.
    exercise: Exercise = field(default=None, repr=False)  # type: ignore[assignment]
    title: str = ""  # the name or, if an earlier exercise has a task of that name, the id

    @property
    def id(self) -> str:
        return f"{self.exercise.name}/{self.name}"

    @cached_property
    def solution(self) -> Callable[..., Any]:
        function: Callable[..., Any] = getattr(import_module(self.exercise.package), self.name)
        return function

    @cached_property
    def cases(self) -> Sequence[Case]:
        return [{name: case[name] for name in self.takes} for case in self.make_cases()]

    def answer(self, function: Callable[..., Any], case: Case) -> dict[str, Array]:
        """What one of our own functions returns for a case, by output."""
        arguments = (SimpleNamespace(**v) if isinstance(v, dict) else v for v in case.values())
        with np.errstate(all="ignore"):
            returned = function(*arguments)
        values = returned if len(self.returns) > 1 else (returned,)
        return {
            name: kind.standard(np.asarray(value, dtype=float))
            for (name, kind), value in zip(self.returns.items(), values, strict=True)
        }

    def expected(self, case: Case) -> dict[str, Array]:
        """Our solution's answer, worked out once for equal cases."""
        key = pickle.dumps(case)
        if key not in self._expected:
            self._expected[key] = self.answer(self.quick or self.solution, case)
        return self._expected[key]

    def sizes(self, case: Case) -> dict[Size, int]:
        """How many examples, parameters and so on the case has."""
        found = {}
        for name, kind in self.takes.items():
            if any(kind.sizes):
                lengths = (case[name],) if kind.form == "count" else np.shape(case[name])
                found.update({s: n for s, n in zip(kind.sizes, lengths, strict=False) if s})
        return found

    def part_name(self, part: Part) -> str:
        return f"{self.title} ({part.label})" if part.label else self.title

    @cached_property
    def _expected(self) -> dict[bytes, dict[str, Array]]:
        return {}

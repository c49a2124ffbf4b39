"""One call of an answer, with its results in our contract, and whether they are right."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from mlclass.answers.conventions import Convention
from mlclass.answers.crash import Crash
from mlclass.answers.interface import Outcome, Value
from mlclass.course.kinds import Case
from mlclass.course.tasks import Pattern, Results, Task
from mlclass.course.wording import Wording
from mlclass.numerics.arrays import Array


@dataclass(frozen=True, eq=False)
class Call:
    task: Task
    case: Case
    convention: Convention
    outcome: Outcome
    style: Pattern | None = None  # an accepted way of answering to hold it against, if not ours

    @property
    def crash(self) -> Crash | None:
        return self.outcome.crash

    @cached_property
    def expected(self) -> dict[str, Array]:
        if self.style and self.style.gives:
            return self.task.answer(self.style.gives, self.case)
        return self.task.expected(self.case)

    @cached_property
    def returned(self) -> dict[str, Value]:
        """The outputs as the answer gave them; none at all if it gave another number of them."""
        values: Sequence[Any] = self.outcome.values
        kinds = self.task.returns
        all_numbers = len(kinds) > 1 and all(kind.form == "number" for kind in kinds.values())
        if all_numbers and len(values) == 1 and np.shape(values[0]) == (len(kinds),):
            values = list(map(np.array, values[0]))  # several numbers in one array
        return dict(zip(kinds, values, strict=True)) if len(values) == len(kinds) else {}

    @cached_property
    def results(self) -> Results:
        """The outputs that are numbers, in our contract, and the watched values."""
        outputs = {
            name: self.convention.read(self.task.returns[name], value, self.case)
            for name, value in self.returned.items()
            if isinstance(value, np.ndarray)
        }
        watched = self.outcome.watched
        return outputs | {f"tried {k}": np.ravel(watched.get(k, ())) for k in self.task.watched}

    def has_shape(self, output: str) -> bool:
        return output in self.results and self.results[output].shape == self.expected[output].shape

    def equals(self, output: str, wanted: Array) -> bool:
        return output in self.results and equal(self.task, self.results[output], wanted)

    def is_right(self, output: str) -> bool:
        if not self.task.rules:
            return self.equals(output, self.expected[output])
        return self._is_sound and not self.broken_rule

    @cached_property
    def broken_rule(self) -> Wording | None:
        """How it breaks the first of the task's rules that it does, if they can be applied."""
        rules = self.task.rules if self._is_sound else ()
        with np.errstate(all="ignore"):
            return next(filter(None, (rule(self.case, self.results) for rule in rules)), None)

    @cached_property
    def _is_sound(self) -> bool:
        return all(self.has_shape(o) and np.isfinite(self.results[o]).all() for o in self.expected)

    def follows(self, pattern: Pattern, output: str) -> bool:
        """Did this call answer as the pattern does? See also `all_follow`."""
        if pattern.output not in (None, output):
            return False
        if pattern.raises:
            return bool(self.crash and re.search(pattern.raises, str(self.crash)))
        try:
            if pattern.gives:
                return self.equals(output, self.task.answer(pattern.gives, self.case)[output])
            if not self.task.returns.keys() <= self.results.keys():
                return False
            with np.errstate(all="ignore"):
                return bool(pattern.fits(self.case, self.results)) if pattern.fits else True
        except (ValueError, TypeError, LookupError, ArithmeticError):  # it makes no sense here
            return False

    def same_results(self, other: "Call") -> bool:
        return all(
            name in other.results and self.equals(name, other.results[name])
            for name in self.task.returns
            if name in self.results
        )


def equal(task: Task, got: Array, wanted: Array) -> bool:
    if got.shape != wanted.shape:
        return False
    with np.errstate(all="ignore"):
        close = np.abs(got - wanted) <= task.tolerance * (1 + np.abs(wanted))
        if np.isfinite(wanted).all():  # as it nearly always is, and then this is far quicker
            return bool(close.all())
        return bool(np.allclose(got, wanted, task.tolerance, task.tolerance, equal_nan=True))


def all_follow(calls: Sequence[Call], pattern: Pattern, output: str) -> bool:
    if pattern.constant and (len(calls) < 2 or not all(map(calls[0].same_results, calls))):
        return False
    return bool(calls) and all(call.follows(pattern, output) for call in calls)

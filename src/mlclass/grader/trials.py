"""Run an answer on its cases, in the way that does it most justice."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from mlclass.answers.conventions import Convention
from mlclass.answers.interface import Answer, Run
from mlclass.course.kinds import Case
from mlclass.course.tasks import Part, Task
from mlclass.grader.calls import Call


@dataclass(frozen=True, eq=False)
class Trial:
    """One way of running an answer. Nothing runs until `calls` is asked for."""

    task: Task
    answer: Answer
    convention: Convention
    stand_ins: frozenset[str]
    known: Run | None = None  # what its cases gave, if they have been run already
    kept: dict[type, Any] = field(default_factory=dict, init=False)  # from one part to the next

    @cached_property
    def cases(self) -> Sequence[Case]:
        return self.convention.cases(self.task)

    @cached_property
    def calls(self) -> list[Call]:
        return self._as_calls(self.cases, self._run)

    @property
    def stood_in(self) -> Collection[str]:
        return self._run.stood_in

    @property
    def fatal(self) -> bool:
        return any(call.crash and call.crash.fatal for call in self.calls)

    @cached_property
    def merits(self) -> list[int]:
        return [_merit(call) for call in self.calls]

    @property
    def perfect(self) -> bool:
        return min(self.merits) == 2 * len(self.task.returns)

    def calls_of(self, part: Part) -> list[Call]:
        return [call for call in self.calls if part.on(call.case)]

    def rerun(self, cases: Sequence[Case]) -> list[Call]:
        """Call the answer in the same way, with other cases."""
        return self._as_calls(cases, self.answer.call(cases, self.convention, self.stand_ins))

    def varies(self) -> bool:
        """Does it give other results for the same arguments?"""
        first, second = self.rerun([self.cases[0]] * 2)
        return not (first.crash or second.crash or first.same_results(second))

    def under(self, conventions: Iterable[Convention]) -> list["Trial"]:
        """The same trial in each of these conventions that differs for this task."""
        distinct = dict.fromkeys(each.within(self.task) for each in conventions)
        return [replace(self, convention=each) for each in distinct if each != self.convention]

    def is_beaten_by(self, other: "Trial") -> bool:
        """A rival is first tried on one case where this trial falls short."""
        if self.perfect or self.fatal:
            return False
        worst = self.merits.index(min(self.merits))
        (sample,) = other.rerun([other.cases[worst]])
        return _merit(sample) > self.merits[worst] and sum(other.merits) > sum(self.merits)

    @cached_property
    def _run(self) -> Run:
        return self.known or self.answer.call(self.cases, self.convention, self.stand_ins)

    def _as_calls(self, cases: Sequence[Case], run: Run) -> list[Call]:
        pairs = zip(cases, run.outcomes, strict=True)
        return [Call(self.task, case, self.convention, outcome) for case, outcome in pairs]


def _merit(call: Call) -> int:
    """For each output, a point for its shape and one for being right."""
    return sum(call.has_shape(output) + call.is_right(output) for output in call.task.returns)

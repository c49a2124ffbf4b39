"""Try repairs on one answer, and keep count of the work. A unit of work is about a microsecond."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from mlclass.answers.edits import Repair
from mlclass.answers.interface import Outcome, Survey
from mlclass.course.kinds import Case
from mlclass.grader.calls import Call
from mlclass.grader.repairs.candidates import Priced, steps
from mlclass.grader.repairs.fresh import fresh_cases
from mlclass.grader.repairs.located import Located
from mlclass.grader.trials import Trial

PER_REQUEST, PER_OUTCOME, PER_EDIT = 6000, 80, 40


class Plan(NamedTuple):
    survey: Survey
    steps: Sequence[Priced]


class Workshop:
    """It remembers what came of each repair, since the parts of a task share their mistakes."""

    def __init__(self, trial: Trial) -> None:
        self.trial, self.spent = trial, 0
        self.settled: list[Located | None] = []  # a finding that holds for all the parts
        self._plans: dict[int, Plan] = {}
        self._calls: dict[tuple[Repair, int], Call] = {}

    def plan(self, case: Case) -> Plan:
        if id(case) not in self._plans:
            survey = self.trial.answer.survey(case, self.trial.convention, self.trial.stand_ins)
            self._plans[id(case)] = Plan(survey, steps(survey.edits))
            self.spent += PER_EDIT * len(survey.edits)
        return self._plans[id(case)]

    def calls(
        self, repairs: Sequence[Repair], cases: Sequence[Case], until: int
    ) -> dict[Repair, list[Call]]:
        """For as many of the repairs as can be tried before the work that is spent is `until`."""
        trial, known = self.trial, self._calls
        new = [each for each in repairs if any((each, id(case)) not in known for case in cases)]
        if new and self.spent < until:
            allowance = until - self.spent
            attempts = trial.answer.attempt(
                new, cases, trial.convention, trial.stand_ins, allowance
            )
            self.spent += PER_REQUEST
            for repair, (outcomes, work) in zip(new, attempts, strict=False):
                self.spent += work + PER_OUTCOME * len(cases)
                for case, outcome in zip(cases, outcomes, strict=True):
                    known[repair, id(case)] = Call(trial.task, case, trial.convention, outcome)
        found = {each: [known.get((each, id(case))) for case in cases] for each in repairs}
        return {each: [*filter(None, calls)] for each, calls in found.items() if all(calls)}

    @cached_property
    def fresh(self) -> list[Case]:
        return fresh_cases(self.trial.task, self.trial.cases)

    def can_judge(self, case: Case) -> bool:
        """A task's rules may hold for its own cases only."""
        task, convention = self.trial.task, self.trial.convention
        with suppress(ValueError):
            ours = task.expected(case)
            values = [convention.present(task.returns[name], ours[name], case) for name in ours]
            return all(map(Call(task, case, convention, Outcome(values=values)).is_right, ours))
        return False

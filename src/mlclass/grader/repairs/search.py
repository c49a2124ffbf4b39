"""The search itself: best first, over single edits and then pairs, within a budget of work."""

import heapq
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np

from mlclass.answers.edits import Repair
from mlclass.answers.interface import Outcome, Run, Survey
from mlclass.course.kinds import Case
from mlclass.course.tasks import Part
from mlclass.grader import marking
from mlclass.grader.calls import Call
from mlclass.grader.repairs.candidates import Priced, aimed, fits, steps
from mlclass.grader.repairs.fresh import fresh_cases
from mlclass.grader.repairs.located import Located, locate
from mlclass.grader.trials import Trial

# Work, in units of about a microsecond. The budget is for all the parts of one function.
BUDGET, BRIEF_BUDGET, TO_FINISH = 900_000, 300_000, 200_000
PER_REQUEST, PER_OUTCOME = 6000, 60
MARGIN = 0.95  # a repair that costs this much more than the best is no rival to it
MOST_STEPS = 3


def find_repair(trial: Trial, part: Part, *, briefly: bool) -> Located | None:
    """`briefly` is for a mistake that is known already, and only lacks its line."""
    if trial.fatal:
        return None
    workshop = _workshop(trial)
    search = _Search(workshop, part)
    repairs = search.run(min(workshop.share(part), BRIEF_BUDGET if briefly else BUDGET))
    return locate(search.survey.sources, repairs) if repairs else None


class _Workshop:
    """Tries repairs on one answer, and remembers what came of each for all of its parts."""

    def __init__(self, trial: Trial) -> None:
        self.trial, self.spent = trial, 0
        self._survey: tuple[Survey, list[Priced]] | None = None
        self._calls: dict[tuple[Repair, int], Call] = {}

    def share(self, part: Part) -> int:
        """What a part may spend. It leaves something if a later one fails in another output."""
        later = self.trial.task.parts[self.trial.task.parts.index(part) + 1 :]
        others = (each for each in later if each.outputs != part.outputs)
        alone = all(marking.passes(self.trial, each)[0] for each in others)
        left = max(BUDGET - self.spent, TO_FINISH)
        return left if alone else left * 2 // 3

    def survey(self, case: Case) -> tuple[Survey, list[Priced]]:
        if self._survey is None:
            trial = self.trial
            survey = trial.answer.survey(case, trial.convention, trial.stand_ins)
            self._survey = survey, steps(survey.edits)
        return self._survey

    @cached_property
    def fresh(self) -> list[Case]:
        """Those that the task's rules can judge."""
        task, found = self.trial.task, []
        for case in fresh_cases(task, self.trial.cases):
            with suppress(ValueError):
                ours = task.expected(case)
                shown = [
                    self.trial.convention.present(task.returns[n], ours[n], case) for n in ours
                ]
                call = Call(task, case, self.trial.convention, Outcome(values=shown))
                found += [case] * all(map(call.is_right, ours))
        return found

    def calls(
        self, repairs: Sequence[Repair], cases: Sequence[Case], until: int
    ) -> dict[Repair, list[Call]]:
        """For as many of the repairs as can be tried before the work that is spent is `until`."""
        trial, known = self.trial, self._calls
        new = [each for each in repairs if any((each, id(case)) not in known for case in cases)]
        if new and self.spent < until:
            how = trial.convention, trial.stand_ins, until - self.spent
            self.spent += PER_REQUEST
            attempts = trial.answer.attempt(new, cases, *how)
            for repair, (outcomes, work) in zip(new, attempts, strict=False):
                self.spent += work + PER_OUTCOME * len(cases)
                for case, outcome in zip(cases, outcomes, strict=True):
                    known[repair, id(case)] = Call(trial.task, case, trial.convention, outcome)
        found = {each: [known.get((each, id(case))) for case in cases] for each in repairs}
        return {each: [*filter(None, calls)] for each, calls in found.items() if all(calls)}


_workshop = lru_cache(maxsize=1)(_Workshop)


class _Lead(NamedTuple):
    """A start that further edits may complete: at first, the answer as it is."""

    repair: Repair
    call: Call  # one that still fails
    cost: float  # of the edits so far
    delay: float  # added to the cost of a further edit, to find its turn
    steps: int = 0


class _Candidate(NamedTuple):
    turn: float
    cost: float
    repair: Repair
    lead: _Lead


class _Search:
    def __init__(self, workshop: _Workshop, part: Part) -> None:
        self._shop, self._trial, self._part = workshop, workshop.trial, part
        self._task = workshop.trial.task
        self._outputs = marking.outputs_of(self._task, part)
        self._styles = [
            *self._task.also_right,
            *(self._task.allowed if self._trial.answer.foreign else ()),
        ]
        self._queue: list[tuple[float, int, _Candidate, Iterator[_Candidate]]] = []
        self._order, self._tried = count(), set[frozenset[object]]()
        self._found: list[_Candidate] = []
        self._failing = self._plainest_failure(self._trial.calls)
        first = self._failing or self._trial.calls[0]
        self.survey, self._steps = workshop.survey(first.case)
        self._follow(_Lead((), first, 0, 0))

    def run(self, budget: int) -> list[Repair]:
        """The likely repairs, the likeliest first."""
        end, size = self._shop.spent + budget, 40
        while self._shop.spent < end + TO_FINISH * bool(self._found) and (
            batch := self._next(size)
        ):
            self._try(batch, end + TO_FINISH * bool(self._found), end + TO_FINISH)
            size = min(2 * size, 200)
        ranked = sorted(self._found, key=lambda each: each.cost)
        likely = [each.repair for each in ranked if each.cost <= ranked[0].cost + MARGIN]
        return [self._trimmed(each) for each in likely[:1]] + likely[1:]

    def _follow(self, lead: _Lead) -> None:
        def candidates() -> Iterator[_Candidate]:
            call, names = lead.call, list(self._task.returns)
            wrong = [i for i, name in enumerate(names) if not self._accepts(call, name)]
            right = [i for i in range(len(names)) if i not in wrong]
            if call.crash or call.outcome.changed or not wrong:
                wrong, right = list(range(len(names))), []
            else:
                wrong = [i for i in wrong if names[i] in self._outputs]
            for cost, step in aimed(self._steps, wrong, right):
                repair = lead.repair + step
                if not (lead.repair or any(edit.reached for edit in step)):
                    continue
                if frozenset(repair) not in self._tried and (not lead.repair or fits(repair)):
                    self._tried.add(frozenset(repair))
                    yield _Candidate(lead.delay + cost, lead.cost + cost, repair, lead)

        # It waits in the queue unopened, since most leads never get their turn.
        marker = _Candidate(lead.delay + 1, 0, (), lead)
        heapq.heappush(self._queue, (marker.turn, next(self._order), marker, candidates()))

    def _next(self, size: int) -> list[_Candidate]:
        last = min((each.turn for each in self._found), default=np.inf) + MARGIN
        batch: list[_Candidate] = []
        while self._queue and len(batch) < size and self._queue[0][0] <= last:
            _, _, candidate, rest = heapq.heappop(self._queue)
            batch += [candidate] * bool(candidate.repair)
            if following := next(rest, None):
                heapq.heappush(self._queue, (following.turn, next(self._order), following, rest))
        return batch

    def _try(self, batch: list[_Candidate], until: int, at_most: int) -> None:
        """Each is tried on one case, then on all, and then on fresh ones."""
        survivors, cases = [], {id(each.lead.call.case): each.lead.call.case for each in batch}
        for case in cases.values():
            group = {each.repair: each for each in batch if each.lead.call.case is case}
            for repair, (call,) in self._shop.calls([*group], [case], until).items():
                if self._is_right(call):
                    survivors.append(group[repair])
                else:
                    self._lead_on(
                        group[repair], call, self._progress(group[repair].lead.call, call)
                    )

        passing, shop = {}, self._shop
        results = shop.calls([each.repair for each in survivors], self._trial.cases, at_most)
        for each in (each for each in survivors if each.repair in results):
            calls = results[each.repair]
            if self._passes(calls):
                whole = all(self._accepts(c, name) for c in calls for name in self._task.returns)
                dearer = 0 if whole else 0.5
                passing[each.repair] = each._replace(cost=each.cost + dearer)
            elif self._keeps(calls) and (failing := self._plainest_failure(calls)):
                self._lead_on(each, failing, 0.5)
        fresh = [case for case in shop.fresh if self._part.on(case)] if passing else []
        confirmed = shop.calls([*passing], fresh, at_most + TO_FINISH)
        self._found += [
            passing[r] for r, calls in confirmed.items() if all(map(self._is_right, calls))
        ]

    def _lead_on(self, candidate: _Candidate, call: Call, doubt: float | None) -> None:
        """The surer an edit's progress, the less its own cost delays what follows it."""
        lead = candidate.lead
        if doubt is not None and lead.steps < MOST_STEPS - (1 if doubt < 2 else 2):
            own = candidate.turn - lead.delay
            delay = lead.delay + doubt + own * min(0.25 + doubt / 4, 1)
            self._follow(_Lead(candidate.repair, call, candidate.cost + 1, delay, lead.steps + 1))

    def _progress(self, before: Call, after: Call) -> float | None:
        """How doubtful it is that an edit is one of several that are needed. None if it is not."""
        if after.crash:
            moved = before.crash and before.crash.file == after.crash.file
            if not (moved and before.crash and after.crash.line >= before.crash.line):
                return None
            if after.crash.line > before.crash.line:
                return 1.2
            return (
                1.8
                if after.crash.kind != before.crash.kind
                else 3
                if after.crash != before.crash
                else None
            )
        was, now = self._marks(before), self._marks(after)
        if (now[:, 0] > was[:, 0]).any() and (now[:, 0] >= was[:, 0]).all():
            return 0
        if before.outcome.changed and not after.outcome.changed:
            return 0.5 if (now >= was).all() else None
        if (now < was).any() and not before.crash:
            return None if (now[:, :2] < was[:, :2]).any() else 3.5
        if (now[:, 2] > was[:, 2]).any():
            return 0.8
        if before.crash or (now > was).any():
            return 1 if now[:, 1].all() else 2
        return None if after.same_results(before) else 3

    def _marks(self, call: Call) -> np.ndarray:
        """For each output: is it right, has it the right shape, and how many entries are right."""
        marks = np.zeros((len(self._task.returns), 3))
        for row, name in zip(marks, self._task.returns, strict=True):
            if call.has_shape(name):
                got, wanted = call.results[name], call.expected[name]
                with np.errstate(all="ignore"):
                    close = (np.abs(got - wanted) <= self._task.tolerance) & (wanted % 1 != 0)
                row[:] = self._accepts(call, name), True, np.count_nonzero(close)
        return marks

    def _accepts(self, call: Call, output: str) -> bool:
        return call.is_right(output) or any(call.follows(each, output) for each in self._styles)

    def _is_right(self, call: Call) -> bool:
        return not call.outcome.changed and all(self._accepts(call, o) for o in self._outputs)

    def _plainest_failure(self, calls: Sequence[Call]) -> Call | None:
        """A setting of 0 switches a term off, and a size of 1 hides mistakes."""

        def rank(call: Call) -> tuple[bool, int]:
            zeros = sum(isinstance(value, float) and value == 0 for value in call.case.values())
            return 1 in self._task.sizes(call.case).values(), -zeros

        failing = (c for c in calls if self._part.on(c.case) and not self._is_right(c))
        return min(failing, key=rank, default=None)

    def _keeps(self, calls: Sequence[Call]) -> bool:
        """Is all that was right still right?"""
        pairs = zip(self._trial.calls, calls, strict=True)
        return all(
            self._accepts(new, name)
            for old, new in pairs
            for name in self._task.returns
            if old.is_right(name)
        )

    def _passes(self, calls: Sequence[Call]) -> bool:
        repaired = replace(self._trial, known=Run([call.outcome for call in calls]))
        return marking.passes(repaired, self._part)[0] and self._keeps(calls)

    def _trimmed(self, repair: Repair) -> Repair:
        """Without the edits that it does not need."""
        if len(repair) < 2:
            return repair
        fewer = [tuple(other for other in repair if other is not edit) for edit in repair]
        results = self._shop.calls(fewer, self._trial.cases, self._shop.spent + TO_FINISH // 2)
        passing = (self._trimmed(each) for each, calls in results.items() if self._passes(calls))
        return next(passing, repair)

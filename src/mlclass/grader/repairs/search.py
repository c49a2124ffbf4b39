"""The search itself: best first, over single edits and then further ones, within a budget."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from mlclass.answers.edits import Fault, Repair
from mlclass.course.kinds import Case
from mlclass.course.tasks import Part
from mlclass.grader import marking
from mlclass.grader.repairs.candidates import FORMULAS, aimed, fits
from mlclass.grader.repairs.goal import Goal, Standing
from mlclass.grader.repairs.located import Located, lines_of, locate
from mlclass.grader.repairs.workshop import Workshop
from mlclass.grader.trials import Trial

BUDGET = 800_000  # of work, for all the parts of one function
BRIEF_BUDGET = 350_000  # for a mistake that is known already, and only lacks its line
TO_FINISH = 200_000  # more, to confirm a repair and to look for its rivals
SLOW = 250_000  # less, for a task that has taken some of the time already
MARGIN = 0.75  # a repair that costs this much more than the best is no rival to it
MOST_STEPS = 3
MOST_STARTS = 8
FRESH_CASES = 4


def find_repair(trial: Trial, part: Part, *, briefly: bool, effort: float = 1) -> Located | None:
    """`effort` is the share of the budget that may be spent."""
    if trial.fatal:
        return None
    shop: Workshop = trial.kept.setdefault(Workshop, Workshop(trial))
    parts = trial.task.parts
    if shop.settled:
        return shop.settled[0]
    whole = BUDGET - SLOW * bool(trial.task.quick)
    budget = max(effort * whole - shop.spent, effort * TO_FINISH)
    later = (each for each in parts[parts.index(part) + 1 :] if each.outputs != part.outputs)
    if not all(marking.passes(trial, each)[0] for each in later):
        budget = budget * 2 / 3
    budget = min(budget, effort * BRIEF_BUDGET) if briefly else budget
    return _Search(shop, part, int(budget)).run()


class _Lead(NamedTuple):
    """A start that a further edit may complete: at first, the answer as it is."""

    repair: Repair
    standing: Standing  # on a case that still fails
    cost: float = 0  # of the edits so far
    delay: float = 0  # added to the cost of a further edit, to find its turn
    steps: int = 0


class _Candidate(NamedTuple):
    turn: float
    cost: float
    repair: Repair
    lead: _Lead


class _Search:
    def __init__(self, shop: Workshop, part: Part, budget: int) -> None:
        self._shop, self._part, self._goal = shop, part, Goal(shop.trial, part)
        self._margin = MARGIN * (2 if shop.trial.task.random else 1)  # its rules are easier to pass
        self._end = shop.spent + budget
        self._queue: list[tuple[float, int, _Candidate, Iterator[_Candidate]]] = []
        self._order, self._tried = count(), set[frozenset[object]]()
        self._alike = Counter[object]()  # leads with the same results
        self._found: list[_Candidate] = []
        self._starts: list[_Candidate] = []  # single edits that make an output right
        calls = shop.trial.calls
        self._first = self._goal.failure(calls, plainest=True) or calls[0]
        self._plan = shop.plan((self._goal.failure(calls, plainest=False) or calls[0]).case)
        self._whole: set[Repair] = set()  # those that make the other parts right too
        self._follow(_Lead((), self._goal.standing(self._first)))

    def run(self) -> Located | None:
        size = 40
        while self._shop.spent < self._until() and (batch := self._next(size)):
            self._confirm(self._screen(batch))
            size = min(2 * size, 160)
        if self._found:
            return self._located(self._found)
        return self._partial()

    def _located(self, found: list[_Candidate]) -> Located | None:
        ranked = sorted(found, key=lambda each: each.cost)
        gaps = [each.cost - ranked[0].cost for each in ranked]
        best, *rivals = (
            e.repair for e, gap in zip(ranked, gaps, strict=True) if gap <= self._margin
        )
        located = locate(self._plan.survey.sources, [self._trimmed(best), *rivals])
        if best in self._whole:
            self._shop.settled = [located]
        return located

    def _partial(self) -> Located | None:
        """Failing a whole repair, one that makes one of the outputs right on every case."""
        shop, goal = self._shop, self._goal
        starts = {e.repair: e for e in sorted(self._starts, key=lambda e: e.cost)[:MOST_STARTS]}
        cases = [*shop.trial.cases, *self._fresh()] if starts else []
        results = shop.calls([*starts], cases, shop.spent + TO_FINISH)
        for output in goal.outputs:
            found = [starts[each] for each, calls in results.items() if goal.mends(calls, output)]
            if found and (located := self._located(found)):
                rest = f"With that put right {output} is right, but there is another mistake too."
                return located._replace(cause=f"{located.cause} {rest}", is_whole=False)
        return None

    def _fresh(self) -> list[Case]:
        task, cases = self._shop.trial.task, [*filter(self._part.on, self._shop.fresh)]
        most = FRESH_CASES // 2 if task.quick or task.rules else FRESH_CASES  # which are slow
        return [*filter(self._shop.can_judge, cases[:most])]

    def _until(self) -> int:
        return self._end + TO_FINISH * bool(self._found)

    def _follow(self, lead: _Lead) -> None:
        """It waits in the queue unopened, since most leads never get their turn."""
        marker = _Candidate(lead.delay + 1, 0, (), lead)
        heapq.heappush(self._queue, (marker.turn, next(self._order), marker, self._opened(lead)))

    def _opened(self, lead: _Lead) -> Iterator[_Candidate]:
        names, standing = list(self._shop.trial.task.returns), lead.standing
        right = {names.index(name) for name in standing.right}
        wrong = {names.index(name) for name in self._goal.outputs} - right
        if standing.call.crash or standing.call.outcome.changed or not wrong:
            wrong, right = set(range(len(names))), set()
        for turn, cost, step in aimed(self._plan.steps, wrong, right):
            repair = lead.repair + step
            is_sound = fits(repair) if lead.repair else any(edit.reached for edit in step)
            if is_sound and frozenset(repair) not in self._tried:
                yield _Candidate(lead.delay + turn, lead.cost + cost, repair, lead)

    def _next(self, size: int) -> list[_Candidate]:
        last = min((each.turn for each in self._found), default=math.inf) + self._margin
        batch: list[_Candidate] = []
        while self._queue and len(batch) < size and self._queue[0][0] <= last:
            _, _, candidate, rest = heapq.heappop(self._queue)
            if candidate.repair and not self._is_needless(candidate):
                self._tried.add(frozenset(candidate.repair))
                batch.append(candidate)
            if following := next(rest, None):
                heapq.heappush(self._queue, (following.turn, next(self._order), following, rest))
        return batch

    def _is_needless(self, candidate: _Candidate) -> bool:
        """Once a formula has worked, what is left to find is a small edit that says more."""
        formulas = (each for each in self._found if each.repair[-1].fault in FORMULAS)
        return any(candidate.cost > each.cost - self._margin + 0.1 for each in formulas) and (
            candidate.repair[-1].fault not in FORMULAS
        )

    def _screen(self, batch: list[_Candidate]) -> list[_Candidate]:
        """Those that are right on the one case that their lead fails."""
        survivors = []
        for case in {id(c := each.lead.standing.call.case): c for each in batch}.values():
            group = {each.repair: each for each in batch if each.lead.standing.call.case is case}
            for repair, (call,) in self._shop.calls([*group], [case], self._until()).items():
                candidate, standing = group[repair], self._goal.standing(call)
                if standing.right.issuperset(self._goal.outputs) and not call.outcome.changed:
                    survivors.append(candidate)
                elif (doubt := self._goal.doubt(candidate.lead.standing, standing)) is not None:
                    self._lead_on(candidate, standing, doubt)
        return survivors

    def _confirm(self, survivors: list[_Candidate]) -> None:
        """On all the cases, and then on fresh ones."""
        shop, goal, passing = self._shop, self._goal, {}
        results = shop.calls([e.repair for e in survivors], shop.trial.cases, self._end + TO_FINISH)
        for each in (each for each in survivors if each.repair in results):
            calls = results[each.repair]
            if not goal.passes(calls):
                if failing := goal.failure(calls, plainest=True):
                    was, now = shop.trial.calls[calls.index(failing)], goal.standing(failing)
                    gains = now.right > goal.standing(was).right
                    self._lead_on(
                        each, now, 0 if gains else 0.6 if goal.loses_nothing(calls) else 1
                    )
                continue
            turn, dearer = max(each.turn, each.lead.delay + each.cost - each.lead.cost), 0.0
            if goal.leaves_nothing(calls):
                self._whole.add(each.repair)
            else:
                if self._first.crash and not self._is_to_the_point(each.repair):
                    continue
                dearer = 1.5 if self._first.crash else 0.5
            passing[each.repair] = each._replace(turn=turn + dearer, cost=each.cost + dearer)
        if passing:
            results = shop.calls([*passing], self._fresh(), self._end + 2 * TO_FINISH)
            self._found += (passing[r] for r in results if all(map(goal.is_met_by, results[r])))

    def _is_to_the_point(self, repair: Repair) -> bool:
        """A crash in another part's code also goes if that code is cut out or skipped."""
        crash, names = self._first.crash, list(self._shop.trial.task.returns)
        assert crash is not None
        own = {names.index(name) for name in self._goal.outputs}
        return all(
            not own.isdisjoint(edit.feeds or ())
            or (
                edit.fault not in (Fault.EXTRA, Fault.NEEDLESS, Fault.SEQUENCE)
                and lines_of(edit, self._plan.survey.sources) == {(crash.file, crash.line)}
            )
            for edit in repair
        )

    def _lead_on(self, candidate: _Candidate, standing: Standing, doubt: float) -> None:
        """The surer an edit's progress, the less its own cost delays what follows it."""
        lead = candidate.lead
        result = id(standing.call.case), standing.totals, standing.call.crash
        if doubt == 0 and not (lead.repair or self._first.crash):
            self._starts.append(candidate)
        if lead.steps < MOST_STEPS - (1 if doubt < 2 else 2):
            own = min(candidate.turn - lead.delay, candidate.cost - lead.cost)
            delay = lead.delay + doubt + own * min(0.25 + doubt / 4, 1) + self._alike[result] / 2
            self._alike[result] += 1
            self._follow(
                _Lead(candidate.repair, standing, candidate.cost + 1, delay, lead.steps + 1)
            )

    def _trimmed(self, repair: Repair) -> Repair:
        """Without the edits that it does not need."""
        shop = self._shop
        fewer = [tuple(e for e in repair if e is not gone) for gone in repair if len(repair) > 1]
        results = shop.calls(fewer, shop.trial.cases, shop.spent + TO_FINISH // 2)
        passing = (self._trimmed(each) for each in results if self._goal.passes(results[each]))
        return next(passing, repair)

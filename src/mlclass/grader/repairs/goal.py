"""What a repair must achieve for one part, and whether an edit has brought that nearer."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mlclass.answers.crash import Crash
from mlclass.answers.interface import Run
from mlclass.course.kinds import STEPS
from mlclass.course.tasks import Part
from mlclass.grader import marking
from mlclass.grader.calls import Call
from mlclass.grader.trials import Trial
from mlclass.numerics.arrays import Array


class Standing(NamedTuple):
    """How near a call is to being right."""

    call: Call
    right: frozenset[str] = frozenset()  # outputs
    shaped: frozenset[str] = frozenset()
    entries: int = 0  # that are right, and are not whole numbers
    totals: tuple[str, ...] = ()  # tell one wrong result from another


class Goal:
    def __init__(self, trial: Trial, part: Part) -> None:
        self._trial, self._task, self._part = trial, trial.task, part
        self.outputs = marking.outputs_of(trial.task, part)
        self._styles = [
            *trial.task.also_right,
            *(trial.task.allowed if trial.answer.foreign else ()),
        ]
        self._known: dict[int, set[str]] = {}

    def is_met_by(self, call: Call) -> bool:
        return not call.outcome.changed and all(self._accepts(call, o) for o in self.outputs)

    def passes(self, calls: Sequence[Call]) -> bool:
        """Given a call for each of the trial's cases."""
        repaired = replace(self._trial, known=Run([call.outcome for call in calls]))
        return self.loses_nothing(calls) and marking.passes(repaired, self._part)[0]

    def loses_nothing(self, calls: Sequence[Call]) -> bool:
        pairs = zip(self._trial.calls, calls, strict=True)
        return all(
            self._accepts(b, o) for a, b in pairs for o in self._task.returns if a.is_right(o)
        )

    def mends(self, calls: Sequence[Call], output: str) -> bool:
        """Is an output that was wrong right on all of these calls: the trial's, and then others?"""
        own = calls[: len(self._trial.calls)]
        was_right = all(self._accepts(call, output) for call in self._trial.calls)
        return (
            not was_right
            and self.loses_nothing(own)
            and all(self._accepts(c, output) for c in calls)
        )

    def leaves_nothing(self, calls: Sequence[Call]) -> bool:
        """Are the other parts right too, as far as they are written?"""
        return all(
            call.returned and (call.returned[name] is None or self._accepts(call, name))
            for call in calls
            for name in self._task.returns
        )

    def failure(self, calls: Sequence[Call], *, plainest: bool) -> Call | None:
        """The plainest has its settings at 0, which switches terms off. A size of 1 hides
        mistakes, and many steps take long."""

        def rank(call: Call) -> tuple[bool, int, int]:
            zeros = sum(isinstance(value, float) and value == 0 for value in call.case.values())
            sizes = self._task.sizes(call.case)
            return 1 in sizes.values(), -zeros if plainest else zeros, sizes.get(STEPS, 0)

        failing = (c for c in calls if self._part.on(c.case) and not self.is_met_by(c))
        return min(failing, key=rank, default=None)

    def standing(self, call: Call) -> Standing:
        if not call.returned:
            return Standing(call)
        shaped = [name for name in self._task.returns if call.has_shape(name)]
        entries = 0
        with np.errstate(all="ignore"):
            for got, wanted in ((call.results[name], call.expected[name]) for name in shaped):
                if wanted.size > 1:
                    close = np.abs(got - wanted) <= self._task.tolerance
                    entries += int(np.count_nonzero(close & (wanted % 1 != 0)))
            totals = tuple(_total(o, call.results[o]) for o in self.outputs if o in call.results)
        right = (name for name in shaped if self._accepts(call, name))
        return Standing(call, frozenset(right), frozenset(shaped), entries, totals)

    def doubt(self, before: Standing, after: Standing) -> float | None:
        """How doubtful it is that an edit is one of several that are needed. None if it is not."""
        if after.call.crash:
            return _further(before.call.crash, after.call.crash)
        if not (after.right >= before.right and after.shaped >= before.shaped):
            return None
        if after.right > before.right or len(after.call.outcome.changed) < len(
            before.call.outcome.changed
        ):
            return 0
        known = self._known_mistakes(after.call)
        if known & {*after.totals} and after.totals != before.totals:
            if not any((after.call.expected[name] % 1).any() for name in self.outputs):
                return 1  # whole numbers may agree by chance
            if not known & {*before.totals}:
                return 0.3
        if after.entries > before.entries:
            return 0.8
        if after.shaped > before.shaped:
            return 1 if after.shaped.issuperset(self.outputs) else 2
        if before.call.crash:
            return 2.5
        return 3 if after.totals != before.totals and after.entries == before.entries else None

    def _accepts(self, call: Call, output: str) -> bool:
        return call.is_right(output) or any(call.follows(each, output) for each in self._styles)

    def _known_mistakes(self, call: Call) -> set[str]:
        """The totals that they give. An edit that leaves just such a mistake has mended another."""
        if id(call.case) not in self._known:
            totals = self._known[id(call.case)] = set()
            for mistake in self._task.mistakes:
                outputs = [name for name in self.outputs if mistake.output in (None, name)]
                if mistake.gives and outputs:
                    with suppress(ValueError, TypeError, LookupError), np.errstate(all="ignore"):
                        given = self._task.answer(mistake.gives, call.case)
                        totals |= {_total(o, given[o]) for o in outputs if given[o].any()}
            totals -= {_total(name, value) for name, value in call.expected.items()}
        return self._known[id(call.case)]


def _total(output: str, value: Array) -> str:
    return f"{output} {value.shape} {value.ravel() @ np.sqrt(np.arange(value.size) + 1):.6g}"


def _further(before: Crash | None, after: Crash) -> float | None:
    """The doubt of an edit after which it still crashes."""
    if before is None or before.file != after.file or after.line < before.line:
        return None
    if after.line > before.line:
        return 1.2
    return 1.8 if after.kind != before.kind else 3 if after.message != before.message else None

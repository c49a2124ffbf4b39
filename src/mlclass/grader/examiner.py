"""Grade tasks one after another, so that each mistake counts once, where it was made."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from mlclass.answers.conventions import Convention
from mlclass.answers.crash import SIGNATURE, UNWRITTEN, Crash
from mlclass.answers.interface import Answer, Missing
from mlclass.course.catalogue import tasks_of
from mlclass.course.stubs import given_names
from mlclass.course.tasks import Part, Task
from mlclass.course.wording import spoken
from mlclass.grader import marking
from mlclass.grader.diagnosis import diagnose, unexplained
from mlclass.grader.evidence import with_evidence
from mlclass.grader.trials import Trial
from mlclass.grader.verdicts import Verdict, without_repeats


class Examiner:
    """Grades one person. `find` gives their answer to a task; paths are shown from `base`."""

    def __init__(
        self,
        find: Callable[[Task], Answer | Missing],
        base: Path | None = None,
        *,
        reveal: bool = False,
    ) -> None:
        self._find, self._base, self._reveal = find, base, reveal
        self._trials: dict[Task, Trial | Missing] = {}
        self._proven: Counter[Convention] = Counter()  # those that an answer has needed

    def grade(self, task: Task) -> list[Verdict]:
        trial = self._trial(task)
        verdicts: list[Verdict] = []
        for part in task.parts:
            if isinstance(trial, Trial):
                verdicts.append(self._verdict(trial, part, verdicts))
            elif trial.gradable:
                verdicts.append(Verdict(task, part, "not started", notes=(trial.reason,)))
            else:
                verdicts.append(Verdict(task, part, "failed", trial.reason, gradable=False))
        return without_repeats(verdicts)

    def _trial(self, task: Task) -> Trial | Missing:
        if task not in self._trials:
            answer = self._find(task)
            self._trials[task] = answer if isinstance(answer, Missing) else self._best(task, answer)
        return self._trials[task]

    def _best(self, task: Task, answer: Answer) -> Trial:
        """Our helpers stand in for the answer's own, so that only its own code counts.

        Code that is written for the ways of its own helpers gets a second trial, with them.
        """
        helpers = {*task.uses, *given_names(task.exercise)}
        if task.widens and self._passes(task, task.widens):
            helpers.remove(task.widens)
        conventions = sorted(answer.conventions, key=lambda each: -self._proven[each])
        first = Trial(task, answer, conventions[0].within(task), frozenset(helpers))
        if task.optional and all(c.crash and c.crash.kind == SIGNATURE for c in first.calls):
            conventions = [replace(each, short=True) for each in conventions]
            first = replace(first, convention=conventions[0].within(task))

        best = _fairest(first, first.under(conventions))
        if best.stood_in and not (_is_right(best) or best.fatal):
            failing = {name for name in task.uses if not self._passes(task, name)}
            crashes = any(call.crash for call in best.calls)
            watching = () if crashes else (helper for helper, _ in task.watched.values())
            own = replace(best, stand_ins=frozenset({*failing, *watching}))
            best = _fairest(best, [own, *own.under(conventions)])
            if failing & {*best.stood_in} and any(call.crash for call in best.calls):
                best = _unless_only_wrong(best, replace(best, stand_ins=frozenset()))
        if best is not first and _is_right(best):
            self._proven.update(c for c in conventions if c.within(task) == best.convention)
        return best

    def _helper(self, task: Task, name: str) -> Trial | Missing:
        return self._trial(next(each for each in tasks_of(task.exercise) if each.name == name))

    def _passes(self, task: Task, helper: str) -> bool:
        trial = self._helper(task, helper)
        return isinstance(trial, Trial) and all(
            marking.passes(trial, p)[0] for p in trial.task.parts
        )

    def _verdict(self, trial: Trial, part: Part, earlier: list[Verdict]) -> Verdict:
        task, answer = trial.task, trial.answer
        verdict = Verdict(task, part, "not started", trial=trial)
        crashes = (call.crash for call in trial.calls_of(part) if call.crash)
        if unwritten := next((crash for crash in crashes if crash.kind == UNWRITTEN), None):
            return replace(verdict, notes=() if answer.untouched() else self._pointer(unwritten))
        if marking.is_left_out(trial, part):
            return verdict

        notes = [
            f"Checked with a working {name} in place of yours, which does not pass yet."
            for name in task.uses
            if name in trial.stood_in
            and isinstance(self._helper(task, name), Trial)
            and not self._passes(task, name)
        ]
        passed, note = marking.passes(trial, part)
        if passed:
            notes += filter(None, [spoken(note, answer.language)])
            return replace(verdict, status="passed", notes=tuple(notes))

        if answer.foreign and marking.is_placeholder(trial, part):
            untouched = answer.untouched()
            if untouched:
                return verdict
            # Code that leaves the very first output as it was is a slip, not a stage still to come.
            if untouched is None or earlier:
                note = (
                    "It returns the stub's placeholder. If you have written code, store its result."
                )
                return replace(verdict, notes=(note,))

        verdict = replace(verdict, status="failed")
        for stage in earlier:
            if part.outputs and stage.part.outputs == part.outputs and stage.status == "failed":
                return replace(verdict, notes=(f"It builds on {stage.name}, which comes first.",))
        try:
            finding = diagnose(trial, part, reveal=self._reveal)
        except Exception:  # a fault in the diagnosis costs no points, here or in other parts
            finding = unexplained(trial, part)
        verdict = with_evidence(verdict, finding, self._base)
        return replace(verdict, notes=(*verdict.notes, *notes))

    def _pointer(self, crash: Crash) -> tuple[str, ...]:
        """Nothing needs saying about an untouched stub; but code that still raises needs this."""
        if not crash.code:
            return ()
        place = crash.quote(self._base)[0].removesuffix(":")
        return (f"It still reaches `{crash.code.partition('(')[0]}`, at {place}.",)


def _is_right(trial: Trial) -> bool:
    return all(marking.has_right_results(trial, part)[0] for part in trial.task.parts)


def _fairest(best: Trial, rivals: Iterable[Trial]) -> Trial:
    """A rival wins by more right parts or better shapes. A right number more is mere luck."""

    def standing(trial: Trial) -> tuple[int, int]:
        parts = sum(marking.has_right_results(trial, part)[0] for part in trial.task.parts)
        return parts, sum(c.has_shape(name) for c in trial.calls for name in trial.task.returns)

    for rival in rivals:
        if best.fatal or _is_right(best):
            break
        # An accepted variant does not show in one call, by which a rival is otherwise screened.
        has_variants = best.answer.foreign and (best.task.also_right or best.task.allowed)
        if (has_variants or best.is_beaten_by(rival)) and standing(rival) > standing(best):
            best = rival
    return best


def _unless_only_wrong(crashing: Trial, with_own: Trial) -> Trial:
    """A stand-in has broken its caller. Take the trial with the answer's own, failing helpers if it
    shows the caller to be right or incomplete; its wrong numbers may be the helpers' fault."""
    incomplete = not any(call.returned or call.crash for call in with_own.calls)
    return with_own if _is_right(with_own) or incomplete else crashing

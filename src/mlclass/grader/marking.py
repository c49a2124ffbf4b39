"""Decide whether a part passes. Why it does not is for `diagnosis`, which changes no mark."""

from collections.abc import Sequence

import numpy as np

from mlclass.course.tasks import Part, Pattern, Task
from mlclass.course.wording import Wording
from mlclass.grader.calls import Call, all_follow, equal
from mlclass.grader.trials import Trial


def outputs_of(task: Task, part: Part) -> Sequence[str]:
    return part.outputs or tuple(task.returns)


def passes(trial: Trial, part: Part) -> tuple[bool, Wording]:
    """Whether it does, and the note that goes with an accepted variant."""
    calls = trial.calls_of(part)
    if any(call.outcome.changed for call in calls):
        return False, ""
    return has_right_results(trial, part)


def has_right_results(trial: Trial, part: Part) -> tuple[bool, Wording]:
    task, calls, outputs = trial.task, trial.calls_of(part), outputs_of(trial.task, part)

    def is_right(call: Call) -> bool:
        return all(map(call.is_right, outputs))

    def accepts(variant: Pattern) -> bool:
        if variant.raises:  # an error that is forgiven, where it is right otherwise
            forgiven = all(is_right(call) or call.follows(variant, outputs[0]) for call in calls)
            return forgiven and any(map(is_right, calls))
        fits = all(all_follow(calls, variant, output) for output in outputs)
        return fits and (not variant.random or trial.varies())

    if all(map(is_right, calls)):
        return repeated_draw(trial) is None, ""
    variants = [*task.also_right, *(task.allowed if trial.answer.foreign else ())]
    variant = next(filter(accepts, variants), None)
    return (True, variant.text) if variant else (False, "")


def repeated_draw(trial: Trial) -> Call | None:
    """A call of a random task that gave what another did, though it had another seed."""
    task = trial.task
    if not task.random or trial.convention.short:
        return None
    fixed = task.takes.keys() - task.optional.keys()
    for i, call in enumerate(trial.calls):
        for earlier in trial.calls[:i]:
            alike = all(np.array_equal(call.case[name], earlier.case[name]) for name in fixed)
            if alike and call.same_results(earlier):
                return call
    return None


def is_left_out(trial: Trial, part: Part) -> bool:
    """Is this part's output missing from results that are otherwise there?"""
    calls = trial.calls_of(part)
    return bool(part.outputs) and all(
        call.returned and call.returned[part.outputs[0]] is None for call in calls
    )


def is_placeholder(trial: Trial, part: Part) -> bool:
    """Does it return what the course's stub does: zeros, nothing, or an argument as it came?"""
    task, calls = trial.task, [call for call in trial.calls_of(part) if not call.crash]
    if not calls:
        return False

    def blank(call: Call, output: str) -> bool:
        value = call.returned.get(output)
        if not isinstance(value, np.ndarray):
            return False
        arguments = (each for each in call.case.values() if isinstance(each, np.ndarray))
        same = (np.array_equal(call.results[output], each) for each in arguments)
        return not value.any() or any(same)

    def is_given(output: str) -> bool:  # the same for every case, and so in the stub already
        first = calls[0].expected[output]
        return len(calls) > 1 and all(equal(task, c.expected[output], first) for c in calls)

    outputs = [output for output in outputs_of(task, part) if not is_given(output)]
    if task.placeholder and all(
        all_follow(calls, Pattern("", task.placeholder), o) for o in outputs
    ):
        return True
    return all(blank(call, output) for call in calls for output in outputs)

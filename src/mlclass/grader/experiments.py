"""Test a guess about a wrong function by calling it again in another way."""

from dataclasses import replace
from itertools import permutations

import numpy as np

from mlclass.course.kinds import STEPS
from mlclass.course.tasks import Part
from mlclass.grader import marking
from mlclass.grader.calls import Call, equal
from mlclass.grader.trials import Trial


def other_convention(trial: Trial, part: Part) -> str | None:
    """Would it be right if values were passed as another edition of the course passes them?"""
    task, ours, remedy = trial.task, trial.convention, trial.answer.remedy
    others = [
        replace(ours, data_columns=True),
        replace(ours, weight_columns=True),
        replace(ours, data_columns=True, weight_columns=True),
        replace(ours, first=1 - ours.first),
        replace(ours, short=True),
    ]
    for other in trial.under(others):
        if not (trial.is_beaten_by(other) and marking.has_right_results(other, part)[0]):
            continue
        theirs = other.convention
        if theirs.first != ours.first:
            return (
                f"It would be right if labels and indices ran from {theirs.first}, but here they "
                f"run from {ours.first}."
            )
        if theirs.short != ours.short:
            names = " and ".join(task.optional)
            return (
                f"It is right only when it is called without {names}. Its parameters must be "
                f"({', '.join(task.takes)}), and it must use them all."
            )
        columns = [name for name, kind in task.takes.items() if theirs.is_column(kind)]
        words = "were a column, but it is" if len(columns) == 1 else "were columns, but they are"
        return (
            f"It would be right if {' and '.join(columns)} {words} flat here. {remedy('columns')}"
        )
    return None


def other_order(trial: Trial, call: Call) -> str | None:
    """Does the function give the right answer if its first arguments are shuffled?"""
    names = list(call.case)
    orders = [[*order, *names[3:]] for order in permutations(names[:3])][1:]
    if not orders:
        return None
    retries = trial.rerun([{name: call.case[name] for name in order} for order in orders])
    for order, retry in zip(orders, retries, strict=True):
        if all(retry.equals(name, wanted) for name, wanted in call.expected.items()):
            return (
                f"It takes its arguments in the order ({', '.join(order)}), but it is called as "
                f"{trial.task.name}({', '.join(names)})."
            )
    return None


def ignored_argument(trial: Trial, calls: list[Call], output: str) -> str | None:
    """Is there an argument that should change the output, and does not? On one call it may
    cancel out by chance."""
    ignored: list[str] = list(trial.task.takes)
    for call in calls[:3]:
        found = _ignored(trial, call, output)
        if not (ignored := [name for name in ignored if name in found]):
            return None
    return f"Changing {' or '.join(ignored)} makes no difference to {output}, but it should."


def _ignored(trial: Trial, call: Call, output: str) -> list[str]:
    task, got = trial.task, call.results[output]
    if not np.isfinite(got).all() or not (got % 1).any():
        return []  # whole numbers, such as classes, can stay the same by chance
    changed = {
        name: call.case | {name: value + 1 if kind.form == "count" else value * 0.9}
        for name, value in call.case.items()
        if (kind := task.takes[name]).form not in ("text", "words", "record")
        and not kind.index
        and (kind.form != "count" or kind.sizes == (STEPS,))  # other counts describe the arrays
        and not (call.convention.short and name in task.optional)
    }

    def should_matter(retry: Call) -> bool:
        try:
            return not equal(task, retry.expected[output], task.expected(call.case)[output])
        except ValueError:  # a size or a label that makes no sense with the rest
            return False

    retries = trial.rerun([*changed.values()]) if changed else []
    return [
        name
        for name, retry in zip(changed, retries, strict=True)
        if retry.equals(output, got) and should_matter(retry)
    ]


def right_term(trial: Trial, calls: list[Call], output: str) -> str | None:
    """Is the term that a setting switches on right, though the rest is not?"""
    for name in (name for name, kind in trial.task.takes.items() if kind.form == "number"):
        off = [call for call in trial.calls if call.case[name] == 0]
        on = [call for call in calls if call.case[name] != 0]
        if not (off and on) or trial.task.rules:
            continue
        pairs = zip(on, trial.rerun([call.case | {name: 0.0} for call in on]), strict=True)
        if all(
            a.has_shape(output)
            and b.has_shape(output)
            and not b.is_right(output)
            and a.equals(output, b.results[output] + a.expected[output] - b.expected[output])
            for a, b in pairs
        ):
            return f"The term of {output} that has {name} in it is right, and the rest is not."
    return None


def first_step(trial: Trial, call: Call, output: str) -> str | None:
    """Is something that repeats a step right when it takes just one?"""
    for name, kind in trial.task.takes.items():
        if kind.form == "count" and kind.sizes == (STEPS,):
            (retry,) = trial.rerun([call.case | {name: 1}])
            if retry.is_right(output):
                return "The first step is right, and later ones are not."
    return None


def own_slope(trial: Trial, call: Call, output: str) -> str | None:
    """Compare the answer's gradient with central differences of its own cost."""
    slope, step = trial.task.returns[output].slope, 1e-5
    if slope is None or not call.has_shape(output):
        return None
    cost, argument = slope
    start = call.case[argument]
    nudges = [sign * step * unit for unit in np.eye(len(start)) for sign in (1, -1)]
    retries = trial.rerun([call.case | {argument: start + nudge} for nudge in nudges])
    if not all(cost in retry.results and retry.results[cost].ndim == 0 for retry in retries):
        return None
    up, down = np.reshape([retry.results[cost] for retry in retries], (-1, 2)).T
    if not np.isfinite([up, down]).all():
        return None
    if np.allclose(call.results[output], (up - down) / (2 * step), rtol=1e-4, atol=1e-6):
        return "The gradient does match your own cost, so put the cost right first."
    return (
        f"The gradient is not the slope of your own cost: nudging {argument} changes {cost} at "
        "other rates."
    )

"""Test a guess about a wrong function by calling it again with other arguments."""

from collections.abc import Callable, Sequence
from itertools import permutations
from typing import Any

import numpy as np

from mlclass.course.tasks import Case, Task
from mlclass.grader.attempts import Call, equal

# Calls the student's function with each case. It returns no calls at all if that went badly.
Rerun = Callable[[Sequence[Case]], list[Call]]


def other_order(task: Task, call: Call, rerun: Rerun) -> str | None:
    """Does the function give the right answer if its first arguments are shuffled?"""
    names = list(call.case)
    if task.call or len(names) < 2:
        return None
    orders = [[*order, *names[3:]] for order in permutations(names[:3])][1:]
    retries = rerun([{name: call.case[name] for name in order} for order in orders])
    for order, retry in zip(orders, retries, strict=False):
        if all(equal(task, retry.value(name), call.expected[name]) for name in task.outputs):
            return (
                f"It takes its arguments in the order ({', '.join(order)}), but it is called as "
                f"{task.name}({', '.join(names)})."
            )
    return None


def ignored_argument(task: Task, call: Call, output: str, rerun: Rerun) -> str | None:
    """Is there an argument that should change the output, and does not?"""
    got = call.numbers(output)
    if task.call or got is None or not np.isfinite(got).all() or not (got % 1).any():
        return None  # whole numbers, such as classes, can stay the same by chance
    changed = {
        name: call.case | {name: value + 1 if isinstance(value, int) else value * 0.9}
        for name, value in call.case.items()
    }
    ignored = [
        name
        for (name, case), retry in zip(changed.items(), rerun([*changed.values()]), strict=False)
        if equal(task, retry.value(output), got)
        and not equal(task, task.answer(task.solution, case)[output], call.expected[output])
    ]
    if not ignored:
        return None
    return (
        f"Changing {' or '.join(ignored)} makes no difference to {output}, but it should. Is a "
        "fixed value, or another variable, used in its place?"
    )


def first_step(task: Task, call: Call, output: str, rerun: Rerun) -> str | None:
    """Is a descent right when it takes just one step?"""
    if "num_iters" not in call.case or output != "theta":
        return None
    case = call.case | {"num_iters": 1}
    wanted = task.answer(task.solution, case)[output]
    if any(equal(task, retry.value(output), wanted) for retry in rerun([case])):
        return (
            "The first step is right and later ones are not, so something is not worked out "
            "afresh in each round: errors from before the loop, or a total that is never reset."
        )
    return None


def own_slope(call: Call, output: str, rerun: Rerun) -> str | None:
    """Compare the student's gradient with central differences of the student's own cost."""
    if output != "grad":
        return None
    theta, gradient, step = call.case["theta"], call.numbers("grad"), 1e-5
    if gradient is None or gradient.size != theta.size:
        return None
    nudges = [sign * step * unit for unit in np.eye(len(theta)) for sign in (1, -1)]
    costs: list[Any] = [
        retry.numbers("J") for retry in rerun([call.case | {"theta": theta + n} for n in nudges])
    ]
    if len(costs) != len(nudges) or any(cost is None or cost.size != 1 for cost in costs):
        return None
    up, down = np.reshape(costs, (-1, 2)).T
    if not np.isfinite([up, down]).all():
        return None
    if np.allclose(gradient.ravel(), (up - down) / (2 * step), rtol=1e-4, atol=1e-6):
        return "The gradient does match your own cost, so the same slip is in both."
    return "The gradient is not the slope of your own cost: nudging theta changes J at other rates."

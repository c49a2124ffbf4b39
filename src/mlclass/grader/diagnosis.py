"""Decide whether one part is right and, if it is not, find the likeliest cause."""

import re
from collections.abc import Callable, Sequence
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from mlclass.grader.advice import advise
from mlclass.grader.attempts import Call, equal, follows, is_right
from mlclass.grader.probes import probe_conditions, probe_output
from mlclass.grader.tasks import Case, Task

# Calls the student's function again, to test a guess. It returns no calls if that went badly.
Rerun = Callable[[Sequence[Case]], list[Call]]


class Finding(NamedTuple):
    """`cause` is a known mistake, a general description, or None if no evidence points anywhere."""

    cause: str | None
    call: Call
    output: str | None = None  # the wrong one, if the call got as far as returning it
    remarks: tuple[str, ...] = ()


def judge(
    task: Task, outputs: Sequence[str], calls: list[Call], rerun: Rerun
) -> tuple[Finding | None, str]:
    """Return what is wrong with these outputs, if anything, and a note on an accepted variant."""
    changed = _changed_arguments(calls)
    for pattern in task.also_right:
        accepted = all(follows(task, calls, output, pattern) for output in outputs)
        if accepted and not changed:
            return None, pattern.text
        if accepted:
            return changed, ""

    right = [all(is_right(task, call, output) for output in outputs) for call in calls]
    if all(right):
        return changed, ""
    finding = _diagnose(task, outputs, calls, right, rerun)
    if changed and changed.cause:
        finding = finding._replace(remarks=(*finding.remarks, changed.cause))
    return finding, ""


def _diagnose(
    task: Task, outputs: Sequence[str], calls: list[Call], right: list[bool], rerun: Rerun
) -> Finding:
    returned = [call for call in calls if not call.crash]
    for call in returned:
        if cause := _malformed(task, outputs, call):
            return Finding(cause, call)

    wrong = ((c, o) for o in outputs for c in returned if not is_right(task, c, o))
    call, output = next(wrong, (calls[right.index(False)], None))
    if output:
        for mistake in task.mistakes:
            if follows(task, returned, output, mistake):
                return Finding(mistake.text, call, output)

    condition = probe_conditions(calls, right)
    if crashed := next((call for call in calls if call.crash), None):
        cause = _other_order(task, crashed, rerun) or _explain_crash(task, crashed)
        return Finding(condition or cause, crashed, None, (cause,) if condition and cause else ())

    assert output is not None
    clues = [condition, probe_output(task, returned, output)]
    if output == "grad":
        clues.append(_against_own_cost(call, rerun))
    found = [clue for clue in clues if clue]
    return Finding(found[0] if found else None, call, output, tuple(found[1:]))


def _changed_arguments(calls: list[Call]) -> Finding | None:
    for call in calls:
        if call.changed:
            names = [list(call.case)[i] for i in call.changed]
            name = "model" if "C" in call.case else " and ".join(names)
            return Finding(
                f"It changes the caller's {name}, so a second call would start from other values. "
                "`a = b` makes no copy, and `a -= ...` and `a[0] = ...` work in place: build a new "
                "array, or take a .copy() first.",
                call,
            )
    return None


def _malformed(task: Task, outputs: Sequence[str], call: Call) -> str | None:
    """Whatever keeps the result from being read as numbers at all."""
    if len(call.values) == 1 and call.values[0] is None:
        if call.printed:
            return (
                "It prints but returns nothing. Printing only shows a value; return hands it back."
            )
        return "It returns nothing (None). End the function with a return statement."
    if len(call.values) != len(task.outputs):
        return (
            f"It must return {len(task.outputs)} results, {', '.join(task.outputs)}, but returns "
            f"{len(call.values)}. Use None for one that you have not written yet."
        )
    for output in outputs:
        value = call.value(output)
        if value is None or isinstance(value, str):
            found = f"{output} should hold numbers, but is {value}."
            return _known_error(task, found) or found
    return None


def _known_error(task: Task, message: str) -> str | None:
    known = (m.text for m in task.mistakes if m.raises and re.search(m.raises, message))
    return next(known, None)


def _explain_crash(task: Task, call: Call) -> str | None:
    assert call.crash is not None
    return _known_error(task, str(call.crash)) or advise(call.crash)


def _other_order(task: Task, call: Call, rerun: Rerun) -> str | None:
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


def _against_own_cost(call: Call, rerun: Rerun) -> str | None:
    """Compare the student's gradient with central differences of the student's own cost."""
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
    slope = (up - down) / (2 * step)
    if np.allclose(gradient.ravel(), slope, rtol=1e-4, atol=1e-6):
        return "The gradient does match your own cost, so the same slip is in both."
    return "The gradient is not the slope of your own cost: nudging theta changes J at other rates."

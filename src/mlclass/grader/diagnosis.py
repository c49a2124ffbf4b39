"""Decide whether one part is right and, if it is not, find the likeliest cause."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from mlclass.course.tasks import Task
from mlclass.grader import experiments
from mlclass.grader.advice import advise
from mlclass.grader.attempts import Call, follows, is_right
from mlclass.grader.experiments import Rerun
from mlclass.grader.probes import probe_conditions, probe_output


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
    if all(is_right(task, call, output) for call in calls for output in outputs):
        return changed, ""
    for variant in task.also_right:
        fitting = [output for output in outputs if follows(task, calls, output, variant)]
        if len(fitting) == len(outputs):
            return changed, variant.text
        # An answer that is partly in this style is held against this style.
        if variant.gives and any(not is_right(task, calls[0], output) for output in fitting):
            calls = [replace(c, expected=task.answer(variant.gives, c.case)) for c in calls]

    finding = _diagnose(task, outputs, calls, rerun)
    if changed and changed.cause:
        finding = finding._replace(remarks=(*finding.remarks, changed.cause))
    return finding, ""


def _diagnose(task: Task, outputs: Sequence[str], calls: list[Call], rerun: Rerun) -> Finding:
    returned = [call for call in calls if not call.crash]
    for call in returned:
        if cause := _malformed(task, outputs, call):
            return Finding(cause, call)

    wrong = {o: [call for call in returned if not is_right(task, call, o)] for o in outputs}
    output = next((name for name in outputs if wrong[name]), "")
    for mistake in task.mistakes if output else ():
        if follows(task, returned, output, mistake):
            return Finding(mistake.text, wrong[output][0], output)

    right = [all(is_right(task, call, name) for name in outputs) for call in calls]
    clues, first = [probe_conditions(calls, right)], calls[right.index(False)]
    if first.crash:
        clues.append(experiments.other_order(task, first, rerun) or _explain_crash(task, first))
        return _finding(clues, first, None)

    description, call = probe_output(task, returned, output)
    clues.append(
        description
        or experiments.ignored_argument(task, call, output, rerun)
        or experiments.first_step(task, call, output, rerun)
    )
    clues.append(experiments.own_slope(call, output, rerun))
    finding = _finding(clues, call, output)
    if sound := [name for name in outputs if not wrong[name]]:
        remark = f"{' and '.join(sound)} {'is' if len(sound) == 1 else 'are'} right."
        finding = finding._replace(remarks=(*finding.remarks, remark))
    return finding


def _finding(clues: Sequence[str | None], call: Call, output: str | None) -> Finding:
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

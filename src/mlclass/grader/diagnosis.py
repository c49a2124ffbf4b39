"""Find the likeliest cause of a part's failure."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from mlclass.answers.crash import LIMITS
from mlclass.course.tasks import Part
from mlclass.course.wording import Wording, spoken
from mlclass.grader import experiments, marking
from mlclass.grader.calls import Call, all_follow
from mlclass.grader.conditions import probe_conditions
from mlclass.grader.probes import locate, probe_output
from mlclass.grader.repairs.located import Located
from mlclass.grader.repairs.search import find_repair
from mlclass.grader.trials import Trial


class Finding(NamedTuple):
    """`cause` is a known mistake, a general description, or None if no evidence points anywhere."""

    cause: str | None
    call: Call
    output: str | None = None  # the wrong one, if the call got as far as returning it
    remarks: tuple[str, ...] = ()
    recognised: bool = False  # the cause is the mistake itself, and not just how it shows
    repair: Located | None = None
    reveal: bool = False


def diagnose(trial: Trial, part: Part, *, reveal: bool = False) -> Finding:
    finding = _from_results(trial, part)
    repair = find_repair(trial, part, briefly=finding.recognised)
    if repair is None:
        return finding
    if not finding.recognised:
        described = [finding.cause] if finding.cause else []
        finding = finding._replace(cause=repair.cause, remarks=(*described, *finding.remarks))
    return finding._replace(recognised=True, repair=repair, reveal=reveal)


def _from_results(trial: Trial, part: Part) -> Finding:
    calls, outputs = trial.calls_of(part), marking.outputs_of(trial.task, part)
    changed = _changed_arguments(trial, calls)
    if changed and marking.has_right_results(trial, part)[0]:
        return changed
    if all(call.is_right(output) for call in calls for output in outputs):
        repeated = marking.repeated_draw(trial) or calls[0]
        cause = "It gives the same result for another seed, so it is not random."
        return Finding(cause, repeated, recognised=True)

    finding = _diagnose(trial, outputs, _in_its_style(_telling(calls, outputs), outputs))
    if other := experiments.other_convention(trial, part):
        known = [finding.cause] if finding.cause and not finding.call.crash else []
        finding = finding._replace(cause=other, remarks=tuple(known), recognised=True)
    if changed and changed.cause:
        finding = finding._replace(remarks=(*finding.remarks, changed.cause))
    return finding


def unexplained(trial: Trial, part: Part) -> Finding:
    """The first call and output that are wrong, and no more."""
    calls, outputs = trial.calls_of(part), marking.outputs_of(trial.task, part)
    wrong = ((call, name) for call in calls for name in outputs if not call.is_right(name))
    return Finding(None, *next(wrong, (calls[0], outputs[0])))


def _telling(calls: list[Call], outputs: Sequence[str]) -> list[Call]:
    """With one example or one feature a mistake shows in odd ways, or not at all. So such calls
    are looked at only if all the others are right."""
    ordinary = [call for call in calls if 1 not in call.task.sizes(call.case).values()]
    return calls if all(call.is_right(name) for call in ordinary for name in outputs) else ordinary


def _in_its_style(calls: list[Call], outputs: Sequence[str]) -> list[Call]:
    """An answer that is partly in an accepted style is held against that style."""
    for style in calls[0].task.also_right:
        fitting = (output for output in outputs if all_follow(calls, style, output))
        if style.gives and not all(map(calls[0].is_right, fitting)):
            return [replace(call, style=style) for call in calls]
    return calls


def _diagnose(trial: Trial, outputs: Sequence[str], calls: list[Call]) -> Finding:
    returned = [call for call in calls if not call.crash]
    for call in returned:
        if cause := _malformed(trial, outputs, call):
            return _finding(trial, [cause], call, None)

    wrong = {name: [call for call in returned if not call.is_right(name)] for name in outputs}
    output = next((name for name in outputs if wrong[name]), "")
    where = locate(returned, output) if output else None
    for mistake in trial.task.mistakes if output else ():
        if not mistake.raises and all_follow(returned, mistake, output):
            finding = _finding(trial, [mistake.text, where], wrong[output][0], output)
            return finding._replace(recognised=True)

    right = [all(map(call.is_right, outputs)) for call in calls]
    first = calls[right.index(False)]
    if first.crash and first.crash.fatal:
        return _finding(trial, [_explain_crash(trial, first)], first, None)
    if first.broken_rule:
        return _finding(trial, [first.broken_rule], first, output)
    clues: list[Wording | None] = [probe_conditions(trial, calls, right, outputs)]
    if first.crash:
        clues.append(experiments.other_order(trial, first) or _explain_crash(trial, first))
        return _finding(trial, clues, first, None)
    if not trial.task.random and trial.varies():
        cause = "It gives other results each time for the same arguments, so it cannot be judged."
        return Finding(cause, first, output)

    description, call = probe_output(trial, returned, output)
    clues += [
        description
        or experiments.ignored_argument(trial, call, output)
        or experiments.first_step(trial, call, output),
        where,
        experiments.own_slope(trial, call, output),
    ]
    finding = _finding(trial, clues, call, output)
    if sound := [name for name in outputs if not wrong[name]]:
        remark = f"{' and '.join(sound)} {'is' if len(sound) == 1 else 'are'} right."
        finding = finding._replace(remarks=(*finding.remarks, remark))
    return finding


def _finding(
    trial: Trial, clues: Sequence[Wording | None], call: Call, output: str | None
) -> Finding:
    found = [spoken(clue, trial.answer.language) for clue in clues if clue]
    return Finding(found[0] if found else None, call, output, tuple(found[1:]))


def _changed_arguments(trial: Trial, calls: list[Call]) -> Finding | None:
    for call in calls:
        if names := call.outcome.changed:
            cause = (
                f"It changes the caller's {' and '.join(names)}, so a second call would start from "
                f"other values. {trial.answer.remedy('changed argument')}"
            )
            return Finding(cause.strip(), call, recognised=True)
    return None


def _malformed(trial: Trial, outputs: Sequence[str], call: Call) -> Wording | None:
    """Whatever keeps the result from being read as numbers at all."""
    values, names, remedy = call.outcome.values, trial.task.returns, trial.answer.remedy
    if all(value is None for value in values) and len(values) < 2:
        if call.outcome.printed:
            return (
                "It prints but returns nothing. Printing only shows a value, and hands none back."
            )
        return f"It returns nothing. {remedy('no result')}"
    if not call.returned:
        found = (
            f"It must return {len(names)} result{'s' * (len(names) > 1)}, {', '.join(names)}, but "
            f"returns {len(values)}."
        )
        fewer = len(values) < len(names)
        return _known_error(trial, found) or f"{found} {remedy('unwritten output') * fewer}"
    for output in outputs:
        if output not in call.results:
            found = f"{output} should hold numbers, but is {call.returned[output] or 'never set'}."
            return _known_error(trial, found) or found
    return None


def _known_error(trial: Trial, message: str) -> Wording | None:
    known = (m.text for m in trial.task.mistakes if m.raises and re.search(m.raises, message))
    return next(known, None)


def _explain_crash(trial: Trial, call: Call) -> Wording | None:
    assert call.crash is not None
    crash = call.crash
    known = None if crash.fatal else _known_error(trial, str(crash))
    return known or LIMITS.get(crash.kind) or trial.answer.explain(crash)

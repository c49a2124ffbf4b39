"""Find the cause of a part's failure. Nothing is said that the evidence does not bear out."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from mlclass.answers.crash import LIMITS
from mlclass.course.tasks import Part, Pattern
from mlclass.course.wording import Wording, spoken
from mlclass.grader import experiments, marking
from mlclass.grader.calls import Call, all_follow, equal
from mlclass.grader.conditions import probe_conditions
from mlclass.grader.probes import locate, probe_output
from mlclass.grader.repairs.located import Located
from mlclass.grader.repairs.search import find_repair
from mlclass.grader.trials import Trial


class Finding(NamedTuple):
    call: Call
    output: str | None = None  # the wrong one, if the call got as far as returning it
    cause: str | None = None  # the mistake itself
    signs: tuple[str, ...] = ()  # what is certain about how it shows
    repair: Located | None = None
    reveal: bool = False


def diagnose(trial: Trial, part: Part, *, reveal: bool = False, effort: float = 1) -> Finding:
    """A known mistake has the better words, and a repair has the line."""
    finding = _from_results(trial, part)
    repair = find_repair(trial, part, briefly=finding.cause is not None, effort=effort)
    if finding.cause and repair and not repair.is_whole:  # it may be the other mistake
        finding = finding._replace(cause=None, signs=(finding.cause, *finding.signs))
    cause = finding.cause or (repair.cause if repair else None)
    return finding._replace(cause=cause, repair=repair, reveal=reveal)


def unexplained(trial: Trial, part: Part) -> Finding:
    """The first call and output that are wrong, and no more."""
    calls, outputs = trial.calls_of(part), marking.outputs_of(trial.task, part)
    wrong = ((call, name) for call in calls for name in outputs if not call.is_right(name))
    return Finding(*next(wrong, (calls[0], outputs[0])))


def _from_results(trial: Trial, part: Part) -> Finding:
    calls, outputs = trial.calls_of(part), marking.outputs_of(trial.task, part)
    changed = _changed_arguments(trial, calls)
    if changed and marking.has_right_results(trial, part)[0]:
        return changed
    if all(call.is_right(output) for call in calls for output in outputs):
        cause = "It gives the same result for another seed, so it is not random."
        return Finding(marking.repeated_draw(trial) or calls[0], cause=cause)

    finding = _examine(trial, outputs, _in_its_style(_telling(calls, outputs), outputs))
    if other := experiments.other_convention(trial, part):
        known = [finding.cause] if finding.cause and not finding.call.crash else []
        finding = finding._replace(cause=other, signs=tuple(known))
    if changed and changed.cause:
        finding = finding._replace(signs=(*finding.signs, changed.cause))
    return finding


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


def _examine(trial: Trial, outputs: Sequence[str], calls: list[Call]) -> Finding:
    def finding(
        call: Call, output: str | None, cause: Wording | None, *signs: Wording | None
    ) -> Finding:
        said = [spoken(each or "", trial.answer.language) for each in (cause, *signs)]
        return Finding(call, output, said[0] or None, tuple(filter(None, said[1:])))

    returned = [call for call in calls if not call.crash]
    for call in returned:
        if cause := _missing_results(trial, call):
            return finding(call, None, cause)
        for output in (name for name in outputs if name not in call.results):
            sign = f"{output} should hold numbers, but is {call.returned[output] or 'never set'}."
            cause = _known_error(trial, sign)
            return finding(call, None, cause, sign, _right_outputs(calls, outputs, output))

    wrong = {name: [call for call in returned if not call.is_right(name)] for name in outputs}
    output = next((name for name in outputs if wrong[name]), "")
    where = locate(returned, output) if output else None
    for mistake in trial.task.mistakes if output else ():
        if _explains(mistake, calls, output):
            return finding(wrong[output][0], output, mistake.text, where)

    right = [all(map(call.is_right, outputs)) for call in calls]
    first = calls[right.index(False)]
    if (crash := first.crash) and crash.fatal:
        return finding(first, None, LIMITS.get(crash.kind) or trial.answer.explain(crash))
    if first.broken_rule:
        said = (rule(first.case, first.results) for rule in trial.task.naming_rules)
        if first.broken_rule in said:
            return finding(first, output, first.broken_rule)
        return finding(first, output, None, first.broken_rule)
    condition = probe_conditions(trial, calls, right, outputs)
    if crash:
        known = experiments.other_order(trial, first) or _known_error(trial, str(crash))
        return finding(
            first, None, known, condition, None if known else trial.answer.explain(crash)
        )
    if not trial.task.random and trial.varies():
        cause = "It gives other results each time for the same arguments, so it cannot be judged."
        return finding(first, output, cause)
    if cause := _swapped(trial, returned, output) or _rolled_up(returned, output):
        return finding(first, output, cause)

    description, call = probe_output(trial, returned, output)
    return finding(
        call,
        output,
        None,
        condition or experiments.right_term(trial, returned, output),
        description
        or experiments.ignored_argument(trial, wrong[output], output)
        or experiments.first_step(trial, call, output),
        where,
        experiments.own_slope(trial, call, output),
        _right_outputs(returned, outputs, output),
    )


def _right_outputs(calls: list[Call], outputs: Sequence[str], wrong: str) -> str | None:
    names = [name for name in outputs if all(call.is_right(name) for call in calls)]
    verb = "is" if len(names) == 1 else "are"
    return f"{' and '.join(names)} {verb} right, but {wrong} is not." if names else None


def _explains(mistake: Pattern, calls: list[Call], output: str) -> bool:
    """Where the answer crashes, so must the mistake: the few calls that get through are often
    those whose sizes are equal, on which many mistakes look alike."""

    def fails_too(call: Call) -> bool:
        try:
            return not (mistake.gives and call.task.answer(mistake.gives, call.case))
        except (ValueError, LookupError):
            return True

    returned = [call for call in calls if not call.crash]
    if mistake.raises or not all_follow(returned, mistake, output):
        return False
    return len(returned) > len(calls) / 2 or all(fails_too(call) for call in calls if call.crash)


def _changed_arguments(trial: Trial, calls: list[Call]) -> Finding | None:
    for call in calls:
        if names := call.outcome.changed:
            cause = (
                f"It changes the caller's {' and '.join(names)}, so a second call would start from "
                f"other values. {trial.answer.remedy('changed argument')}"
            )
            return Finding(call, cause=cause.strip())
    return None


def _missing_results(trial: Trial, call: Call) -> Wording | None:
    values, names, remedy = call.outcome.values, trial.task.returns, trial.answer.remedy
    if all(value is None for value in values) and len(values) < 2:
        if call.outcome.printed:
            return (
                "It prints but returns nothing. Printing only shows a value, and hands none back."
            )
        return f"It returns nothing. {remedy('no result')}"
    if call.returned:
        return None
    found = (
        f"It must return {len(names)} result{'s' * (len(names) > 1)}, {', '.join(names)}, but "
        f"returns {len(values)}."
    )
    fewer = len(values) < len(names)
    return _known_error(trial, found) or f"{found} {remedy('unwritten output') * fewer}"


def _swapped(trial: Trial, calls: list[Call], output: str) -> str | None:
    names = trial.task.returns
    for other in names.keys() - {output}:
        pairs = ((output, other), (other, output))
        if all(call.equals(a, call.expected[b]) for call in calls for a, b in pairs):
            return f"The results come back in the wrong order: return {', '.join(names)}."
    return None


def _rolled_up(calls: list[Call], output: str) -> str | None:
    task = calls[0].task
    if task.returns[output].blocks and all(
        call.results[output].ndim == 2
        and equal(task, call.results[output].ravel(), call.expected[output])
        for call in calls
    ):
        return f"{output} has the right entries, but it is a matrix. Unroll it into one vector."
    return None


def _known_error(trial: Trial, message: str) -> Wording | None:
    known = (m.text for m in trial.task.mistakes if m.raises and re.search(m.raises, message))
    return next(known, None)

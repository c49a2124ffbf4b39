"""Name the kind of input that sets the calls that went right apart from the others."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from mlclass.course.kinds import Case
from mlclass.course.tasks import Task
from mlclass.grader.calls import Call
from mlclass.grader.trials import Trial

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def probe_conditions(
    trial: Trial, calls: list[Call], right: list[bool], outputs: Sequence[str]
) -> str | None:
    if not any(right):
        return None
    task, failing = trial.task, calls[right.index(False)].case
    for name, kind in task.takes.items():
        if kind.form == "number" and right == [call.case[name] == 0 for call in calls]:
            (retry,) = trial.rerun([failing | {name: 0.0}])
            if all(map(retry.is_right, outputs)):
                word = name.rstrip("_")
                return (
                    f"It is right when {word} is 0 and only then, so the fault is in how {word} is "
                    "used."
                )

    # One right call shows no rule, and of two rules that fit neither can be trusted.
    cases = [call.case for call in calls]
    fitting = [
        words for words, holds in _conditions(task, cases, right.index(True)) if holds == right
    ]
    return fitting[0] if len(fitting) == 1 and sum(right) > 1 else None


def _conditions(task: Task, cases: list[Case], working: int) -> Iterator[tuple[str, list[bool]]]:
    """What to say, and for which of the cases the answer would then be right."""
    for words, holds in task.situations.items():
        yield f"It is wrong only when {words}.", [not holds(case) for case in cases]

    lengths = {size: [task.sizes(case)[size] for case in cases] for size in task.sizes(cases[0])}
    for size, each in lengths.items():
        length = each[working]
        number = NUMBERS[length] if length < len(NUMBERS) else length
        yield (
            f"It works for exactly {number} {size.one if length == 1 else size.many}, but must "
            "work for any number of them.",
            [other == length for other in each],
        )
        yield (
            f"It is wrong for a single {size.one}, and only then.",
            [other != 1 for other in each],
        )
    for a, b in permutations(lengths, 2):
        yield (
            f"It is wrong only when there are more {a.many} than {b.many}.",
            [many <= few for many, few in zip(lengths[a], lengths[b], strict=True)],
        )

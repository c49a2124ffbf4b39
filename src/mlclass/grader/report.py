"""Present verdicts as text for a student."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from mlclass.course import EXERCISES
from mlclass.course.tasks import Task
from mlclass.grader.verdicts import Verdict, total
from mlclass.lessons.wrapping import fill


def entry(verdict: Verdict) -> str:
    """One part's line, with its explanation below."""
    worth = "extra" if verdict.task.extra else "optional"
    points = f"{verdict.points}/{verdict.part.points}" if verdict.part.points else worth
    status = "FAILED" if verdict.status == "failed" else verdict.status
    line = f"  {status:11}  {verdict.name:35} {points:>8}"
    return f"{line}\n{verdict.explanation(' ' * 6)}".rstrip()


def listing(verdicts: Iterable[Verdict]) -> Iterator[str]:
    """Each entry as it comes, under its exercise's heading."""
    for exercise, own in groupby(verdicts, lambda verdict: verdict.task.exercise):
        yield f"\n{exercise.name}: {exercise.title}"
        yield from map(entry, own)


def outstanding(verdicts: Sequence[Verdict], named: Collection[Task] = ()) -> list[Verdict]:
    """The parts that keep a check from passing. An extra counts once it is started or named."""
    return [
        verdict
        for verdict in verdicts
        if verdict.status == "failed"
        or (verdict.status == "not started" and (not verdict.task.extra or verdict.task in named))
    ]


def score(verdicts: Sequence[Verdict]) -> str:
    passed = sum(verdict.status == "passed" for verdict in verdicts)
    points, possible = total(verdicts), sum(verdict.part.points for verdict in verdicts)
    return f"Score: {points}/{possible} ({passed} of {len(verdicts)} parts passed)"


def closing(verdicts: Sequence[Verdict]) -> str:
    """The score, and the next thing to do."""
    left = [verdict for verdict in verdicts if verdict.status != "passed"]
    if not left:
        if any(verdict.trial and verdict.trial.answer.foreign for verdict in verdicts):
            return score(verdicts)
        if len({verdict.task.exercise for verdict in verdicts}) == len(EXERCISES):
            return f"{score(verdicts)}\nNext: `mlclass run all` shows it all at work."
        return f"{score(verdicts)}\nNext: run the driver. `mlclass check` shows what is left."
    # What is broken comes before what is unwritten, and points before optional work.
    first = min(left, key=lambda v: (not v.part.points, v.status != "failed", v.task.extra))
    verb = "fix" if first.status == "failed" else "write"
    when = "Next" if first.part.points else "Next, if you like"
    place = f" in {first.trial.answer.place}" if first.trial else ""
    step = f"{when}: {verb} {first.name}{place} (for help, `mlclass hint {first.task.title}`)."
    return f"{score(verdicts)}\n{step}"


def screenful(verdicts: Sequence[Verdict], rows: int) -> str:
    """The first failure, and the score, in so many rows. Without a failure, what is left to do."""
    end = "\n".join(map(fill, closing(verdicts).splitlines())).splitlines()
    room = rows - len(end) - 1
    failed = [verdict for verdict in verdicts if verdict.status == "failed"]
    lines = [line for verdict in failed[:1] or verdicts for line in entry(verdict).splitlines()]
    if len(lines) > room and failed:  # the call is the least needed, and `check` shows it
        lines = entry(replace(failed[0], call=())).splitlines()
    if len(lines) > room:
        if not failed:
            lines = [entry(v).splitlines()[0] for v in verdicts if v.status != "passed"]
        lines = lines[: room - 1] + ["      ..."] * (len(lines) >= room)
    return "\n".join([*lines, "", *end])

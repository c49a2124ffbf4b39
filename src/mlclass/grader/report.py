"""Present verdicts: as text for a student, and as Gradescope's results file."""

import json
import textwrap
from collections.abc import Collection, Sequence
from pathlib import Path

from mlclass.answers.python.crashes import short_path
from mlclass.course import EXERCISES
from mlclass.grader.verdicts import Verdict, total


def entry(verdict: Verdict) -> str:
    """One part's line, with its explanation below."""
    worth = "extra" if verdict.task.extra else "optional"
    points = f"{verdict.points}/{verdict.part.points}" if verdict.part.points else worth
    status = "FAILED" if verdict.status == "failed" else verdict.status
    line = f"  {status:11}  {verdict.name:32}  {points:>8}"
    explanation = textwrap.indent(verdict.explanation, " " * 6)
    return f"{line}\n{explanation}" if explanation else line


def outstanding(verdicts: Sequence[Verdict], named: Collection[str]) -> list[Verdict]:
    """The parts that keep a check from passing. An extra counts once it is started or named."""
    return [
        verdict
        for verdict in verdicts
        if verdict.status == "failed"
        or (verdict.status == "not started" and (not verdict.task.extra or verdict.name in named))
    ]


def closing(verdicts: Sequence[Verdict], folder: Path) -> str:
    """The score, and the next thing to do."""
    passed = sum(verdict.status == "passed" for verdict in verdicts)
    points, possible = total(verdicts), sum(v.part.points for v in verdicts)
    score = f"Score: {points}/{possible} ({passed} of {len(verdicts)} parts passed)"

    left = [verdict for verdict in verdicts if verdict.status != "passed"]
    if not left:
        if len({verdict.exercise for verdict in verdicts}) == len(EXERCISES):
            return f"{score}\nNext: `mlclass run all` shows it all at work."
        return f"{score}\nNext: run the driver. `mlclass check` shows what is left."
    # What is broken comes before what is unwritten, and points before optional work.
    first = min(left, key=lambda v: (not v.part.points, v.status != "failed", v.task.extra))
    verb = "fix" if first.status == "failed" else "write"
    when = "Next" if first.part.points else "Next, if you like"
    file = short_path(folder / first.exercise / f"{first.task.name}.py")
    return (
        f"{score}\n{when}: {verb} {first.name} in {file} "
        f"(for help, `mlclass hint {first.task.name}`)."
    )


def write_gradescope(path: Path, verdicts: Sequence[Verdict], problem: str = "") -> None:
    tests = [
        {
            "name": verdict.name,
            "score": verdict.points,
            "max_score": verdict.part.points,
            "status": "passed" if verdict.status == "passed" else "failed",
            "output": f"{verdict.status.capitalize()}.\n{verdict.explanation}".strip(),
        }
        for verdict in verdicts
    ]
    results = {"score": total(verdicts), "output": problem, "tests": tests}
    path.write_text(json.dumps(results, indent=2) + "\n", encoding="utf-8")

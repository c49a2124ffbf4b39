"""Verdicts in the format of Gradescope's results file."""

import json
from collections.abc import Sequence

from mlclass.grader.verdicts import Verdict, total


def results(verdicts: Sequence[Verdict], problem: str = "") -> bytes:
    tests = [
        {
            "name": verdict.name,
            "score": verdict.points,
            "max_score": verdict.part.points,
            "status": "passed" if verdict.status == "passed" else "failed",
            "output": f"{verdict.status.capitalize()}.\n{verdict.explanation()}".strip(),
        }
        for verdict in verdicts
        if not (verdict.task.extra and verdict.status == "not started")  # which is no failure
    ]
    report = {"score": total(verdicts), "output": problem, "tests": tests}
    return json.dumps(report, indent=2).encode() + b"\n"


def is_results(content: bytes) -> bool:
    try:
        return bool(json.loads(content).keys() == {"score", "output", "tests"})
    except (ValueError, AttributeError, RecursionError):
        return False

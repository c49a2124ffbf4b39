"""Verdicts in the format of Gradescope's results file."""

import json
from collections.abc import Sequence

from mlclass.grader.report import outstanding
from mlclass.grader.verdicts import Verdict, total


def results(verdicts: Sequence[Verdict], problem: str = "") -> bytes:
    tests = [
        {
            "name": verdict.name,
            "score": verdict.points,
            "max_score": verdict.part.points,
            "status": "failed" if outstanding([verdict]) else "passed",  # as an unstarted extra is
            "output": f"{verdict.status.capitalize()}.\n{verdict.explanation()}".strip(),
        }
        for verdict in verdicts
    ]
    report = {"score": total(verdicts), "output": problem, "tests": tests}
    return json.dumps(report, indent=2).encode() + b"\n"


def is_results(content: bytes) -> bool:
    try:
        return bool(json.loads(content).keys() == {"score", "output", "tests"})
    except (ValueError, AttributeError, RecursionError):
        return False

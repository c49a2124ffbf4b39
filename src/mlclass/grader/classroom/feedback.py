"""What goes back to each student, and what the instructor is told about the class."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from mlclass.grader import report
from mlclass.grader.classroom.marks import Marks
from mlclass.lessons.wrapping import fill

_UNFIT = re.compile(
    r'[\x00-\x1f<>:"/\\|?*\udc80-\udcff]|^(?=(?:con|prn|aux|nul|com\d|lpt\d)$)', re.I
)
_SEAL = b"\nWritten by mlclass grade: "


def file_names(students: Sequence[str]) -> list[str]:
    """A name for each student's file that every system allows, and that no other student's has."""
    taken: Counter[str] = Counter()
    names = []
    for student in students:
        name = stem = _UNFIT.sub("_", student)[:100]
        while taken[name.casefold()]:
            taken[stem.casefold()] += 1
            name = f"{stem} ({taken[stem.casefold()]})"
        taken[name.casefold()] += 1
        names.append(f"{name}.txt")
    return names


def feedback(marks: Marks) -> bytes:
    lines = [f"Feedback for {marks.student}", *report.listing(marks.verdicts), ""]
    ending = (
        f"This could not be graded: {marks.problem}"
        if marks.problem
        else report.score(marks.verdicts)
    )
    return _sealed("\n".join([*lines, ending, ""]).encode(errors="backslashreplace"))


def is_feedback(content: bytes) -> bool:
    """Is it ours, with no comment of the instructor's added?"""
    return content == _sealed(content.rpartition(_SEAL)[0])


def _sealed(text: bytes) -> bytes:
    return text + _SEAL + hashlib.sha256(text).hexdigest()[:8].encode() + b"\n"


def summary(marks: Sequence[Marks], most: int = 10) -> Iterator[str]:
    """Each part's pass rate among those who were graded, and their commonest mistakes."""
    graded = [each.verdicts for each in marks if not each.problem]
    if not graded:
        return
    yield "\nPassed:"
    for column in zip(*graded, strict=True):
        passed = sum(verdict.status == "passed" for verdict in column)
        yield f"{passed:5}  {passed / len(graded):4.0%}  {column[0].name}"

    counts = Counter(
        mistake
        for verdicts in graded
        for mistake in dict.fromkeys(
            (v.task.title, v.cause) for v in verdicts if v.recognised and v.cause
        )
    )
    if counts:
        yield "\nThe commonest mistakes, with the number of students who made them:"
    for (name, cause), count in counts.most_common(most):
        yield fill(f"{name}: {cause}", f"{count:5}  ", " " * 7)

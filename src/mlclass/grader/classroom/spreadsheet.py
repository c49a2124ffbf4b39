"""A class's marks as CSV, in which names stay text and still match a roster."""

import csv
import io
import re
from collections.abc import Sequence

from mlclass.course.tasks import Task
from mlclass.grader.classroom.marks import Marks
from mlclass.grader.verdicts import total

_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_FIGURES = r"[\d\s.,:/%$€£()-]"
_NOT_TEXT = re.compile(
    rf"""\s*[=+\-@＝＋－＠].* | [\t\r\n].*                       # a formula
    | (?={_FIGURES}*\d){_FIGURES}*+(?:e[+-]?\d+|[ap]m?|t\d[\d:]*)?  # a number, date or time
    | (?=.*\d){_FIGURES}*+{_MONTH}{_FIGURES}*+                  # a date with its month spelt
    | true | false | \#[a-z/0]+[!?a]                            # a truth value or an error
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_STATUSES = ("", "passed", "failed", "not started")


def as_csv(marks: Sequence[Marks], tasks: Sequence[Task]) -> bytes:
    """A scored part's cell has its points, and an optional part's has its status."""
    parts = [task.part_name(part) for task in tasks for part in task.parts]
    table = io.StringIO(newline="")
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["student", "score", *parts, "problem"])
    for student, verdicts, problem in marks:
        cells = [v.points if v.part.points else v.status for v in verdicts]
        figures = [""] * (1 + len(parts)) if problem else [total(verdicts), *cells]
        writer.writerow([_as_text(student), *figures, _as_text(problem)])
    # Without the byte-order mark of utf-8-sig, Excel garbles accented names.
    return table.getvalue().encode("utf-8-sig", "backslashreplace")


def is_marks(content: bytes) -> bool:
    """Is it a table as we wrote it? One with a column added, or a score changed, is not."""
    if not content.startswith(b'\xef\xbb\xbf"student","score",'):
        return False
    try:
        text = io.StringIO(content.decode("utf-8-sig"), newline="")
        header, *rows = csv.reader(text, quoting=csv.QUOTE_NONNUMERIC)
    except (ValueError, csv.Error):
        return False

    def is_untouched(row: Sequence[object]) -> bool:
        points = [cell for cell in row[2:-1] if isinstance(cell, float)]
        known = all(cell in points or cell in _STATUSES for cell in row[2:-1])
        return len(row) == len(header) and known and row[1] in ("", sum(points))

    return header[-1] == "problem" and all(map(is_untouched, rows))


def _as_text(text: str) -> str:
    return f"'{text}" if _NOT_TEXT.fullmatch(text) else text

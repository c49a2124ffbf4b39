"""Grade a whole class, and write the marks for a spreadsheet."""

import csv
import io
import re
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from mlclass.answers.process import Runner, usable_processors
from mlclass.course.catalogue import select_tasks
from mlclass.grader.examiner import Examiner
from mlclass.grader.verdicts import Verdict, total
from mlclass.lessons.wrapping import one_line
from mlclass.work.folder import has_work
from mlclass.work.submission import Submission

MAX_COPIED = 20_000_000  # bytes; a larger file is no part of an answer
_IGNORED = ("__pycache__", "__MACOSX", "backups", "figures", "images", "venv")
# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d",
    re.IGNORECASE,
)


class Marks(NamedTuple):
    student: str
    verdicts: list[Verdict]
    problem: str = ""  # why there are no verdicts


def find_submissions(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise FileNotFoundError(f"there is no folder {folder}")
    if has_work(folder):
        raise ValueError(f"{folder} is itself a work folder; name the folder that holds them all")
    found = [
        path
        for path in sorted(folder.iterdir())
        if (path.is_dir() or path.suffix == ".zip") and not _ignored(path.name)
    ]
    if not found:
        raise ValueError(f"{folder} holds no folders; it needs one for each student")
    return found


def grade_all(submissions: Sequence[Path], time_limit: float) -> Iterator[Marks]:
    """Each thread waits on a child process of its own, so the work runs in parallel."""
    pool = ThreadPoolExecutor(usable_processors())
    try:
        yield from pool.map(lambda submission: _grade(submission, time_limit), submissions)
    finally:
        pool.shutdown(cancel_futures=True)


def as_csv(marks: Sequence[Marks]) -> bytes:
    """A scored part's cell has its points, and an optional part's has its status."""
    parts = [task.part_name(part) for task in select_tasks([]) for part in task.parts]
    table = io.StringIO(newline="")
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["student", "score", *parts, "problem"])
    for student, verdicts, problem in marks:
        cells: list[object] = [v.points if v.part.points else v.status for v in verdicts]
        cells += [""] * (len(parts) - len(cells))
        writer.writerow(
            [_as_text(student), total(verdicts) if verdicts else "", *cells, _as_text(problem)]
        )
    # Without the byte-order mark of utf-8-sig, Excel garbles accented names.
    return table.getvalue().encode("utf-8-sig", "backslashreplace")


def is_marks(content: bytes) -> bool:
    return bool(re.match(rb'\xef\xbb\xbf"student","score",.*"problem"\r\n', content))


def commonest_mistakes(marks: Sequence[Marks], most: int = 10) -> list[tuple[int, str, str]]:
    """How many students made a mistake, in which function, and what it is."""
    counts = Counter(
        mistake
        for each in marks
        for mistake in dict.fromkeys((v.task.name, v.cause) for v in each.verdicts if v.recognised)
    )
    return [(count, name, cause) for (name, cause), count in counts.most_common(most)]


def _grade(submission: Path, time_limit: float) -> Marks:
    """Grade a copy, so that nothing the code does to its folder touches the submission."""
    try:
        if not submission.is_dir():
            raise ValueError("this is an archive; unpack it first")
        with (
            TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
            Runner(time_limit) as runner,
        ):
            copy = Path(scratch).resolve() / "work"
            _copy(submission, copy)
            found = Submission(copy, copy)
            if not found.exercises:
                raise ValueError("there are no answers in it")
            examiner = Examiner(partial(found.answer, runner=runner), copy)
            verdicts = [verdict for task in select_tasks([]) for verdict in examiner.grade(task)]
    except Exception as error:  # whatever is wrong with this one, the others are still graded
        return Marks(submission.name, [], one_line(error) or type(error).__name__)
    obstacle = next((verdict.cause for verdict in verdicts if not verdict.gradable), "")
    return Marks(submission.name, [] if obstacle else verdicts, obstacle)


def _copy(source: Path, target: Path) -> None:
    target.mkdir()
    for path in source.iterdir():
        if path.is_file() and path.stat().st_size <= MAX_COPIED:
            shutil.copyfile(path, target / path.name)
        elif path.is_dir() and not path.is_symlink() and not _ignored(path.name):
            _copy(path, target / path.name)


def _ignored(name: str) -> bool:
    return name.startswith(".") or name in _IGNORED


def _as_text(text: str) -> str:
    return f"'{text}" if _NOT_TEXT.match(text) else text

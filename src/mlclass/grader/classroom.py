"""Grade a whole class, and write the marks for a spreadsheet."""

import csv
import os
import re
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from mlclass.course import EXERCISES
from mlclass.course.catalogue import select_tasks
from mlclass.grader.child import Child
from mlclass.grader.examiner import Examiner, WorkFolder
from mlclass.grader.verdicts import Verdict, total
from mlclass.work.folder import has_work, read_marker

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
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        yield from pool.map(lambda submission: _grade(submission, time_limit), submissions)
    finally:
        pool.shutdown(cancel_futures=True)


def write_csv(path: Path, marks: Sequence[Marks]) -> None:
    """A scored part's cell has its points, and an optional part's has its status."""
    parts = [task.part_name(part) for _, task in select_tasks([]) for part in task.parts]
    # Without the byte-order mark of utf-8-sig, Excel garbles accented names.
    with path.open("w", encoding="utf-8-sig", errors="backslashreplace", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(["student", "score", *parts, "problem"])
        for student, verdicts, problem in marks:
            cells = [v.points if v.part.points else v.status for v in verdicts]
            blanks = [""] * (len(parts) - len(cells))
            writer.writerow(
                [_as_text(student), total(verdicts), *cells, *blanks, _as_text(problem)]
            )


def commonest_mistakes(marks: Sequence[Marks], most: int = 10) -> list[tuple[int, str, str]]:
    """How many students made a mistake, in which function, and what it is."""
    counts = Counter(
        mistake
        for each in marks
        for mistake in dict.fromkeys((v.task.name, v.cause) for v in each.verdicts if v.cause)
    )
    return [(count, name, cause) for (name, cause), count in counts.most_common(most)]


def _grade(submission: Path, time_limit: float) -> Marks:
    """Grade a copy, so that nothing the code does to its folder touches the submission."""
    try:
        folder = _work_folder_in(submission)
        read_marker(folder)
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch, closing(Child()) as child:
            copy = Path(scratch).resolve()
            for exercise in EXERCISES:
                if (folder / exercise.name).is_dir():
                    _copy(folder / exercise.name, copy / exercise.name)
            examiner = Examiner(WorkFolder(copy), child, time_limit)
            verdicts = [v for pair in select_tasks([]) for v in examiner.grade(*pair)]
    except Exception as error:  # whatever is wrong with this one, the others are still graded
        return Marks(submission.name, [], str(error) or type(error).__name__)
    return Marks(submission.name, verdicts)


def _work_folder_in(submission: Path) -> Path:
    """An unpacked archive often has the work a level or two down."""
    if not submission.is_dir():
        raise ValueError("this is an archive; unpack it first")
    level = [submission]
    for _ in range(4):
        found = [folder for folder in level if has_work(folder)]
        if len(found) > 1:
            names = ", ".join(str(folder.relative_to(submission)) for folder in found)
            raise ValueError(f"there are several work folders in it: {names}")
        if found:
            return found[0]
        inside = (path for folder in level for path in sorted(folder.iterdir()))
        level = [path for path in inside if path.is_dir() and not _ignored(path.name)]
    raise ValueError("there is no work folder in it")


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

"""Tell whose files are whose, and make a copy of one student's that can be graded."""

import re
import zipfile
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from typing import NamedTuple

from mlclass.course import EXERCISES
from mlclass.course.catalogue import task_names
from mlclass.files.archives import MB, Allowance, archive_stem, copy_in, unpack
from mlclass.files.sources import is_skipped
from mlclass.work.folder import MARKER, has_work
from mlclass.work.submission import Submission

STUDENT_LIMITS = (20_000, 500 * MB)  # files, bytes
CLASS_LIMITS = (500_000, 10_000 * MB)
MAX_NESTING = 3  # archives within one another

_TASKS = "|".join(sorted({name for each in EXERCISES for name in task_names(each)}))
# How Moodle and Canvas name what they are given, and how people name a loose file.
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_CANVAS = re.compile(
    r"(?P<name>.+?)(?:_(?:LATE|late))?_(?P<id>\d+)_(?:\d+_|(?=text\.|link\.))(?P<file>.+\.\w+)"
)
_LOOSE = re.compile(rf"(?P<name>.+?)[ _-]+(?P<id>)(?P<file>(?:{_TASKS})\.(?:py|m))")
_UPLOADED_AGAIN = re.compile(r"(?P<stem>.+?)(?:-(\d+)| ?\((\d+)\))(?P<suffix>(?:\.\w+)+)")
_OLD_GRADER = re.compile(r"token\.\w+|submit\w*\.\w+|submission\.py")
_JUNK = ("Thumbs.db", "desktop.ini")


class Handin(NamedTuple):
    student: str
    files: list[tuple[str, Path]]  # each with its name in the copy; "" for a folder's contents


def find_handins(source: Path, scratch: Path, ours: Collection[Path] = ()) -> list[Handin]:
    """One for each student in a folder or an archive. The paths in `ours` are our own output."""
    if not source.exists():
        raise FileNotFoundError(f"there is no folder or archive {source}")
    folder = source if source.is_dir() else _unwrapped(_unpacked(source, scratch))
    if has_work(folder) or (folder / MARKER).exists():
        raise ValueError(f"{source} is itself a work folder; name the folder that holds them all")

    groups: dict[tuple[str, str], list[tuple[str, Path]]] = {}
    for path in _entries(folder, scratch):
        if path.resolve() not in ours:
            name, identity, file = _named(path)
            groups.setdefault((name, identity), []).append((file, path))
    if not groups:
        raise ValueError(f"{source} is empty; it needs a folder, archive or file for each student")

    names = Counter(name.casefold() for name, _ in groups)
    return [
        Handin(name if names[name.casefold()] == 1 else identity or name, _latest(files))
        for (name, identity), files in groups.items()
    ]


def stage(handin: Handin, target: Path) -> Submission:
    """Copy it to `target`, so that nothing that its code does touches the original."""
    allowance = Allowance(*STUDENT_LIMITS)
    target.mkdir()
    for name, path in handin.files:
        copy_in(path, target / name, _is_wanted, allowance)
    return _with_archives(target, target, allowance, MAX_NESTING)


def _with_archives(folder: Path, base: Path, allowance: Allowance, depth: int) -> Submission:
    """An archive counts if it has other exercises than lie beside it. Otherwise it is a backup."""
    submission = Submission(folder, base)
    archives = sorted(p for p in folder.rglob("*") if archive_stem(p.name) and p.is_file())
    beside, added = submission.exercises, False
    for archive in archives:
        place = archive.with_name(f"{archive.name} unpacked")
        try:
            if not depth:
                raise ValueError(f"its archives are nested more than {MAX_NESTING} deep")
            unpack(archive, place, _is_wanted, allowance)
            inner = _with_archives(place, base, allowance, depth - 1).exercises
        except ValueError:
            if not beside:
                raise
            inner = beside
        if place.exists():
            counts = not set(inner) & set(beside)
            added |= counts
            archive.unlink()
            # Under the archive's own name, verdicts show where the file really is.
            place.rename(archive if counts else archive.with_name(f".{archive.name}"))
    return Submission(folder, base) if added else submission


def _is_wanted(path: PurePosixPath) -> bool:
    unused = any(is_skipped(part) or part in ("venv", "figures", "lib") for part in path.parts[:-1])
    return not (unused or path.name.startswith("._") or _OLD_GRADER.fullmatch(path.name))


def _unpacked(archive: Path, scratch: Path) -> Path:
    folder = Path(mkdtemp(dir=scratch))
    unpack(archive, folder, lambda path: "__MACOSX" not in path.parts, Allowance(*CLASS_LIMITS))
    return folder


def _unwrapped(folder: Path) -> Path:
    """An archive of the class's folder has that folder at its top."""
    only, *others = [*_listed(folder)] or [folder]
    if others or not only.is_dir() or _MOODLE.fullmatch(only.name):
        return folder
    own = (MARKER, *(each.name for each in EXERCISES))
    is_work = any(p.name in own or re.fullmatch(_TASKS, p.stem) for p in only.iterdir())
    return folder if is_work else only


def _listed(folder: Path) -> Iterator[Path]:
    return (p for p in sorted(folder.iterdir()) if not (is_skipped(p.name) or p.name in _JUNK))


def _entries(folder: Path, scratch: Path) -> Iterator[Path]:
    for path in _listed(folder):
        if _is_download(path):
            yield from _listed(_unpacked(path, scratch))
        else:
            yield path


def _is_download(path: Path) -> bool:
    """Is it the zip in which Canvas or Moodle gives the whole class?"""
    if not (path.is_file() and archive_stem(path.name)) or _CANVAS.fullmatch(path.name):
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            tops = {name.partition("/")[0] for name in archive.namelist()}
    except (zipfile.BadZipFile, OSError):
        return False
    tops = {name for name in tops if not is_skipped(name)}
    return bool(tops) and all(_MOODLE.fullmatch(n) or _CANVAS.fullmatch(n) for n in tops)


def _named(path: Path) -> tuple[str, str, str]:
    """The student, what tells them from a namesake, and the file's name in their copy."""
    forms = (_MOODLE,) if path.is_dir() else (_MOODLE, _CANVAS, _LOOSE)
    if match := next(filter(None, (form.fullmatch(path.name) for form in forms)), None):
        identity = f"{match['name']}_{match['id']}" if match["id"] else ""
        return match["name"], identity, match["file"]
    if path.is_dir():
        return path.name, path.name, ""
    return archive_stem(path.name) or path.stem, path.name, path.name


def _latest(files: list[tuple[str, Path]]) -> list[tuple[str, Path]]:
    """Canvas calls the second upload of sigmoid.py sigmoid-1.py. The highest number counts."""
    latest: dict[str | Path, tuple[int, str, Path]] = {}
    for name, path in files:
        match = _UPLOADED_AGAIN.fullmatch(name) if name != path.name else None
        if match and match["stem"].lower() not in ("ex", "exercise"):
            name, number = match["stem"] + match["suffix"], int(match[2] or match[3])
        else:
            number = 0
        latest[name or path] = max(latest.get(name, (-1, name, path)), (number, name, path))
    return [(name, path) for _, name, path in latest.values()]

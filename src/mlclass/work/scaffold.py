"""Write a work folder, and restore single stubs in it. Nothing here overwrites a student's work."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from mlclass.course import DOWNLOADS, EXERCISES, PACKAGES, Exercise
from mlclass.course.stubs import file_names, student_file
from mlclass.files.sources import Source, open_source
from mlclass.files.writing import write_file
from mlclass.work.folder import FORMAT, MARKER, read_marker


@dataclass
class Started:
    """What `start` did. Paths are relative to the work folder."""

    added: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)
    other_data: list[Path] = field(default_factory=list)  # kept, though the source's file differs
    missing_data: list[Path] = field(default_factory=list)


def start(folder: Path, data: str | None, *, solved: bool) -> Started:
    """Add to `folder` whatever a work folder has and it lacks."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file; name a folder to work in")
    if all((folder / package).is_dir() for package in PACKAGES):
        raise ValueError(f"{folder} holds mlclass's own solutions; name a new folder to work in")

    started = Started()
    # A folder keeps to the kind of data that it began with, unless --data asks for another.
    bundled_fits = read_marker(folder).get("data", "bundled") == "bundled"
    source = open_source(data, DOWNLOADS) if data is not None or bundled_fits else None
    marker = {"format": FORMAT, "data": source.kind if source else None}
    contents = {Path(MARKER): json.dumps(marker, indent=2).encode() + b"\n"}

    for exercise in EXERCISES:
        contents.update(_course_files(exercise, solved))
        for name in exercise.data:
            path = Path(exercise.name, name)
            found = _find(source, name)
            if found:
                contents[path] = found.read_bytes()
                if (folder / path).is_file() and (folder / path).read_bytes() != contents[path]:
                    started.other_data.append(path)
            elif not (folder / path).exists():
                started.missing_data.append(path)
    if source and len(started.missing_data) == sum(len(each.data) for each in EXERCISES):
        raise FileNotFoundError(f"none of the exercises' data is among {source.description}")

    for path, content in contents.items():
        (started.added if _create(folder / path, content) else started.kept).append(path)
    return started


def reset(folder: Path, exercise: Exercise, name: str) -> Path | None:
    """Put a function's stub back. Return the backup of what was there, if it was not the stub."""
    path = folder / exercise.name / f"{name}.py"
    stub = student_file(exercise, name, solved=False).encode()
    if _create(path, stub) or (work := path.read_bytes()) == stub:
        return None
    backups = (path.parent / "backups" / f"{name}.{number}.py" for number in count(1))
    backup = next(candidate for candidate in backups if _create(candidate, work))
    write_file(path, stub, lambda earlier: earlier == work)  # and not if it has been saved since
    return backup


def _course_files(exercise: Exercise, solved: bool) -> Iterator[tuple[Path, bytes]]:
    for name in file_names(exercise):
        yield (
            Path(exercise.name, f"{name}.py"),
            student_file(exercise, name, solved=solved).encode(),
        )
    for path in [exercise.folder / "README.md", *sorted(exercise.folder.glob("images/*.png"))]:
        yield exercise.name / path.relative_to(exercise.folder), path.read_bytes()


def _find(source: Source | None, name: str) -> Path | None:
    try:
        return source.find(name) if source else None
    except FileNotFoundError:
        return None


def _create(path: Path, content: bytes) -> bool:
    """Write a new file. Return False if the name is taken, even by an empty file or a dead link."""
    if os.path.lexists(path):
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, content)
    return True

"""Write a work folder, and restore single stubs in it. Nothing here overwrites a student's work."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from mlclass.course import DOWNLOADS, EXERCISES, Exercise
from mlclass.course.stubs import file_names, student_file
from mlclass.files.sources import NOTICE, Source, is_ours, open_source
from mlclass.files.writing import write_file
from mlclass.work.folder import (
    FORMAT,
    MARKER,
    is_in_notebook,
    notebook_of,
    read_marker,
)

LAST_LESSON = "your_data"  # a notebook with no tasks, which comes with the whole course


@dataclass
class Started:
    """What `start` did. Paths are relative to the work folder."""

    exercises: list[Exercise]
    added: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)
    other_data: list[Path] = field(default_factory=list)  # kept, though the source's file differs
    missing_data: list[Path] = field(default_factory=list)
    mismatched: list[Path] = field(default_factory=list)  # a set with some lost, and others older


def start(
    folder: Path,
    data: str | None,
    *,
    solved: bool,
    names: Sequence[str] = (),
    notebooks: bool = False,
) -> Started:
    """Add to `folder` whatever it lacks of the named exercises and functions.

    Without names, that is those that the folder was made for, or else the whole course. An exercise
    that is in a notebook there stays so without `notebooks`.
    """
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file; name a folder to work in")
    if any(is_ours(each / "__init__.py") for each in (folder, *folder.glob("ex*_*"))):
        raise ValueError(f"{folder} holds mlclass's own solutions; name a new folder to work in")

    earlier = read_marker(folder)
    chosen = _chosen(names, earlier)
    homes = {name.partition("/")[0] for name in (_chosen(names, {}) if names else chosen)}
    started = Started([each for each in EXERCISES if not homes or each.name in homes])
    # A folder keeps to the kind of data that it began with, unless --data asks for another.
    bundled_fits = earlier.get("data", "bundled") == "bundled"
    source = open_source(data, DOWNLOADS) if data is not None or bundled_fits else None

    contents: dict[Path, bytes] = {}
    for exercise in started.exercises:
        if notebooks or is_in_notebook(folder, exercise):
            from mlclass.work.notebooks.making import exercise_notebook

            course_data = (source.kind if source else earlier.get("data")) == "course"
            content = exercise_notebook(exercise, solved=solved, course_data=course_data)
            contents[notebook_of(Path(), exercise)] = content
        else:
            contents.update(_course_files(exercise, solved))
        contents.update(_data_files(folder, exercise, source, started))
    if not homes and (notebooks or earlier.get("notebooks")):
        from mlclass.work.notebooks.making import last_lesson

        contents[Path(LAST_LESSON, f"{LAST_LESSON}.ipynb")] = last_lesson()
    if source and len(started.missing_data) == sum(len(each.data) for each in started.exercises):
        raise FileNotFoundError(f"none of the exercises' data is among {source.description}")
    if source and source.kind == "bundled":
        contents[Path(NOTICE)] = source.find(NOTICE).read_bytes()

    marker = earlier or {
        "format": FORMAT,
        "data": source.kind if source else None,
        "notebooks": notebooks,
    }
    marker = {key: value for key, value in (marker | {"chosen": chosen}).items() if value}
    if marker != earlier:
        folder.mkdir(parents=True, exist_ok=True)
        content = json.dumps(marker, indent=2).encode() + b"\n"
        write_file(folder / MARKER, content, lambda _: True)  # read_marker has recognised it
    for path, content in contents.items():
        (started.added if _create(folder / path, content) else started.kept).append(path)
    return started


def reset(folder: Path, exercise: Exercise, name: str) -> Path | None:
    """Put a function's stub back. Return the backup of what was there, if it was not the stub."""
    path = folder / exercise.name / f"{name}.py"
    stub = student_file(exercise, name, solved=False).encode()
    if _create(path, stub) or (work := path.read_bytes()) == stub:
        return None
    return _replace(path, work, stub)


def reset_cell(notebook: Path, exercise: Exercise, name: str) -> Path | None:
    """The same in a notebook, whose other cells stay as they are. The backup is of all of it."""
    from mlclass.work.notebooks.cells import with_stub

    work = notebook.read_bytes()
    content = with_stub(notebook, exercise, name)
    return _replace(notebook, work, content) if content else None


def _replace(path: Path, work: bytes, content: bytes) -> Path:
    backups = (path.parent / "backups" / f"{path.stem}.{n}{path.suffix}" for n in count(1))
    backup = next(candidate for candidate in backups if _create(candidate, work))
    write_file(path, content, lambda earlier: earlier == work)  # not if it has been saved since
    return backup


def _chosen(names: Sequence[str], earlier: Mapping[str, Any]) -> list[str]:
    """The exercises and task ids that a folder is for, old and new. None means all."""
    before: list[str] = earlier.get("chosen", [])
    if not names:
        return before
    from mlclass.course.catalogue import select_tasks, shortest_names

    tasks = select_tasks([*names, *before])
    if "all" in names or (earlier and not before):
        return []
    return shortest_names(tasks)


def _data_files(
    folder: Path, exercise: Exercise, source: Source | None, started: Started
) -> dict[Path, bytes]:
    contents = {}
    for name in exercise.data:
        path = Path(exercise.name, name)
        if source and source.has(name):
            contents[path] = source.find(name).read_bytes()
            there = (folder / path).is_file()
            if there and (folder / path).read_bytes().splitlines() != contents[path].splitlines():
                started.other_data.append(path)
        elif not (folder / path).exists():
            started.missing_data.append(path)

    together = [Path(exercise.name, name) for name in exercise.inseparable]
    lost = [path for path in together if not (folder / path).exists()]
    if lost and any(path in started.other_data for path in together):
        started.mismatched += together
        return {path: content for path, content in contents.items() if path not in lost}
    return contents


def _course_files(exercise: Exercise, solved: bool) -> Iterator[tuple[Path, bytes]]:
    for name in file_names(exercise):
        yield (
            Path(exercise.name, f"{name}.py"),
            student_file(exercise, name, solved=solved).encode(),
        )
    for path in [exercise.folder / "README.md", *sorted(exercise.folder.glob("images/*.png"))]:
        yield exercise.name / path.relative_to(exercise.folder), path.read_bytes()


def _create(path: Path, content: bytes) -> bool:
    """Write a new file. Return False if the name is taken, even by an empty file or a dead link."""
    if os.path.lexists(path):
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, content)
    return True

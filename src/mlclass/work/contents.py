"""The files in somebody's folder that may be answers, and which exercise each belongs to.

This only reads, and of the files that came with an old grader it reads none.
"""

import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum
from functools import cache
from pathlib import Path

from mlclass.answers.octave.staging import OLD_GRADER, source_of
from mlclass.answers.octave.tokens import signature, words
from mlclass.answers.python.definitions import Document
from mlclass.course import EXERCISES, Exercise
from mlclass.course.catalogue import find_tasks, task_names
from mlclass.course.stubs import file_names
from mlclass.files.sources import MAX_ENTRIES, is_ours, is_skipped
from mlclass.work.folder import MARKER, NEVER_READ, imports_mlclass, read_marker

MAX_DEPTH = 8
NO_ANSWERS = ("backups", "figures", "images", "lib", "venv")  # folders that are not searched
SUFFIXES = (".py", ".ipynb", ".m")
_NUMBER = re.compile(r"(?<![a-z])ex(?:ercise)?[-_ ]?0?(\d)(?!\d)", re.IGNORECASE)


class Place(IntEnum):
    """Where a file is, from the likeliest place for an answer to the least."""

    HANDED_OUT = 0  # in the exercise's folder of a work folder
    NAMED = 1  # in a folder called just ex2
    NUMBERED = 2  # in one such as machine-learning-ex2
    KNOWN = 3  # in one that is known by its contents
    LOOSE = 4  # in no exercise's
    DOUBTFUL = 5  # in another exercise's, or perhaps the copy that another hands out


class Contents:
    def __init__(self, root: Path) -> None:
        self.root = root
        found = list(_files(root))
        self.work_folders = [path.parent for path in found if path.name == MARKER]
        for folder in self.work_folders:
            read_marker(folder)
        self.files = list(filter(_may_answer, found))

        self._stems: dict[Path, set[str]] = defaultdict(set)
        self._named: dict[str, list[Path]] = defaultdict(list)
        for path in self.files:
            self._stems[path.parent].add(path.stem)
            if path.suffix != ".ipynb":
                self._named[path.stem].append(path)
        self.document = cache(_document)
        self.places = cache(self._places)
        self._defining = cache(self._definitions)
        self._exercise_of_folder = cache(self._exercise_in)
        self._imports_mlclass = cache(imports_mlclass)

    def exercise_of(self, path: Path) -> Exercise | None:
        """The exercise that a file belongs to: by the names, or else by its company."""
        named = _numbered(path.stem) if path.suffix == ".ipynb" else None
        return named or self._exercise_of_folder(path.parent)

    def is_own(self, path: Path) -> bool:
        """Did this file begin as one of ours?"""
        if path.suffix == ".ipynb":
            with suppress(ValueError, LookupError, TypeError, RecursionError):
                return "mlclass" in json.loads(path.read_bytes())["metadata"]
            return False
        in_work_folder = any(path.is_relative_to(folder) for folder in self.work_folders)
        return path.suffix == ".py" and (in_work_folder or self._imports_mlclass(path.parent))

    def damaged(self, *homes: Exercise | None) -> Iterator[Path]:
        notebooks = (path for path in self.files if path.suffix == ".ipynb")
        return (p for p in notebooks if self.exercise_of(p) in homes and not self.document(p))

    def _places(self, exercise: Exercise, name: str) -> dict[Path, Place]:
        """The files that may answer a task. Outside a work folder, scripts are a last resort."""

        def placed(paths: list[Path]) -> dict[Path, Place]:
            places = {path: self._place(path, exercise, name) for path in paths}
            return {path: place for path, place in places.items() if place is not None}

        def defining(suffix: str) -> list[Path]:
            paths = self._defining(suffix).get(name, [])
            return [path for path in paths if self.exercise_of(path) in (exercise, None)]

        found = placed(self._named[name] + defining(".ipynb"))
        return found if found or self.work_folders else placed(defining(".py"))

    def _definitions(self, suffix: str) -> dict[str, list[Path]]:
        """For each task's name, the notebooks or scripts that define such a function."""
        names = {name for exercise in EXERCISES for name in task_names(exercise)}
        found: dict[str, list[Path]] = defaultdict(list)
        for path in (path for path in self.files if path.suffix == suffix):
            if document := self.document(path):
                text = "\n".join(document.cells.values())
                for name in names.intersection(re.findall(r"(?m)^(?:def +)?(\w+) *[(=]", text)):
                    found[name] += [path] * bool(document.cell_of(name))
        return found

    def _place(self, path: Path, exercise: Exercise, name: str) -> Place | None:
        home, folder = self.exercise_of(path), path.parent
        if home is exercise:
            if folder.name == exercise.name:
                return Place.HANDED_OUT if folder.parent in self.work_folders else Place.NAMED
            return Place.NUMBERED if _numbered(folder.name) or _numbered(path.stem) else Place.KNOWN
        if home and name in file_names(home):  # there it is a given file, or another task
            return None
        namesakes = find_tasks(name)
        if len(namesakes) > 1 and (count := self._parameters(path, name)) is not None:
            nearest = min(namesakes, key=lambda task: abs(len(task.takes) - count))
            if nearest.exercise is not exercise:
                return None
        beside = (each for each in EXERCISES if self._stems[folder] & _peculiar_names(each))
        given = any(name in file_names(each) for each in beside if each is not exercise)
        others = (
            each for each in self._named[name] if self.exercise_of(each) not in (exercise, None)
        )
        copied = any(content_of(each) == content_of(path) for each in others)
        return Place.DOUBTFUL if home or given or copied else Place.LOOSE

    def _exercise_in(self, folder: Path) -> Exercise | None:
        if named := _numbered(folder.name):
            return named
        stems = self._stems[folder]
        company = Counter({each: len(stems & _peculiar_names(each)) for each in EXERCISES})
        (first, most), (_, next_most) = company.most_common(2)
        if most:  # a stray copy or two does not make it a folder of several exercises
            return first if most > 2 * next_most else None
        above = (each.name for each in folder.parents if each.is_relative_to(self.root))
        return next(filter(None, map(_numbered, above)), None)

    def _parameters(self, path: Path, name: str) -> int | None:
        """How many arguments the function needs, or None if it takes any number."""
        text = source_of(path) if path in self._named[name] else ""
        if path.suffix == ".m":
            _, parameters = signature(text) or ([], [])
            return None if words(text) & {"nargin", "varargin"} else len(parameters)
        if not text and (document := self.document(path)):
            text = document.cells.get(document.cell_of(name) or "", "")
        match = re.search(rf"^\s*def\s+{name}\s*\(([^)]*)\)", text, re.MULTILINE)
        return sum("=" not in each for each in match[1].split(",") if each.strip()) if match else 0


def content_of(path: Path) -> bytes:
    """Copies may differ in their line ends."""
    return b"\n".join(path.read_bytes().strip().splitlines())


def answer_files(root: Path) -> Iterator[Path]:
    return filter(_may_answer, _files(root))


def _may_answer(path: Path) -> bool:
    old_grader = OLD_GRADER.fullmatch(path.name) if path.suffix == ".m" else path.stem in NEVER_READ
    return path.suffix in SUFFIXES and not old_grader


def _files(root: Path) -> Iterator[Path]:
    """Environments, our solutions, and a work folder within a work folder are passed over."""
    seen, in_work_folder = 0, (root / MARKER).is_file()
    for folder, inner, names in os.walk(root):
        here, seen = Path(folder), seen + len(inner) + len(names)
        if seen > MAX_ENTRIES:
            raise ValueError(
                f"{root} holds over {MAX_ENTRIES:,} files; name a folder nearer the work"
            )
        if (
            "pyvenv.cfg" in names
            or ("__init__.py" in names and is_ours(here / "__init__.py"))
            or (in_work_folder and MARKER in names and here != root)
        ):
            inner.clear()
            continue
        deep = len(here.relative_to(root).parts) >= MAX_DEPTH
        inner[:] = sorted(n for n in inner if not (deep or is_skipped(n) or n in NO_ANSWERS))
        yield from (here / name for name in sorted(names) if not name.startswith("."))


def _document(path: Path) -> Document | None:
    try:
        return Document(path)
    except (ValueError, OSError):
        return None


def _numbered(name: str) -> Exercise | None:
    match = _NUMBER.search(name)
    return next((each for each in EXERCISES if match and each.name == f"ex{match[1]}"), None)


@cache
def _peculiar_names(exercise: Exercise) -> set[str]:
    """Those of its files that no other exercise has."""
    others = (file_names(each) for each in EXERCISES if each is not exercise)
    return set(file_names(exercise)).difference(*others)

"""Find the answer to each task in somebody's folder, whichever edition of the course it is for.

`check` and `grade` both look through this, so they give the same marks. It only reads, and of the
files that came with an old grader it reads none.
"""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from mlclass.answers.conventions import NOTEBOOKS, OURS, PORTS
from mlclass.answers.crash import short_path
from mlclass.answers.interface import Answer, Missing
from mlclass.answers.octave.answer import OctaveAnswer
from mlclass.answers.octave.program import find_octave
from mlclass.answers.octave.staging import OLD_GRADER, source_of
from mlclass.answers.octave.tokens import signature, words
from mlclass.answers.process import Runner
from mlclass.answers.python.answer import DocumentAnswer, FileAnswer
from mlclass.answers.python.definitions import Document
from mlclass.course import EXERCISES, Exercise
from mlclass.course.catalogue import find_tasks, task_names
from mlclass.course.stubs import file_names, given_names
from mlclass.course.tasks import Task
from mlclass.files.sources import MAX_ENTRIES, is_ours, is_skipped
from mlclass.work.folder import (
    MARKER,
    NEVER_READ,
    enclosing_work_folder,
    imports_mlclass,
    read_marker,
)

MAX_DEPTH = 8
NO_ANSWERS = ("backups", "figures", "images", "lib", "venv")  # folders that are not searched
SUFFIXES = (".py", ".ipynb", ".m")
_NUMBER = re.compile(r"(?<![a-z])ex(?:ercise)?[-_ ]?0?(\d)(?!\d)", re.IGNORECASE)


class Submission:
    """A folder of answers. Paths are shown from `base`, or else from the current folder."""

    def __init__(self, root: Path, base: Path | None = None) -> None:
        self.root, self._base = root.resolve(), base
        found = list(_files(self.root))
        self.work_folders = [path.parent for path in found if path.name == MARKER]
        for folder in self.work_folders:
            read_marker(folder)
        self.files = [path for path in found if _may_answer(path)]
        self._document = cache(_document)
        self.exercise_of = cache(self._exercise_of)

    @cached_property
    def exercises(self) -> list[Exercise]:
        """Those that it has work for. One stray copy in another's folder is not enough."""

        def has(exercise: Exercise) -> bool:
            if any((folder / exercise.name).is_dir() for folder in self.work_folders):
                return True
            found = {n: r for n in task_names(exercise) if (r := self._ranks(exercise, n).values())}
            surely = any(_is_surely_an_answer(name, min(ranks)) for name, ranks in found.items())
            return surely or len(found) > 1 or any(self._damaged(exercise))

        return list(filter(has, EXERCISES))

    @cached_property
    def is_ours(self) -> bool:
        """Was it, or some of it, made by `mlclass start`?"""
        return bool(self.work_folders) or any(map(self._is_own, self.files))

    def edition(self, tasks: Sequence[Task], runner: Runner) -> str:
        """Words that complete "It found ..."."""
        paths = [path for task in tasks for path in self._chosen(task, runner)]
        names = dict.fromkeys(map(self._edition_of, paths))
        return ", with ".join(names) or ("an mlclass work folder" if self.is_ours else "no answers")

    def expected(self, tasks: Sequence[Task], named: Sequence[str]) -> list[Task]:
        """Other editions have none of our extra tasks, so there those are left out unless named."""
        return [
            task
            for task in tasks
            if not task.extra
            or self.is_ours
            or any(task.name in name for name in named)
            or self._ranks(task.exercise, task.name)
        ]

    def language(self, task: Task) -> str:
        """That of its answer or, if there is none, of most of the files."""
        paths = self._chosen(task, Runner()) or self.files
        in_octave = sum(path.suffix == ".m" for path in paths)
        return "octave" if 2 * in_octave > len(paths) else "python"

    def answer(self, task: Task, runner: Runner) -> Answer | Missing:
        paths = self._chosen(task, runner)
        if len(paths) == 1:
            return self._without_octave(paths[0]) or self._open(task, runner, paths[0])
        if paths:
            places = " and ".join(short_path(path, self.root) for path in paths)
            return Missing(f"There are different answers in {places}. Keep only one.", False)
        return self._absence(task)

    def _without_octave(self, path: Path) -> Missing | None:
        """If Octave is needed and absent, that ends the command, unless Python has work to do."""
        try:
            if path.suffix == ".m":
                find_octave()
        except FileNotFoundError as error:
            if not self._has_python:
                raise
            return Missing(f"{error}.", False)
        return None

    @cached_property
    def _has_python(self) -> bool:
        names = ((each, name) for each in self.exercises for name in task_names(each))
        return any(path.suffix != ".m" for each in names for path in self._ranks(*each))

    def _chosen(self, task: Task, runner: Runner) -> list[Path]:
        """The best placed candidates, less untouched stubs and mere copies."""
        ranks = self._ranks(task.exercise, task.name)
        best = min(ranks.values(), default=0)
        # People keep the course's folder as it came, and their .m files in another.
        paths = [
            path
            for path, rank in ranks.items()
            if rank == best or (path.suffix == ".m" and _is_surely_an_answer(task.name, rank))
        ]
        if len(paths) < 2:
            return paths
        paths.sort(key=ranks.__getitem__)
        paths = [p for p in paths if not self._open(task, runner, p).untouched()] or paths[:1]
        paths = [path for path in paths if ranks[path] == ranks[paths[0]]]
        if ranks[paths[0]] >= _UNNAMED:  # one in a folder within another's is an old copy
            paths = [p for p in paths if not any(q.parent in p.parent.parents for q in paths)]
        named = [path for path in paths if path.stem == task.name]
        paths = [path for path in named if self._is_own(path)] or named or paths
        return list({_content(path): path for path in reversed(paths)}.values())[::-1]

    def _ranks(self, exercise: Exercise, name: str) -> dict[Path, int]:
        """The files that may answer a task, and how well each is placed; the lower the better."""

        def ranked(paths: Iterator[Path]) -> dict[Path, int]:
            return {p: rank for p in paths if (rank := self._rank(p, exercise, name)) is not None}

        def defining(suffix: str) -> Iterator[Path]:
            for path in self.files:
                if path.suffix == suffix and self.exercise_of(path) in (exercise, None):
                    document = self._document(path)
                    if document and document.cell_of(name):
                        yield path

        named = (p for p in self.files if p.stem == name and p.suffix != ".ipynb")
        found = ranked(named) | ranked(defining(".ipynb"))
        if found or self.is_ours:
            return found
        return ranked(defining(".py"))

    def _rank(self, path: Path, exercise: Exercise, name: str) -> int | None:
        home = self.exercise_of(path)
        if home is exercise:
            if path.parent.name == exercise.name:
                return 0
            return 1 if _numbered(path.parent.name) or _numbered(path.stem) else _UNNAMED
        if home and name in file_names(home):  # there it is a given file, or another task
            return None
        namesakes = find_tasks(name)
        if len(namesakes) > 1 and (count := self._parameters(path, name)) is not None:
            nearest = min(namesakes, key=lambda task: abs(len(task.takes) - count))
            if nearest.exercise is not exercise:
                return None
        return _ELSEWHERE if home else _LOOSE

    def _exercise_of(self, path: Path) -> Exercise | None:
        """The exercise that a file or folder belongs to: by the names, or else by its company."""
        folder = path if path.is_dir() else path.parent
        names = [path.stem] if path.suffix == ".ipynb" else []
        if named := next(filter(None, map(_numbered, [*names, folder.name])), None):
            return named
        stems = {each.stem for each in self.files if each.parent == folder}
        company = Counter({each: len(stems & _peculiar_names(each)) for each in EXERCISES})
        (first, most), (_, next_most) = company.most_common(2)
        if most:  # a stray copy or two does not make it a folder of several exercises
            return first if most > 2 * next_most else None
        above = (each.name for each in folder.parents if each.is_relative_to(self.root))
        return next(filter(None, map(_numbered, above)), None)

    def _open(self, task: Task, runner: Runner, path: Path) -> Answer:
        if path.suffix == ".m":
            return OctaveAnswer(task, runner, path, self._base)
        own = self._is_own(path)
        if path.stem == task.name and path.suffix == ".py":
            return FileAnswer(task, runner, OURS if own else PORTS, not own, path, self._base)
        document = self._document(path)
        assert document is not None
        conventions = OURS if own else NOTEBOOKS if path.suffix == ".ipynb" else PORTS
        return DocumentAnswer(task, runner, conventions, not own, document, self._base)

    def _is_own(self, path: Path) -> bool:
        """Did this file begin as one of ours?"""
        if path.suffix == ".ipynb":
            with suppress(ValueError, LookupError, TypeError, RecursionError):
                return "mlclass" in json.loads(path.read_bytes())["metadata"]
            return False
        in_work_folder = any(path.is_relative_to(folder) for folder in self.work_folders)
        return path.suffix == ".py" and (in_work_folder or imports_mlclass(path.parent))

    def _edition_of(self, path: Path) -> str:
        if self._is_own(path):
            return "an mlclass work folder"
        editions = {".ipynb": "another port's notebooks", ".py": "another port's Python scripts"}
        return editions.get(path.suffix, "the course's Octave files")

    def _absence(self, task: Task) -> Missing:
        near = [path for path in self.files if self.exercise_of(path) in (task.exercise, None)]
        for path in self._damaged(task.exercise, None):
            return Missing(f"{short_path(path, self.root)} is damaged, or no notebook.", False)
        simple = re.compile(r"[\W_]").sub
        for path in near:
            alike = simple("", path.name.lower().partition(".")[0]) == task.name.lower()
            if alike and path.stem != task.name:
                stray = short_path(path, self.root)
                return Missing(f"There is {stray}, but it must be called {task.name}{path.suffix}.")
        if self.work_folders:
            return Missing(f"{task.id}.py is missing; `mlclass start DIR` adds it.")
        return Missing(f"There is no {task.name} here.")

    def _damaged(self, *homes: Exercise | None) -> Iterator[Path]:
        notebooks = (path for path in self.files if path.suffix == ".ipynb")
        return (p for p in notebooks if self.exercise_of(p) in homes and not self._document(p))

    def _parameters(self, path: Path, name: str) -> int | None:
        """How many arguments the function needs, or None if it takes any number."""
        text = source_of(path) if path.stem == name and path.suffix != ".ipynb" else ""
        if path.suffix == ".m":
            _, parameters = signature(text) or ([], [])
            return None if words(text) & {"nargin", "varargin"} else len(parameters)
        if not text and (document := self._document(path)):
            text = document.cells[document.cell_of(name) or ""]
        match = re.search(rf"^\s*def\s+{name}\s*\(([^)]*)\)", text, re.MULTILINE)
        return sum("=" not in each for each in match[1].split(",") if each.strip()) if match else 0


# The ranks after those of a folder that is named for the exercise: in one that is known by its
# contents, in no exercise's, and in another's.
_UNNAMED, _LOOSE, _ELSEWHERE = 2, 3, 4


def _is_surely_an_answer(name: str, rank: int) -> bool:
    """A loose sigmoid may be the copy that a later exercise hands out."""
    given = any(name in given_names(each) for each in EXERCISES) if rank == _LOOSE else False
    return rank < _ELSEWHERE and not given


def _content(path: Path) -> bytes:
    """Copies may differ in their line ends."""
    return b"\n".join(path.read_bytes().strip().splitlines())


def find_submission(given: str | None) -> tuple[Submission, Exercise | None]:
    """The answers in or round the named or current folder, and the exercise that this is in."""
    start = Path(given or ".").expanduser().resolve()
    if not start.is_dir():
        raise FileNotFoundError(f"there is no folder {given}; `mlclass start` makes a work folder")
    submission = Submission(enclosing_work_folder(start) or start)
    if not submission.exercises:
        raise ValueError(
            f"{given or 'this'} is not a work folder, and holds no answers to the exercises: go "
            "into yours, name it with --work DIR, or make one with `mlclass start DIR`"
        )
    is_top = start == submission.root and len(submission.exercises) > 1
    return submission, None if is_top else submission.exercise_of(start)


def surroundings(given: str | None) -> tuple[Submission | None, Exercise | None]:
    """The same, for a command that also works where there are no answers."""
    try:
        return find_submission(given)
    except ValueError:
        if given:
            raise
        return None, None


def answer_files(root: Path) -> Iterator[Path]:
    return filter(_may_answer, _files(root))


def _may_answer(path: Path) -> bool:
    old_grader = OLD_GRADER.fullmatch(path.name) if path.suffix == ".m" else path.stem in NEVER_READ
    return path.suffix in SUFFIXES and not old_grader


def _files(root: Path) -> Iterator[Path]:
    seen = 0
    for folder, inner, names in os.walk(root):
        here, seen = Path(folder), seen + len(inner) + len(names)
        if seen > MAX_ENTRIES:
            raise ValueError(
                f"{root} holds over {MAX_ENTRIES:,} files; name a folder nearer the work"
            )
        if "pyvenv.cfg" in names or ("__init__.py" in names and is_ours(here / "__init__.py")):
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

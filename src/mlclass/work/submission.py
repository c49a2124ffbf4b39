"""Find the answer to each task in somebody's folder, whichever edition of the course it is for.

`check` and `grade` both look through this, so they give the same marks.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from mlclass.answers.conventions import NOTEBOOKS, OURS, PORTS
from mlclass.answers.crash import short_path
from mlclass.answers.interface import Answer, Missing
from mlclass.answers.octave.answer import OctaveAnswer
from mlclass.answers.octave.program import find_octave
from mlclass.answers.process import Runner
from mlclass.answers.python.answer import DocumentAnswer, FileAnswer
from mlclass.course import EXERCISES, Exercise
from mlclass.course.catalogue import task_names
from mlclass.course.tasks import Task
from mlclass.work.contents import Contents, Place, content_of
from mlclass.work.folder import enclosing_work_folder, is_in_notebook


class Submission:
    """A folder of answers. Paths are shown from `base`, or else from the current folder."""

    def __init__(self, root: Path, base: Path | None = None) -> None:
        self.root, self._base = root.resolve(), base
        self.contents = Contents(self.root)

    @cached_property
    def exercises(self) -> list[Exercise]:
        """Those that it has work for. One stray copy in another's folder is not enough."""
        contents = self.contents

        def has(exercise: Exercise) -> bool:
            if any((folder / exercise.name).is_dir() for folder in contents.work_folders):
                return True
            places = (contents.places(exercise, name) for name in task_names(exercise))
            best = [min(each.values()) for each in places if each]
            surely = any(place < Place.DOUBTFUL for place in best)
            return surely or len(best) > 1 or any(contents.damaged(exercise))

        return list(filter(has, EXERCISES))

    @cached_property
    def is_ours(self) -> bool:
        """Was it, or some of it, made by `mlclass start`?"""
        return bool(self.contents.work_folders) or any(
            map(self.contents.is_own, self.contents.files)
        )

    def edition(self, tasks: Sequence[Task], runner: Runner) -> str:
        """Words that complete "It found ..."."""
        paths = [path for task in tasks for path in self._chosen(task, runner)]
        names = dict.fromkeys(map(self._edition_of, paths))
        return ", with ".join(names) or ("an mlclass work folder" if self.is_ours else "no answers")

    def detours(self, tasks: Sequence[Task], runner: Runner) -> Iterator[str]:
        """Say where an answer is taken from, if that is not where its stub was handed out."""
        for task in tasks:
            places = self.contents.places(task.exercise, task.name)
            paths = self._chosen(task, runner)
            if Place.HANDED_OUT in places.values() and len(paths) == 1:
                stub = min(places, key=lambda path: (places[path], path.suffix != ".py"))
                if paths[0] != stub and stub.suffix == ".py":
                    graded, stub_name = (short_path(each, self.root) for each in (paths[0], stub))
                    yield f"{stub_name} is untouched, so {graded} is graded."

    def expected(self, tasks: Sequence[Task], named: Sequence[str]) -> list[Task]:
        """Other editions have none of our extra tasks, so there those are left out unless named."""
        return [
            task
            for task in tasks
            if not task.extra
            or self.is_ours
            or any(task.name in name for name in named)
            or self.contents.places(task.exercise, task.name)
        ]

    def language(self, task: Task) -> str:
        """That of its answer or, if there is none, of most of the files."""
        paths = self._chosen(task, Runner()) or self.contents.files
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
        return any(path.suffix != ".m" for each in names for path in self.contents.places(*each))

    def _chosen(self, task: Task, runner: Runner) -> list[Path]:
        """The best placed candidates, less untouched stubs and mere copies.

        People keep the folder as it was handed out, and their answers in another.
        """
        places = self.contents.places(task.exercise, task.name)
        paths = sorted(places, key=places.__getitem__)
        paths = [path for path in paths if places[path] < Place.DOUBTFUL] or paths
        if len(paths) < 2:
            return paths
        paths = [p for p in paths if not self._open(task, runner, p).untouched()] or paths[:1]
        paths = [path for path in paths if places[path] == places[paths[0]]]
        if places[paths[0]] >= Place.KNOWN:  # one in a folder within another's is an old copy
            paths = [p for p in paths if not any(q.parent in p.parent.parents for q in paths)]
        named = [path for path in paths if path.stem == task.name]
        handed_out = named or [path for path in paths if path.stem == task.exercise.name]
        paths = [path for path in handed_out if self.contents.is_own(path)] or named or paths
        return list({content_of(path): path for path in reversed(paths)}.values())[::-1]

    def _open(self, task: Task, runner: Runner, path: Path) -> Answer:
        if path.suffix == ".m":
            return OctaveAnswer(task, runner, path, self._base)
        own = self.contents.is_own(path)
        if path.stem == task.name and path.suffix == ".py":
            return FileAnswer(task, runner, OURS if own else PORTS, not own, path, self._base)
        document = self.contents.document(path)
        assert document is not None
        conventions = OURS if own else NOTEBOOKS if path.suffix == ".ipynb" else PORTS
        return DocumentAnswer(task, runner, conventions, not own, document, self._base)

    def _edition_of(self, path: Path) -> str:
        if self.contents.is_own(path):
            return "an mlclass work folder"
        editions = {".ipynb": "another port's notebooks", ".py": "another port's Python scripts"}
        return editions.get(path.suffix, "the course's Octave files")

    def _absence(self, task: Task) -> Missing:
        near = [
            path
            for path in self.contents.files
            if self.contents.exercise_of(path) in (task.exercise, None)
        ]
        for path in self.contents.damaged(task.exercise, None):
            return Missing(f"{short_path(path, self.root)} is damaged, or no notebook.", False)
        simple = re.compile(r"[\W_]").sub
        for path in near:
            alike = simple("", path.name.lower().partition(".")[0]) == task.name.lower()
            if alike and path.stem != task.name:
                stray = short_path(path, self.root)
                return Missing(f"There is {stray}, but it must be called {task.name}{path.suffix}.")
        if any(is_in_notebook(folder, task.exercise) for folder in self.contents.work_folders):
            return Missing(f"No cell defines {task.name}; `mlclass reset {task.title}` adds one.")
        if self.contents.work_folders:
            return Missing(f"{task.id}.py is missing; `mlclass start DIR` adds it.")
        return Missing(f"There is no {task.name} here.")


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
    return submission, None if is_top else submission.contents.exercise_of(start / "-")


def surroundings(given: str | None) -> tuple[Submission | None, Exercise | None]:
    """The same, for a command that also works where there are no answers."""
    try:
        return find_submission(given)
    except ValueError:
        if given:
            raise
        return None, None

"""`Notebook("ex2")`: what a generated notebook's first cell sets up for the others."""

import dis
import json
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from traceback import walk_tb
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from mlclass.answers.python import transcript
from mlclass.course import DOWNLOADS, EXERCISES, unknown_name
from mlclass.course.catalogue import find_task, task_names
from mlclass.course.wording import spoken
from mlclass.files.sources import Source, open_source
from mlclass.lessons.inputs import DataError
from mlclass.lessons.lesson import Lesson
from mlclass.lessons.terminal import ipython
from mlclass.lessons.wrapping import fill, one_line
from mlclass.work import datasets
from mlclass.work.notebooks.cells import function_cell
from mlclass.work.notebooks.functions import Functions
from mlclass.work.notebooks.stopping import Refusal, TooSoon, stop_gently, without_our_frames


class _Done(NamedTuple):
    """A part that has run to its end."""

    variables: dict[str, Any]  # those that it set
    values: dict[str, str]  # its plain values as text, and those of every part under it, by title


@dataclass
class _Run:
    """How far one driver has got."""

    lesson: Lesson
    done: dict[str, _Done] = field(default_factory=dict)

    def is_current(self, title: str) -> bool:
        """Has the part run, and has nothing under it been run with other values since?"""
        return title in self.done and all(
            each not in self.done or self.done[each].values[each] == values
            for each, values in self.done[title].values.items()
        )


_runs: dict[tuple[str, Source], _Run] = {}  # they outlast a second run of the first cell


class Notebook:
    """Makes an exercise's given functions importable, and joins them to the caller's own.

    `data` is "course" or a folder. Left out, it is the files beside the notebook. If there are
    none, as when it has been uploaded alone, it is `fallback`, or else the bundled data.
    """

    def __init__(
        self, exercise: str, data: str | Path | None = None, *, fallback: str | None = None
    ) -> None:
        by_name = {each.name: each for each in EXERCISES}
        if exercise not in by_name:
            raise unknown_name("exercise", exercise, by_name)
        self._exercise = by_name[exercise]
        self._source = open_source(data, DOWNLOADS)
        if data is None:
            first = next(iter(self._exercise.data))
            self._source = datasets.nearest_source(self._exercise, first, fallback)
        datasets.chosen[self._exercise] = self._source

        namespace = sys._getframe(1).f_globals
        self._functions = Functions(self._exercise, namespace)
        self._functions.install(self._source.folder)
        if shell := ipython():
            names = sorted(task_names(self._exercise))
            stubs = [function_cell(self._exercise, name, solved=False) for name in names]
            transcript.record(shell, self._exercise, stubs)
            stop_gently(shell)
        print(f"{self._exercise.title}. Data: {self._source.description}.")

    def driver(self, name: str, after: Sequence[str] = ()) -> AbstractContextManager[Lesson]:
        """Run one part of a driver in a `with` block, which is given the driver's `Lesson`.

        The block starts with the variables as the parts named in `after` left them, whatever other
        cells have done to them since.
        """
        key = (name, self._source)
        if key not in _runs:
            _runs[key] = _Run(Lesson(name, self._source))
        return self._part(_runs[key], after, sys._getframe(1))

    def hint(self, name: Any, count: int = 1) -> None:
        """Print the first hints for a function."""
        task = find_task(getattr(name, "__name__", name), self._exercise)
        for number, hint in enumerate(task.hints[:count], start=1):
            print(fill(f"Hint {number} of {len(task.hints)}: {spoken(hint, 'python')}") + "\n")
        if count < len(task.hints):
            print(f'For another: notebook.hint("{task.name}", {count + 1})')

    @contextmanager
    def _part(self, run: _Run, after: Sequence[str], cell: FrameType) -> Iterator[Lesson]:
        namespace, lesson = cell.f_globals, run.lesson
        for title in after:
            if not run.is_current(title):
                advice = "again, as it is out of date" if title in run.done else "to its end first"
                raise TooSoon(f'This cell builds on "{title}", above: run that one {advice}.')
        values: dict[str, str] = {}
        for title in after:
            namespace.update(run.done[title].variables)
            values |= run.done[title].values

        lesson.title = ""
        try:
            # An overflow is harmless in a sigmoid, and check_descent explains one in a descent.
            with self._functions.conforming(), np.errstate(over="ignore"):
                yield lesson
        except BaseException as error:
            run.done.pop(lesson.title, None)
            if self._is_refusal(error):
                raise Refusal(one_line(error)) from None
            without_our_frames(error)
            raise
        steps = dis.get_instructions(cell.f_code)
        names = {step.argval for step in steps if re.match("STORE_(NAME|GLOBAL)", step.opname)}
        variables = {name: namespace[name] for name in sorted(names & {*namespace})}
        run.done[lesson.title] = _Done(variables, values | {lesson.title: _plain(variables)})

    def _is_refusal(self, error: BaseException) -> bool:
        """Has mlclass said in plain words what is wrong, with no task of the student's involved?"""
        frames = [frame for frame, _ in walk_tb(error.__traceback__)]
        if any(frame.f_code.co_name in task_names(self._exercise) for frame in frames):
            return False
        ours = frames[-1].f_globals.get("__name__", "").startswith("mlclass.")
        return isinstance(error, DataError | OSError) or (isinstance(error, ValueError) and ours)


def _plain(variables: dict[str, Any]) -> str:
    """The numbers, words and lists among them, as every setting is. Arrays and figures are not."""
    return json.dumps(variables, default=lambda _: None, skipkeys=True)

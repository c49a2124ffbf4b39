"""An answer in Python: a file, a notebook or a script, or a function of a running notebook."""

import inspect
import linecache
import pickle
import sys
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import FunctionType
from typing import Any

from mlclass.answers.conventions import NOTEBOOKS, Convention
from mlclass.answers.crash import short_path
from mlclass.answers.edits import Repair, by_file
from mlclass.answers.interface import Attempt, Run, Survey, Topic
from mlclass.answers.process import Runner
from mlclass.answers.python.advice import REMEDIES, advise
from mlclass.answers.python.definitions import Document
from mlclass.answers.python.request import Attempts, Code, File, Live, Request, Surveying
from mlclass.answers.python.spelling import spell_call
from mlclass.answers.replies import attempts_in, run_in, survey_in
from mlclass.answers.stubs import is_untouched
from mlclass.course import PACKAGES
from mlclass.course.kinds import Case
from mlclass.course.stubs import given_names, student_file
from mlclass.course.tasks import Task


@dataclass
class PythonAnswer(ABC):
    task: Task
    runner: Runner
    conventions: Sequence[Convention]
    foreign: bool

    language = "python"
    explain = staticmethod(advise)

    @abstractmethod
    def code(self, stand_ins: frozenset[str]) -> Code:
        """What the worker needs to get hold of the function."""

    @abstractmethod
    def text(self) -> str:
        """The source, as far as it is known."""

    def imports(self) -> list[str]:
        """What to paste before the function can be called."""
        return []

    def has_other_utils(self) -> bool:
        return False

    def call(
        self, cases: Sequence[Case], convention: Convention, stand_ins: Collection[str]
    ) -> Run:
        request = pickle.dumps(self.request(cases, convention, stand_ins))
        return run_in(self.runner.python(), request, len(cases), self.runner.time_limit)

    def survey(self, case: Case, convention: Convention, stand_ins: Collection[str]) -> Survey:
        text = partial(student_file, self.task.exercise, self.task.name)
        job = Surveying([] if self.foreign else text(solved=False).splitlines(), text(solved=True))
        request = self.request([case], convention, stand_ins)._replace(job=job)
        return survey_in(self.runner.python(), pickle.dumps(request), self.runner.time_limit)

    def attempt(
        self,
        repairs: Sequence[Repair],
        cases: Sequence[Case],
        convention: Convention,
        stand_ins: Collection[str],
        allowance: int,
    ) -> Sequence[Attempt]:
        request, changes = self.request(cases, convention, stand_ins), list(map(by_file, repairs))

        def request_for(first: int) -> bytes:
            return pickle.dumps(request._replace(job=Attempts(changes[first:], allowance)))

        return attempts_in(self.runner.python(), request_for, len(repairs), len(cases))

    def debug(self, case: Case, convention: Convention, stand_ins: Collection[str]) -> None:
        import pdb
        from bdb import BdbQuit

        from mlclass.answers.python.loading import as_arguments, loaded, scope_of

        print("breakpoint() in your code stops at that line.\n")
        request = self.request([case], convention, stand_ins)
        try:
            with loaded(request) as (function, _):
                print(function(*as_arguments(request.calls[0])))
        except BdbQuit:
            pass
        except Exception as error:
            frames, scope = error.__traceback__, scope_of(request)
            while frames and not scope.holds(frames.tb_frame.f_code.co_filename):
                frames = frames.tb_next
            traceback.print_exception(type(error), error, frames, file=sys.stdout)
            if frames:
                print("Type a variable's name to see its value, `up` for the caller, `q` to leave.")
                pdb.post_mortem(frames)

    def untouched(self) -> bool | None:
        return is_untouched(self.text(), "#")

    def spell(self, case: Case, convention: Convention) -> list[str]:
        return spell_call(self.task.name, convention.arguments(self.task, case), self.imports())

    def remedy(self, topic: Topic) -> str:
        return REMEDIES[topic]

    def request(
        self, cases: Sequence[Case], convention: Convention, stand_ins: Collection[str]
    ) -> Request:
        task = self.task
        return Request(
            self.code(frozenset(stand_ins)),
            task.exercise.name,
            task.name,
            [convention.arguments(task, case) for case in cases],
            len(task.returns),
            frozenset({*given_names(task.exercise), *task.uses}),
            frozenset(stand_ins),
            convention.weight_columns,
            {helper: cases[0][name] for helper, name in task.supplied.items()},
            task.watched,
            self.has_other_utils(),
            task.slow_imports,
            self.runner.skip_breakpoints,
        )


@dataclass
class FileAnswer(PythonAnswer):
    path: Path
    base: Path | None = None  # the folder that paths are shown from, if not the current one

    @property
    def place(self) -> str:
        return short_path(self.path, self.base)

    def code(self, stand_ins: frozenset[str]) -> Code:
        return File(self.path)

    def text(self) -> str:
        return self.path.read_text(encoding="utf-8", errors="replace")

    def imports(self) -> list[str]:
        folder = Path(short_path(self.path.parent, self.base)).as_posix()
        reach = [] if folder == "." else [f"import sys; sys.path.insert(0, {folder!r})"]
        return [*reach, f"from {self.path.stem} import {self.task.name}"]


@dataclass
class DocumentAnswer(PythonAnswer):
    """A function in a notebook's file, or among others in a script."""

    document: Document
    base: Path | None = None

    @property
    def place(self) -> str:
        return short_path(self._cell, self.base)

    def code(self, stand_ins: frozenset[str]) -> Code:
        return self.document.definitions(self.task.name, stand_ins)

    def text(self) -> str:
        text = self.document.cells[self._cell]
        return text[max(text.rfind(f"def {self.task.name}"), 0) :].partition("\ndef ")[0]

    def has_other_utils(self) -> bool:
        return self.foreign and self.document.path.suffix.lower() == ".ipynb"

    @property
    def _cell(self) -> str:
        return self.document.cell_of(self.task.name) or ""


@dataclass
class LiveAnswer(PythonAnswer):
    function: Callable[..., Any]

    place = "this notebook"

    def code(self, stand_ins: frozenset[str]) -> Code:
        import cloudpickle

        function = self.function
        try:
            pickled = cloudpickle.dumps(function)
        except (TypeError, pickle.PicklingError) as error:
            raise ValueError(
                f"{self.task.name} uses a global that cannot be copied: {error}"
            ) from None
        origins = {
            each.__name__: each.__code__.co_filename
            for each in (*getattr(function, "__globals__", {}).values(), function)
            if isinstance(each, FunctionType) and each.__module__ == function.__module__
        }
        cells = {cell: "".join(linecache.getlines(cell)) for cell in origins.values()}
        return Live(pickled, [str(Path(entry).resolve()) for entry in sys.path], origins, cells)

    def text(self) -> str:
        try:
            return inspect.getsource(self.function)
        except (OSError, TypeError):
            return ""

    def has_other_utils(self) -> bool:
        return hasattr(sys.modules.get("utils"), "Grader")


def live_answer(task: Task, runner: Runner, function: Callable[..., Any]) -> LiveAnswer:
    """A function that calls our argument checks or given functions was written for this edition.
    Any other may come from another, whose allowances then count."""
    names = getattr(getattr(function, "__code__", None), "co_names", ())
    used = (getattr(function, "__globals__", {}).get(name) for name in names)
    homes = {str(getattr(each, "__module__", "")).partition(".")[0] for each in used}
    return LiveAnswer(task, runner, NOTEBOOKS, not homes & {"mlclass", *PACKAGES}, function)

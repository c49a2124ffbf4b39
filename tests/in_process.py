"""The least that an `Answer` must do: a function that is called right here, with our helpers."""

import contextlib
import copy
import io
import re
import warnings
from importlib import import_module
from types import SimpleNamespace

import numpy as np

from mlclass.answers.conventions import NOTEBOOKS, OURS
from mlclass.answers.crash import SIGNATURE, Crash
from mlclass.answers.interface import Missing, Outcome, Run, Survey
from mlclass.answers.python.advice import REMEDIES, advise
from mlclass.course.stubs import file_names
from mlclass.grader.examiner import Examiner


class InProcess:
    language, place = "python", "this test"
    explain, remedy = staticmethod(advise), REMEDIES.get

    def __init__(self, task, answer, foreign=False):
        """`answer` is a function, or the text of a student's file."""
        self.task, self.foreign, self.watched = task, foreign, {}
        self.conventions = NOTEBOOKS if foreign else OURS
        self.function = self._compiled(answer) if isinstance(answer, str) else answer

    def call(self, cases, convention, stand_ins):
        return Run([self._outcome(convention.arguments(self.task, case)) for case in cases])

    def survey(self, case, convention, stand_ins):
        return Survey({}, [])

    def untouched(self):
        return None

    def spell(self, case, convention):
        return [f"{self.task.name}({', '.join(case)})"]

    def _compiled(self, text):
        namespace = {}
        for name in file_names(self.task.exercise):
            text, imported = re.subn(rf"(?m)^from {name} import {name}$", "", text)
            if imported:
                namespace[name] = self._helper(name)
        exec(text, namespace)
        return namespace[self.task.name]

    def _helper(self, name):
        ours = getattr(import_module(self.task.exercise.package), name)

        def helper(*arguments, **named):
            for key, (watched, place) in self.task.watched.items():
                if watched == name and place < len(arguments):
                    self.watched.setdefault(key, set()).add(float(arguments[place]))
            return ours(*arguments, **named)

        return helper if name in dict(self.task.watched.values()) else ours

    def _outcome(self, arguments):
        copies, self.watched = copy.deepcopy(arguments), {}
        given = [SimpleNamespace(**v) if isinstance(v, dict) else v for v in copies.values()]
        with (
            contextlib.redirect_stdout(io.StringIO()) as printed,
            warnings.catch_warnings(action="ignore"),
        ):
            try:
                returned = self.function(*given)
            except Exception as error:
                called = error.__traceback__.tb_next
                return Outcome(Crash(type(error).__name__ if called else SIGNATURE, str(error)))
        several = len(self.task.returns) > 1 and isinstance(returned, tuple | list)
        return Outcome(
            values=[_value(each) for each in (returned if several else [returned])],
            changed=[name for name in arguments if repr(arguments[name]) != repr(copies[name])],
            printed=printed.getvalue(),
            watched={key: sorted(values) for key, values in self.watched.items()},
        )


def _value(value):
    try:
        array = np.asarray(value)
    except ValueError:
        return f"a {type(value).__name__} of items that differ in shape"
    if array.dtype.kind in "biuf":
        return array.astype(float)
    return None if value is None else "text" if array.dtype.kind == "U" else "something else"


def verdicts_on(task, answer, foreign=False):
    def find(wanted):
        return InProcess(task, answer, foreign) if wanted is task else Missing("")

    return Examiner(find).grade(task)

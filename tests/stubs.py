"""Fill in a stub as a student would. A task is named as on the command line."""

import re
from textwrap import dedent, indent

from mlclass.course import EXERCISES
from mlclass.course.catalogue import find_task, select_tasks
from mlclass.course.stubs import student_file

TASKS = select_tasks([])
FULL_MARKS = 100 * len(EXERCISES)


def task_called(name):
    """A bare name is the first task of that name, as in the reports."""
    return next((task for task in TASKS if task.title == name), None) or find_task(name)


def path_of(folder, name):
    return folder / f"{task_called(name).id}.py"


def filled_in(name, body):
    """The stub's text with `body` in place of its last `raise`, and without any other."""
    task = task_called(name)
    stub = student_file(task.exercise, task.name, solved=False)
    *before, after = re.split(r"^ +raise NotImplementedError.*", stub, flags=re.MULTILINE)
    return "".join(before) + indent(dedent(body).strip("\n"), "    ") + after


def write_answer(folder, name, body):
    path_of(folder, name).write_text(filled_in(name, body), encoding="utf-8")


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def said(verdicts):
    """All the words of the failures' causes and notes."""
    failures = [verdict for verdict in verdicts if verdict.status == "failed"]
    return " ".join(" ".join((verdict.cause, *verdict.notes)) for verdict in failures)

"""Folders of Octave answers as people keep them, made from the solutions in answers/octave."""

import re
import shutil
from pathlib import Path
from textwrap import dedent

import pytest

from mlclass.answers.octave.program import find_octave
from mlclass.course import EXERCISES
from stubs import TASKS, task_called

SOLUTIONS = Path(__file__).parent / "answers" / "octave"
COURSE_TASKS = [task for task in TASKS if not task.extra]
ROOM = re.compile(r"(?<=YOUR CODE HERE ==========\n).*?(?=^% ====)", re.DOTALL | re.MULTILINE)


def _has_octave():
    try:
        return bool(find_octave())
    except FileNotFoundError:
        return False


needs_octave = pytest.mark.skipif(not _has_octave(), reason="install GNU Octave to test .m answers")


def solution(name):
    return (SOLUTIONS / f"{task_called(name).id}.m").read_text(encoding="utf-8")


def filled_in(name, body):
    return ROOM.sub(lambda _: dedent(body).strip("\n") + "\n", solution(name))


def stub(name):
    return filled_in(name, "% Instructions: work the result out.\n\n")


def lay_out(root, pattern="machine-learning-ex{n}/ex{n}", text=solution, only=None):
    """With Windows's line ends, and a comment in its code page."""
    for exercise in EXERCISES:
        if only and exercise.name not in only:
            continue
        folder = root / pattern.format(n=exercise.name[2:], week=int(exercise.name[2:]) + 1)
        shutil.copytree(SOLUTIONS / exercise.name, folder, dirs_exist_ok=True)
        for task in (task for task in COURSE_TASKS if task.exercise is exercise):
            source = text(task.id).replace("\n% ====", "\n% Größe, déjà vu\n% ====", 1)
            (folder / f"{task.name}.m").write_bytes(source.replace("\n", "\r\n").encode("latin-1"))
    return root


def contents(root):
    return {path: path.is_file() and path.read_bytes() for path in root.rglob("*")}


def edited(name, old, new):
    assert old in solution(name)
    return solution(name).replace(old, new)


def graded(root, grade_in, name, body=None, *, source=None, beside=(), time_limit=20):
    """The verdicts on one answer in a solved folder. `beside` are further files."""
    task = task_called(name)
    folder = lay_out(root, "ex{n}", only=[task.exercise.name]) / task.exercise.name
    text = filled_in(name, body) if source is None else source
    for file, content in {f"{task.name}.m": text, **dict(beside)}.items():
        (folder / file).parent.mkdir(exist_ok=True)
        (folder / file).write_bytes(content if isinstance(content, bytes) else content.encode())
    before = contents(root)
    verdicts = grade_in(root, name, time_limit)
    assert contents(root) == before
    return verdicts

"""Read wrong answers, each with its true cause and lines. docs/diagnosis.md gives the format."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent
from typing import Any, NamedTuple

from mlclass.course.catalogue import find_task
from mlclass.course.stubs import student_file
from mlclass.course.tasks import Task

MARK = re.compile(r" +#!.*")
RAISE = re.compile(r"^ +raise NotImplementedError.*", re.MULTILINE)


class WrongAnswer(NamedTuple):
    name: str  # such as ex1-7, for the seventh in ex1.toml
    task: Task
    cause: str
    marked: str  # the whole file, with its marks

    @property
    def text(self) -> str:
        return MARK.sub("", self.marked)

    @property
    def lines(self) -> set[int]:
        numbered = enumerate(self.marked.split("\n"), start=1)
        return {number for number, line in numbered if MARK.search(line)}


def read_answers(folder: Path) -> Iterator[WrongAnswer]:
    for path in sorted(folder.glob("ex*.toml")):
        entries = tomllib.loads(path.read_text(encoding="utf-8"))["answer"]
        for number, entry in enumerate(entries, start=1):
            task = find_task(f"{path.stem}/{entry['task']}")
            *before, after = RAISE.split(student_file(task.exercise, task.name, solved=False))
            marked = "".join(before) + indent(entry["code"].strip("\n"), "    ") + after
            yield WrongAnswer(f"{path.stem}-{number}", task, entry["cause"], marked)


def read_labels(folder: Path) -> dict[str, dict[str, Any]]:
    """By an answer's name: under "true" and "false", some words of the cause that was labelled so;
    under "lines", further lines that are at fault too."""
    path = folder / "labels.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}

"""`mlclass hint` and `mlclass solution`."""

import textwrap
from argparse import Namespace

from mlclass.course.catalogue import find_task
from mlclass.course.stubs import student_file


def hint(args: Namespace) -> int:
    _, task = find_task(args.function)
    if args.count is not None and args.count < 1:
        raise ValueError("the number of hints must be at least 1")
    for number, text in enumerate(task.hints[: args.count], start=1):
        print(textwrap.fill(f"Hint {number} of {len(task.hints)}: {text}", 96) + "\n")
    return 0


def solution(args: Namespace) -> int:
    exercise, task = find_task(args.function)
    print(student_file(exercise, task.name, solved=True), end="")
    return 0

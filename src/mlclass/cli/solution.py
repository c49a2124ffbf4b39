"""`mlclass hint` and `mlclass solution`."""

from argparse import ArgumentParser, Namespace

from mlclass.course.catalogue import find_task
from mlclass.course.stubs import student_file


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("function", metavar="FUNCTION")


def main(args: Namespace) -> int:
    exercise, task = find_task(args.function)
    print(student_file(exercise, task.name, solved=True), end="")
    return 0

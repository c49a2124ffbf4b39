"""`mlclass start` and `mlclass reset`."""

from argparse import ArgumentParser, Namespace

from mlclass.answers.python.crashes import short_path
from mlclass.cli.options import add_work
from mlclass.work import scaffold
from mlclass.work.folder import require_work_folder


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("function", metavar="FUNCTION")
    add_work(parser)


def main(args: Namespace) -> int:
    from mlclass.course.catalogue import find_task

    exercise, task = find_task(args.function)
    folder = require_work_folder(args.work)
    backup = scaffold.reset(folder, exercise, task.name)
    print(f"{short_path(folder / exercise.name / task.name)}.py is a stub again.")
    if backup:
        print(f"Your code is kept in {short_path(backup)}.")
    return 0

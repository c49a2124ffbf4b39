"""`mlclass gradescope`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mlclass.cli.options import add_names
from mlclass.course.catalogue import select_tasks, shortest_names
from mlclass.files.writing import write_file
from mlclass.grader.classroom.autograder import autograder, is_autograder


def add_arguments(parser: ArgumentParser) -> None:
    add_names(parser)
    parser.add_argument(
        "--out", metavar="FILE", default="autograder.zip", help="where (default: %(default)s)"
    )


def main(args: Namespace) -> int:
    tasks, path = select_tasks(args.names), Path(args.out).expanduser()
    write_file(path, autograder(shortest_names(tasks)), is_autograder)
    points = sum(part.points for task in tasks for part in task.parts)
    print(f"Wrote {path}. Upload it to a programming assignment that is worth {points} points.")
    return 0

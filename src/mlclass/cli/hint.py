"""`mlclass hint` and `mlclass solution`."""

import textwrap
from argparse import ArgumentParser, Namespace

from mlclass.course.catalogue import find_task


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("function", metavar="FUNCTION")
    parser.add_argument("count", nargs="?", type=int, metavar="N", help="show only the first N")


def main(args: Namespace) -> int:
    _, task = find_task(args.function)
    if args.count is not None and args.count < 1:
        raise ValueError("the number of hints must be at least 1")
    for number, text in enumerate(task.hints[: args.count], start=1):
        print(textwrap.fill(f"Hint {number} of {len(task.hints)}: {text}", 96) + "\n")
    return 0

"""`mlclass hint`."""

from argparse import ArgumentParser, Namespace

from mlclass.cli.options import add_work
from mlclass.course.catalogue import find_tasks
from mlclass.course.wording import spoken
from mlclass.lessons.wrapping import fill
from mlclass.work.submission import surroundings


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("function", metavar="FUNCTION", help="such as sigmoid or ex2/predict")
    parser.add_argument("count", nargs="?", type=int, metavar="N", help="show only the first N")
    add_work(parser)


def main(args: Namespace) -> int:
    if args.count is not None and args.count < 1:
        raise ValueError("the number of hints must be at least 1")
    submission, here = surroundings(args.work)
    tasks = find_tasks(args.function, here)
    for task in tasks:
        if len(tasks) > 1:
            print(f"{task.id}\n")
        language = submission.language(task) if submission else "python"
        for number, hint in enumerate(task.hints[: args.count], start=1):
            print(fill(f"Hint {number} of {len(task.hints)}: {spoken(hint, language)}") + "\n")
    return 0

"""`mlclass reset`."""

from argparse import ArgumentParser, Namespace

from mlclass.answers.crash import short_path
from mlclass.cli.options import add_work
from mlclass.course.catalogue import find_task
from mlclass.work import scaffold
from mlclass.work.folder import enclosing_work_folder
from mlclass.work.submission import find_submission


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("function", metavar="FUNCTION", help="such as sigmoid or ex2/predict")
    add_work(parser)


def main(args: Namespace) -> int:
    submission, here = find_submission(args.work)
    folder = enclosing_work_folder(submission.root)
    if folder is None:
        raise ValueError(
            f"{submission.root} was not made by `mlclass start`, and mlclass never writes in such "
            "a folder"
        )
    task = find_task(args.function, here, submission.exercises)
    backup = scaffold.reset(folder, task.exercise, task.name)
    print(f"{short_path(folder / task.id)}.py is a stub again.")
    if backup:
        print(f"Your code is kept in {short_path(backup)}.")
    return 0

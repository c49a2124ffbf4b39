"""`mlclass reset`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from mlclass.answers.crash import short_path
from mlclass.cli.options import add_work
from mlclass.course.catalogue import find_task
from mlclass.course.tasks import Task
from mlclass.work import scaffold
from mlclass.work.folder import enclosing_work_folder, is_in_notebook, is_our_notebook, notebook_of
from mlclass.work.submission import find_submission


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("function", metavar="FUNCTION", help="such as sigmoid or ex2/predict")
    add_work(parser)


def main(args: Namespace) -> int:
    submission, here = find_submission(args.work)
    folder = enclosing_work_folder(submission.root)
    notebooks = [
        p for p in submission.contents.files if p.suffix == ".ipynb" and is_our_notebook(p)
    ]
    if folder is None and not notebooks:
        raise ValueError(
            f"{submission.root} was not made by `mlclass start`, and mlclass never writes in such "
            "a folder"
        )
    task = find_task(args.function, here, submission.exercises)
    notebooks = [path for path in notebooks if is_our_notebook(path, task.exercise)]
    if notebook := _notebook(notebooks, folder, task):
        backup = scaffold.reset_cell(notebook, task.exercise, task.name)
        print(f"{task.name} is a stub again in {short_path(notebook)}.")
        if backup:
            print("If it is open in Jupyter, choose File > Reload Notebook from Disk.")
            print(f"The notebook as it was is kept in {short_path(backup)}.")
    if folder and ((folder / f"{task.id}.py").exists() or not notebook):
        backup = scaffold.reset(folder, task.exercise, task.name)
        print(f"{short_path(folder / task.id)}.py is a stub again.")
        if backup:
            print(f"Your code is kept in {short_path(backup)}.")
    return 0


def _notebook(found: Sequence[Path], folder: Path | None, task: Task) -> Path | None:
    """The exercise's notebook, under its first name or another. None if it is done in files."""
    usual = notebook_of(folder, task.exercise) if folder else None
    if usual in found or len(found) == 1:
        return usual if usual in found else found[0]
    if folder and not is_in_notebook(folder, task.exercise):
        return None
    if found:
        raise ValueError(f"there are {' and '.join(map(short_path, found))}; keep only one")
    name = short_path(usual or f"{task.exercise.name}.ipynb")
    raise ValueError(
        f"{name} is missing or damaged; without it, `mlclass start DIR` adds a new one"
    )

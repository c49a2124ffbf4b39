"""`mlclass start`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from mlclass.cli.options import add_data, add_names
from mlclass.work import scaffold
from mlclass.work.folder import is_exercise_folder, is_in_notebook, notebook_of


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="where; existing files are never overwritten")
    add_names(parser)
    add_data(parser)
    parser.add_argument("--solved", action="store_true", help="fill in the solutions")
    parser.add_argument(
        "--notebooks", action="store_true", help="a Jupyter notebook for each exercise, not files"
    )


def main(args: Namespace) -> int:
    folder = Path(args.folder).expanduser()
    if folder.is_dir() and is_exercise_folder(folder.resolve()):  # `mlclass start .` from ex1/
        folder = folder.resolve().parent
    done = scaffold.start(
        folder, args.data, solved=args.solved, names=args.names, notebooks=args.notebooks
    )

    if not done.kept:
        print(f"Made the work folder {folder}" + (", with the solutions." if args.solved else "."))
    else:
        print(f"Kept the {len(done.kept)} files that {folder} already has, unchanged.")
        print(f"Added {_some(done.added)}." if done.added else "Nothing was added.")
    if done.other_data:
        print(
            f"These data files differ from the ones asked for, and were kept: "
            f"{_some(done.other_data)}. To replace them, move them away and run this again."
        )
    if done.missing_data:
        print(
            f"These data files are missing: {_some(done.missing_data)}. "
            "Run this again with --data course, or --data and a folder that has them."
        )
    if done.mismatched:
        print(
            f"{_some(done.mismatched)} only fit one another, so the lost ones were not added "
            "beside "
            "the others. Move those away too, and run this again."
        )
    if not done.kept:
        first = done.exercises[0]
        if is_in_notebook(folder, first):
            print(f"Next: run `jupyter lab` in {folder}, and open {notebook_of(Path(), first)}.")
            if not find_spec("jupyterlab"):
                print("JupyterLab is not installed here; mlclass's `notebooks` extra adds it.")
        else:
            driver = f"python {first.drivers[0]}.py"
            print(f"Next: go into {folder / first.name}, read README.md, and run `{driver}`.")
    return 0


def _some(paths: Sequence[Path]) -> str:
    more = f" and {len(paths) - 6} more" if len(paths) > 6 else ""
    return ", ".join(map(str, paths[:6])) + more

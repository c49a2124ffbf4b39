"""`python ex1.py`: a driver that is run as a script takes the options of `mlclass run`."""

import shutil
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path

from mlclass.answers.python.imports import SolutionUsed, solution_modules
from mlclass.cli.console import guarded
from mlclass.cli.options import add_run_options
from mlclass.cli.run import run_drivers
from mlclass.files.sources import is_ours
from mlclass.lessons.lesson import Lesson
from mlclass.work.drivers import Driver
from mlclass.work.folder import read_marker


def run_driver(main: Callable[[Lesson], None]) -> None:
    """Run a driver's `main` as the command line asks. Exit with a status if it does not finish."""
    file = Path(main.__code__.co_filename).resolve()

    def command() -> int:
        parser = ArgumentParser(description=main.__globals__.get("__doc__"))
        add_run_options(parser)
        args = parser.parse_args()
        driver = Driver(file.stem, file.parent, is_ours(file), main)
        if not driver.ours:
            # Cached bytecode would hide the next edit, if that keeps the size and comes quickly.
            shutil.rmtree(file.parent / "__pycache__", ignore_errors=True)
            read_marker(file.parent.parent)
            if imported := solution_modules():  # the script's imports have run already
                raise ValueError(SolutionUsed(min(imported)))
        return run_drivers([driver], args)

    if status := guarded(command):
        sys.exit(status)

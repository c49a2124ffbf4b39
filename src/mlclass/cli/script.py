"""`python ex1.py`: a driver that is run as a script takes the options of `mlclass run`."""

import sys
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path

from mlclass.cli.console import guarded
from mlclass.cli.run import add_run_options, run_drivers
from mlclass.files.sources import is_ours
from mlclass.lessons.lesson import Lesson
from mlclass.lessons.terminal import ipython
from mlclass.work.drivers import Driver
from mlclass.work.folder import read_marker


def run_driver(main: Callable[[Lesson], None]) -> None:
    """Run a driver's `main` as the command line asks. Exit with a status if it does not finish."""
    file = Path(main.__code__.co_filename).resolve()
    if not file.is_file():  # it was typed at a prompt, or in a cell
        file = Path("driver").absolute()
    # Except under `%run` of this very file, the arguments in IPython are IPython's own.
    arguments = [] if ipython() and Path(sys.argv[0]).resolve() != file else sys.argv[1:]

    def command() -> int:
        driver = Driver(file.stem, file.parent, is_ours(file), main)
        parser = ArgumentParser(description=main.__globals__.get("__doc__"))
        add_run_options(parser, [driver])
        args = parser.parse_args(arguments)
        if not driver.ours:
            read_marker(file.parent.parent)
        return run_drivers([driver], args)

    status = guarded(command)
    if status and not ipython():
        sys.exit(status)

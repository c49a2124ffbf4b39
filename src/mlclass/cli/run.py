"""`mlclass run`."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import mkdtemp

from mlclass.cli.console import complain
from mlclass.lessons.figures import Figures, can_open_windows
from mlclass.lessons.lesson import Lesson
from mlclass.work.drivers import Driver, select_drivers


def run(args: Namespace) -> int:
    return run_drivers(select_drivers(args.drivers, args.work), args)


def run_drivers(drivers: Sequence[Driver], args: Namespace) -> int:
    if args.email and not any("spam" in driver.name for driver in drivers):
        raise ValueError("--email goes with the driver ex6_spam")
    at_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    windows = at_terminal and not args.no_pause and can_open_windows()
    save = args.save or (None if windows else _default_folder())

    status = 0
    for driver in drivers:
        source = driver.source(args.data)
        gap = "" if driver is drivers[0] else "\n\n"
        print(f"{gap}{driver.name}. {driver.banner(source)}")
        with closing(Figures(windows=windows, folder=save)) as figures:
            lesson = Lesson(driver.name, source, figures, args.email)
            stop = driver.play(lesson)
            if stop and stop.status == 2:
                complain(stop.message)
                return 2
            figures.finish()
            if stop:
                complain(stop.message)
                status = stop.status
            lesson.pause("finish")
    return status


def _default_folder() -> Path:
    folder = Path("figures")
    writable = os.access(folder if folder.exists() else ".", os.W_OK)
    return folder if writable else Path(mkdtemp(prefix="mlclass-figures-"))

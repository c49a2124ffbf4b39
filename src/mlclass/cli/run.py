"""`mlclass run`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from mlclass.cli.console import complain
from mlclass.cli.options import add_data, add_work
from mlclass.course import DRIVERS
from mlclass.lessons.figures import Figures, can_open_windows
from mlclass.lessons.gallery import Gallery
from mlclass.lessons.lesson import Lesson
from mlclass.lessons.terminal import in_notebook, is_interactive
from mlclass.lessons.wrapping import fill
from mlclass.work.driver_options import Option
from mlclass.work.drivers import Driver, select_drivers


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "drivers", nargs="+", metavar="DRIVER", help=f"all, or any of {', '.join(DRIVERS)}"
    )
    add_work(parser)
    add_run_options(parser, _our_drivers())


def main(args: Namespace) -> int:
    drivers, left_out = select_drivers(args.drivers, args.work, args.data)
    for flag, takers in _by_flag(_our_drivers()).items():
        if getattr(args, flag) is not None and not any(each.name in takers for each in drivers):
            raise ValueError(f"{flag} goes with the driver {' or '.join(takers)}")
    status = run_drivers(drivers, args)
    mention_left_out(left_out, args.data)
    return status


def add_run_options(parser: ArgumentParser, drivers: Iterable[Driver]) -> None:
    """Add the options that every driver takes, and those that these ones declare."""
    add_data(parser)
    parser.add_argument("--save", metavar="DIR", type=Path, help="save the figures in DIR as PNG")
    parser.add_argument(
        "--no-pause", action="store_true", help="never wait for Enter; save figures, open no window"
    )
    for flag, takers in _by_flag(drivers).items():
        options = list(takers.values())
        how: dict[str, Any] = {"action": "store_const", "const": True}
        if options[0].word:  # always gathered in a list, since drivers may differ in how many
            many = any(option.many for option in options)
            how = {"action": "extend", "nargs": "+" if many else 1, "metavar": options[0].word}
        about = "; ".join(f"{name}: {option.help}" for name, option in takers.items())
        parser.add_argument(flag, dest=flag, help=about.replace("%", "%%"), **how)


def run_drivers(drivers: Sequence[Driver], args: Namespace) -> int:
    settings = {driver.name: _settings(driver, args) for driver in drivers}
    inline = in_notebook()
    windows = not inline and is_interactive() and not args.no_pause and can_open_windows()
    gallery = Gallery(args.save) if args.save or not (windows or inline) else None

    status = 0
    for driver in drivers:
        source = driver.source(args.data)
        gap = "" if driver is drivers[0] else "\n\n"
        print(f"{gap}{driver.name}. {driver.banner(source)}")
        with closing(Figures(windows=windows, inline=inline, gallery=gallery)) as figures:
            stop = driver.play(Lesson(driver.name, source, figures), settings[driver.name])
            if stop and stop.status == 2:
                complain(stop.message)
                return 2
            figures.finish()
            if stop:
                complain(stop.message)
                status = stop.status
            figures.pause("finish")
    return status


def mention_left_out(exercises: Sequence[str], data: str | None) -> None:
    if exercises:
        print(fill(f"Left out, since {data} has none of their files: {', '.join(exercises)}."))


def _our_drivers() -> list[Driver]:
    return [Driver(name, exercise.folder, ours=True) for name, exercise in DRIVERS.items()]


def _by_flag(drivers: Iterable[Driver]) -> dict[str, dict[str, Option]]:
    """For each flag, the drivers that take it and what they declare."""
    found: dict[str, dict[str, Option]] = {}
    for driver in drivers:
        for option in driver.options():
            found.setdefault(option.flag, {})[driver.name] = option
    return found


def _settings(driver: Driver, args: Namespace) -> dict[str, Any]:
    """What the command line sets in this driver. A missing file is found before the work."""
    settings = {}
    for option in driver.options():
        given = getattr(args, option.flag)
        if given is None:
            continue
        if option.word == "FILE":
            for file in given:
                Path(file).expanduser().stat()
        if option.word and not option.many:
            if len(given) > 1:
                raise ValueError(f"{driver.name} takes only one {option.flag}")
            given = given[0]
        settings[option.setting] = given
    return settings

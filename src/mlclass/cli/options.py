"""Command-line options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from mlclass.grader import TIME_LIMIT


def add_data(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--data", metavar="DIR", help="a folder of data files, or `course` to download the course's"
    )


def add_work(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--work", metavar="DIR", help="your work folder (default: the one that you are in)"
    )


def add_run_options(parser: ArgumentParser) -> None:
    add_data(parser)
    parser.add_argument("--save", metavar="DIR", type=Path, help="save the figures in DIR as PNG")
    parser.add_argument(
        "--no-pause", action="store_true", help="never wait for Enter; save figures, open no window"
    )
    parser.add_argument(
        "--email", metavar="FILE", type=Path, action="extend", nargs="+", default=[],
        help="ex6_spam only: judge your own emails too (text or .eml)",
    )  # fmt: skip


def add_time_limit(parser: ArgumentParser) -> None:
    def seconds(text: str) -> float:
        if not 0 < float(text) <= 3600:
            raise ArgumentTypeError("must be above 0 and at most 3600")
        return float(text)

    parser.add_argument(
        "--time-limit", metavar="SECONDS", type=seconds, default=TIME_LIMIT,
        help=f"how long each part may run (default: {TIME_LIMIT:g})",
    )  # fmt: skip

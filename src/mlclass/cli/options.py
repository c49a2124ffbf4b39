"""Command-line options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError


def add_data(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--data", metavar="DIR", help="a folder of data files, or `course` to download the course's"
    )


def add_names(parser: ArgumentParser, default: str = "all") -> None:
    parser.add_argument(
        "names",
        nargs="*",
        metavar="NAME",
        help=f"such as ex2, sigmoid or ex2/predict (default: {default})",
    )


def add_work(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--work", metavar="DIR", help="your work folder (default: the one that you are in)"
    )


def add_time_limit(parser: ArgumentParser) -> None:
    from mlclass.answers.process import TIME_LIMIT

    def seconds(text: str) -> float:
        if not 0 < float(text) <= 3600:
            raise ArgumentTypeError("must be above 0 and at most 3600")
        return float(text)

    parser.add_argument(
        "--time-limit", metavar="SECONDS", type=seconds, default=TIME_LIMIT,
        help=f"the processor time that each function may use (default: {TIME_LIMIT:g})",
    )  # fmt: skip

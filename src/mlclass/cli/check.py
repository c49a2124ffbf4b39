"""`mlclass check`."""

from argparse import ArgumentParser, Namespace

from mlclass.answers.process import Runner
from mlclass.cli.options import add_names, add_time_limit, add_work


def add_arguments(parser: ArgumentParser) -> None:
    add_names(parser)
    add_work(parser)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--watch", action="store_true", help="check again whenever a file is saved")
    mode.add_argument(
        "--debug",
        action="store_true",
        help="make the failing call here, with print and breakpoint()",
    )
    parser.add_argument("--reveal", action="store_true", help="show the fix for a line at fault")
    parser.add_argument("--json", metavar="FILE", help="also write results in Gradescope's format")
    add_time_limit(parser)


def main(args: Namespace) -> int:
    with Runner(args.time_limit, skip_breakpoints=args.debug) as runner:
        runner.python()
        # Imported only now, so that this process and the child load NumPy at the same time.
        from mlclass.cli import check_modes

        mode = (
            check_modes.watch
            if args.watch
            else check_modes.debug
            if args.debug
            else check_modes.once
        )
        return mode(args, runner)

"""The `mlclass` command. Each subcommand's module is imported only when it is called."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib import import_module

from mlclass.cli.console import guarded
from mlclass.cli.options import add_data, add_run_options, add_time_limit, add_work
from mlclass.course import DRIVERS


def main(argv: Sequence[str] | None = None) -> int:
    def dispatch() -> int:
        parser = _parser()
        args: Namespace = parser.parse_args(argv)
        if args.command is None:
            parser.print_help()
            return 2
        status: int = getattr(import_module(f"mlclass.cli.{args.module}"), args.command)(args)
        return status

    return guarded(dispatch)


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="mlclass",
        description="The classic Machine Learning exercises in Python.",
        epilog="New here? `mlclass start my-work` makes a folder to do the exercises in.",
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, module: str, summary: str) -> ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        sub.set_defaults(module=module)
        return sub

    drivers = f"all, or any of {', '.join(DRIVERS)}"
    sub = command("run", "run", "run drivers: print their results and draw their figures")
    sub.add_argument("drivers", nargs="+", metavar="DRIVER", help=drivers)
    add_run_options(sub)
    add_work(sub)

    sub = command("compare", "compare", "compare the drivers' results with reference values")
    sub.add_argument("drivers", nargs="*", metavar="DRIVER", help=f"{drivers} (default: all)")
    add_data(sub)
    add_work(sub)
    sub.add_argument("--json", metavar="FILE", help="also write the comparison to FILE")

    sub = command("start", "start", "make a work folder with stubs, drivers, data and handouts")
    sub.add_argument("folder", metavar="DIR", help="where; existing files are never overwritten")
    add_data(sub)
    sub.add_argument("--solved", action="store_true", help="fill in the solutions")

    sub = command("check", "check", "grade your functions, and explain what is wrong")
    sub.add_argument("names", nargs="*", metavar="NAME", help="exercise or function (default: all)")
    add_work(sub)
    sub.add_argument("--watch", action="store_true", help="check again whenever a file is saved")
    sub.add_argument("--json", metavar="FILE", help="also write results in Gradescope's format")
    add_time_limit(sub)

    sub = command("hint", "hint", "show hints for a function, each more specific than the last")
    sub.add_argument("function", metavar="FUNCTION")
    sub.add_argument("count", nargs="?", type=int, metavar="N", help="show only the first N")

    sub = command("solution", "hint", "show our solution for a function")
    sub.add_argument("function", metavar="FUNCTION")

    sub = command("reset", "start", "restore a function's stub, keeping a backup of your code")
    sub.add_argument("function", metavar="FUNCTION")
    add_work(sub)

    sub = command("grade", "grade", "grade a folder of students' work folders")
    sub.add_argument("submissions", metavar="SUBMISSIONS", help="has one folder per student")
    sub.add_argument("--csv", metavar="FILE", required=True, help="where the marks go")
    add_time_limit(sub)
    return parser

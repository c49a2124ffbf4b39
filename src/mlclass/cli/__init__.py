"""The `mlclass` command.

Each subcommand is the module of that name, with `add_arguments(parser)` and `main(args)`. Only the
chosen one is imported.
"""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module

from mlclass.cli.console import guarded

COMMANDS = {
    "run": "run drivers: print their results and draw their figures",
    "compare": "compare the drivers' results with reference values",
    "start": "make a work folder with stubs, drivers, data and handouts",
    "check": "grade your functions, and explain what is wrong",
    "hint": "show hints for a function, each more specific than the last",
    "solution": "show our solution for a function",
    "reset": "restore a function's stub, keeping a backup of your code",
    "grade": "grade a class's submissions",
    "gradescope": "write an autograder for Gradescope",
}


def main(argv: Sequence[str] | None = None) -> int:
    return guarded(lambda: _dispatch(sys.argv[1:] if argv is None else argv))


def _dispatch(argv: Sequence[str]) -> int:
    overview = _overview()
    command = overview.parse_args(argv[:1]).command
    if command is None:
        overview.print_help()
        return 2

    module = import_module(f"mlclass.cli.{command}")
    summary = COMMANDS[command]
    parser = ArgumentParser(f"mlclass {command}", description=f"{summary[0].upper()}{summary[1:]}.")
    module.add_arguments(parser)
    status: int = module.main(parser.parse_intermixed_args(argv[1:]))
    return status


def _overview() -> ArgumentParser:
    parser = ArgumentParser(
        prog="mlclass",
        description="The classic Machine Learning exercises in Python.",
        epilog="New here? `mlclass start my-work` makes a folder to do the exercises in.",
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser

"""The command-line options that a driver declares for itself.

Each one replaces a setting at the top of the driver's file, which says so like this:

    OPTIONS = {"own_emails": ("--email FILE...", "judge your own emails too")}

`--name WORD` gives the setting a string, `--name WORD...` a list of them, and `--name` gives True.
"""

import ast
from pathlib import Path
from typing import NamedTuple


class Option(NamedTuple):
    setting: str
    flag: str
    word: str  # stands for the value in the help. A FILE must exist.
    many: bool
    help: str


def declared_in(file: Path) -> list[Option]:
    """Read a driver's options without importing it, and so without waiting for its imports."""
    source = file.read_bytes()
    statements = ast.parse(source).body if b"\nOPTIONS" in source else []
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name("OPTIONS")], value):
                return [_option(name, *about) for name, about in ast.literal_eval(value).items()]
    return []


def _option(setting: str, usage: str, help: str) -> Option:
    flag, _, word = usage.partition(" ")
    return Option(setting, flag, word.removesuffix("..."), word.endswith("..."), help)

"""What is sent to the worker: where the code is, and how to call it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from mlclass.answers.edits import Change


class File(NamedTuple):
    """A module that is named after its function."""

    path: Path


class Definitions(NamedTuple):
    """The imports and definitions that a function needs, out of a notebook or a script."""

    path: Path
    cells: Mapping[str, str]  # the text of each, by what errors call it
    statements: Sequence[tuple[str, int]]  # each by its cell and its position in that
    variables: frozenset[str]  # the names that other statements set


class Live(NamedTuple):
    """A function of a running notebook or prompt, with the globals that it uses."""

    pickled: bytes
    search_path: Sequence[str]
    origins: Mapping[str, str]  # the cell that each function is in, which pickling forgets
    cells: Mapping[str, str]


Code = File | Definitions | Live


class Surveying(NamedTuple):
    """Propose edits. The lines of the stub are not the student's."""

    stub: Sequence[str]
    solution: str


class Attempts(NamedTuple):
    """Make the calls with each set of changes, by file, until their work passes the allowance."""

    changes: Sequence[Mapping[str, Sequence[Change]]]
    allowance: int


class Request(NamedTuple):
    code: Code
    exercise: str
    name: str
    calls: Sequence[dict[str, Any]]
    outputs: int
    helpers: frozenset[str]  # the given functions and earlier tasks that the answer may call
    stand_ins: frozenset[str]  # those of them for which ours is used even if it has its own
    columns: bool  # do its helpers return columns?
    supplied: Mapping[str, Any]  # what these stand-ins return
    watched: Mapping[str, tuple[str, int]]
    other_utils: bool  # `utils` is the module that came with another port's notebooks
    slow_imports: Sequence[str]
    skip_breakpoints: bool
    job: Surveying | Attempts | None = None  # if it is not just to make the calls

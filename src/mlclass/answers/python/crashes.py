"""Reduce a Python exception to a `Crash` on a line of the student's own."""

import builtins
import linecache
import re
from collections import ChainMap
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from traceback import walk_tb
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from mlclass.answers.crash import Crash


class Scope(NamedTuple):
    """Whose code is whose. A student's own files are blamed before those that were given."""

    places: Collection[str]  # folders, files or notebook cells
    given: Collection[str] = ()

    def crash(self, error: BaseException) -> Crash:
        kind = type(error).__name__
        if isinstance(error, SyntaxError) and self.holds(error.filename or ""):
            return Crash(kind, error.msg, *_with_code(str(error.filename), error.lineno or 0))
        message = " ".join(str(error).split())[:400]
        frames = list(walk_tb(error.__traceback__))
        crash = Crash(kind, message, *self.blame(frames))
        here = [f for f, line in frames[::-1] if (f.f_code.co_filename, line) == crash[2:4]]
        values = ChainMap(*(f.f_locals for f in here), *(f.f_globals for f in here))
        if message.endswith("is not callable"):
            message += _shadowing(crash.code, values)
        return crash._replace(message=message, shapes=_shapes(crash.code, values))

    def blame(self, frames: Iterable[tuple[FrameType, int]]) -> tuple[str, int, str]:
        """The file, line number and code of the innermost of these frames that is the student's."""
        places = [(frame.f_code.co_filename, line or 0) for frame, line in frames]
        held = {file for file, _ in places}
        held = set(filter(self.holds, held))
        inside = [place for place in places if place[0] in held]
        own = [place for place in inside if Path(place[0]).stem not in self.given]
        return _with_code(*(own or inside or [("", 0)])[-1])

    def holds(self, file: str) -> bool:
        """Paths are resolved: an editor may reach the folder by a link or a mapped drive."""
        if file in self.places or not file or file.startswith("<"):
            return file in self.places
        return _resolved(file).parent in map(_resolved, self.places)


@lru_cache(maxsize=256)
def _resolved(path: str) -> Path:
    return Path(path).resolve()


def _shapes(code: str, values: Mapping[str, Any]) -> str:
    """The arrays that a line names, each with its shape."""
    names = dict.fromkeys(re.findall(r"(?<![\w.])\w+", code.partition("#")[0]))
    arrays = (name for name in names if isinstance(values.get(name), np.ndarray))
    return ", ".join(f"{name} is {values[name].shape}" for name in arrays)


def _shadowing(code: str, values: Mapping[str, Any]) -> str:
    """Has a built-in function that the line calls lost its name to a variable?"""
    for name in re.findall(r"(?<![\w.])(\w+)\s*\(", code):
        if hasattr(builtins, name) and name in values and not callable(values[name]):
            return f"; {name} is {'a number' if np.isscalar(values[name]) else 'a value'} here"
    return ""


def _with_code(file: str, line: int) -> tuple[str, int, str]:
    linecache.checkcache(file)
    return file, line, linecache.getline(file, line).strip()[:200]

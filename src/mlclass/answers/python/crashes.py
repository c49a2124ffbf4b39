"""Reduce a Python exception to a `Crash` on a line of the student's own."""

import linecache
from collections.abc import Collection, Iterable
from pathlib import Path
from traceback import walk_tb
from types import FrameType
from typing import NamedTuple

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
        return Crash(kind, message, *self.blame(walk_tb(error.__traceback__)))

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
        return Path(file).resolve().parent in {Path(place).resolve() for place in self.places}


def _with_code(file: str, line: int) -> tuple[str, int, str]:
    linecache.checkcache(file)
    return file, line, linecache.getline(file, line).strip()[:200]

"""Reduce an exception to what a student needs: the line of theirs, and what went wrong on it."""

import linecache
import os
from collections.abc import Collection, Iterable
from pathlib import Path
from traceback import walk_tb
from types import FrameType
from typing import NamedTuple


class Crash(NamedTuple):
    kind: str
    message: str
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}" if self.message else self.kind

    def quote(self, base: Path | None = None) -> list[str]:
        """The place, then the line of code that is there; nothing if the place is unknown."""
        if not self.file:
            return []
        linecache.checkcache(self.file)
        code = linecache.getline(self.file, self.line).strip()[:200]
        place = f"{short_path(self.file, base)}, line {self.line}"
        return [f"{place}:", f"    {code}"] if code else [place]


class Scope(NamedTuple):
    """Whose code is whose. A student's own files are blamed before those that were given."""

    places: Collection[str]  # folders, files or notebook cells
    given: Collection[str] = ()

    def crash(self, error: BaseException) -> Crash:
        kind = type(error).__name__
        if isinstance(error, SyntaxError) and self._holds(error.filename or ""):
            return Crash(kind, error.msg, str(error.filename), error.lineno or 0)
        message = " ".join(str(error).split())[:400]
        return Crash(kind, message, *self.blame(walk_tb(error.__traceback__)))

    def blame(self, frames: Iterable[tuple[FrameType, int]]) -> tuple[str, int]:
        """Return the file and line of the innermost of these frames that is the student's."""
        places = [(frame.f_code.co_filename, line or 0) for frame, line in frames]
        inside = [place for place in places if self._holds(place[0])]
        own = [place for place in inside if Path(place[0]).stem not in self.given]
        return (own or inside or [("", 0)])[-1]

    def _holds(self, file: str) -> bool:
        return file in self.places or str(Path(file).parent) in self.places


def short_path(path: str | Path, base: Path | None = None) -> str:
    """Spell a path from `base`, or from the current folder, if it lies within that."""
    path, base = Path(path), base or Path.cwd()
    return os.fspath(path.relative_to(base) if path.is_relative_to(base) else path)

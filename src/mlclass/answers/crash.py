"""What stopped somebody's code, reduced to their line and what went wrong on it."""

import os
from pathlib import Path
from typing import NamedTuple

# The grader's own kinds, for any language. All but the first two end the whole run.
UNWRITTEN = "NotImplementedError"
SIGNATURE = "Signature"  # the function does not take these arguments
TIMEOUT, DIED, FLOOD, MEMORY = "Timeout", "Died", "Flood", "Memory"
WANTS_INPUT, EXITED = "WantsInput", "SystemExit"
UNSPOKEN = (TIMEOUT, DIED, FLOOD, MEMORY, WANTS_INPUT, EXITED)  # they are no error messages

LIMITS = {
    TIMEOUT: "It was still running when its time was up. Look for a loop that never ends.",
    FLOOD: "It prints without end. Look for output in a loop that never ends.",
    MEMORY: "It asks for a huge amount of memory. Check the sizes of the arrays that it builds.",
}


class Crash(NamedTuple):
    kind: str
    message: str = ""
    file: str = ""  # a path, or a notebook and cell
    line: int = 0
    code: str = ""  # that line
    fatal: bool = False  # no call can get past it, or trying again would cost too much
    loading: bool = False  # it happened before any call, so no call shows it
    shapes: str = ""  # of the arrays on that line, such as "X is (3, 2), y is (3,)"

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}" if self.message else self.kind

    def quote(self, base: Path | None = None) -> list[str]:
        """The place, then the line of code that is there; nothing if the place is unknown."""
        if not self.file:
            return []
        place = f"{short_path(self.file, base)}, line {self.line}"
        return [f"{place}:", f"    {self.code}"] if self.code else [place]


def short_path(path: str | Path, base: Path | None = None) -> str:
    """Spell a path from `base`, or from the current folder, if it lies within that."""
    path, base = Path(path), (base or Path.cwd()).resolve()
    real = path.resolve() if path.is_absolute() else path
    return os.fspath(real.relative_to(base) if real.is_relative_to(base) else path)

"""Count steps of work: to show progress in a terminal, and to give up in the end."""

import math
import sys
import time
from typing import Any, Self

DELAY = 2.0  # seconds of work before anything is shown


class Progress:
    """A count of steps, with a limit. The clock only decides what is shown, never a result."""

    def __init__(self, label: str, total: int | None = None, limit: float = math.inf) -> None:
        self.steps = 0
        self._label, self._total, self._limit = label, total, limit
        self._start = time.monotonic()
        self._terminal = sys.stderr is not None and sys.stderr.isatty()
        self._bar: Any = None

    @property
    def exhausted(self) -> bool:
        return self.steps >= self._limit

    def add(self, steps: int) -> None:
        self.steps += steps
        if self._bar is not None:
            self._bar.update(steps)
        elif self._terminal and time.monotonic() - self._start >= DELAY:
            from tqdm import tqdm

            self._bar = tqdm(
                desc=self._label, total=self._total, initial=self.steps, unit=" steps", leave=False
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()

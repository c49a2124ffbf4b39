"""Count the solver's steps: to give up in the end, and to show progress meanwhile."""

import sys
import time
from typing import Any

DELAY = 2.0  # seconds of training before progress is shown


class Effort:
    """A budget of steps. The clock only decides what is shown, never the result."""

    def __init__(self, limit: int) -> None:
        self.steps, self.limit = 0, limit
        self._start = time.monotonic()
        self._terminal = sys.stderr is not None and sys.stderr.isatty()
        self._bar: Any = None

    @property
    def exhausted(self) -> bool:
        return self.steps >= self.limit

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self._bar is not None:
            self._bar.update(steps)
        elif self._terminal and time.monotonic() - self._start >= DELAY:
            from tqdm import tqdm

            self._bar = tqdm(desc="Training", unit=" steps", initial=self.steps, leave=False)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

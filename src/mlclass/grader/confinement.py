"""Turn a student's accidents into exceptions. It is no sandbox, and stops nobody who means harm."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import NoReturn

MAX_PRINTED = 10_000_000  # characters for one function, over all its calls
MAX_MEMORY = 2 * 1024**3  # bytes; only Linux can enforce it


# These are not Exceptions, so that a student's `except Exception` does not swallow them.
class Flood(BaseException):
    pass


class WantsInput(BaseException):
    pass


class Printed(io.TextIOBase):
    """Counts what is printed, and keeps none of it."""

    count = 0

    def write(self, text: str) -> int:
        self.count += len(text)
        if self.count > MAX_PRINTED:
            raise Flood
        return len(text)


class _NoKeyboard(io.TextIOBase):
    def read(self, size: int | None = -1) -> NoReturn:
        raise WantsInput

    def readline(self, size: int | None = -1) -> NoReturn:
        raise WantsInput


@contextmanager
def confined(printed: Printed) -> Iterator[None]:
    sys.stdin = _NoKeyboard()
    with redirect_stdout(printed), redirect_stderr(printed), _memory_limit():
        yield


@contextmanager
def _memory_limit() -> Iterator[None]:
    """The limit is lifted afterwards, so that there is room to report having hit it."""
    if sys.platform != "linux":
        yield
        return
    import resource

    before = resource.getrlimit(resource.RLIMIT_DATA)
    tighter = min(limit for limit in (MAX_MEMORY, *before) if limit != resource.RLIM_INFINITY)
    resource.setrlimit(resource.RLIMIT_DATA, (tighter, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)

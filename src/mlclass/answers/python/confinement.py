"""Turn a student's accidents into exceptions. It is no sandbox, and stops nobody who means harm."""

import builtins
import io
import os
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, NoReturn

import numpy as np

from mlclass.answers.process import memory_limit

MAX_PRINTED = 10_000_000  # bytes for one function, over all its calls
KEPT = 2000  # bytes of one call's output
SHARED = ("builtins", "math", "mlclass", "numpy", "os", "random", "re", "scipy")


# These are not Exceptions, so that a student's `except Exception` does not swallow them.
class Flood(BaseException):
    pass


class WantsInput(BaseException):
    pass


class Printed(io.RawIOBase):
    """Counts what is printed, and keeps how it began."""

    count, beginning = 0, b""

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1  # the null device

    def write(self, content: Any) -> int:
        self.count += len(content)
        self.beginning += bytes(content[: KEPT - len(self.beginning)])
        if self.count > MAX_PRINTED:
            raise Flood
        return len(content)

    def close(self) -> None:
        """A wrapper that the student's code puts round it closes it when it goes."""

    def text(self) -> str:
        return self.beginning.decode(errors="replace")


class _NoKeyboard(io.TextIOBase):
    def read(self, size: int | None = -1) -> NoReturn:
        raise WantsInput

    def readline(self, size: int | None = -1) -> NoReturn:
        raise WantsInput


@contextmanager
def confined(printed: Any) -> Iterator[None]:
    sys.stdin = _NoKeyboard()
    stream = io.TextIOWrapper(printed, "utf-8", "replace", write_through=True)
    with (
        redirect_stdout(stream),
        redirect_stderr(stream),
        warnings.catch_warnings(action="ignore"),
        _memory_limit(),
    ):
        yield


def watch_for_changes() -> Callable[[], bool]:
    """Return a function that says whether anything shared within this process has changed.

    Nothing is put back. A process that has been changed is replaced.
    """

    def settings() -> tuple[object, ...]:
        own = (sys.getrecursionlimit(), sys.gettrace(), sys.getprofile(), threading.active_count())
        return *own, np.geterr(), np.get_printoptions(), dict(os.environ), dir(builtins)

    before = settings()
    spaces = [
        (vars(module), {key: value for key, value in vars(module).items() if key[0] != "_"})
        for name, module in list(sys.modules.items())
        if name.partition(".")[0] in SHARED and name.count(".") < 2 and "._" not in name
    ]
    return lambda: (
        settings() != before
        or any(now.get(key) is not value for now, then in spaces for key, value in then.items())
    )


@contextmanager
def _memory_limit() -> Iterator[None]:
    """Linux can refuse an allocation. The limit is lifted afterwards, for room to report that."""
    if sys.platform != "linux":
        yield
        return
    import resource

    before = resource.getrlimit(resource.RLIMIT_DATA)
    tighter = min(limit for limit in (memory_limit(), *before) if limit != resource.RLIM_INFINITY)
    resource.setrlimit(resource.RLIMIT_DATA, (tighter, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)

"""Let a long computation count its steps, without knowing whether anybody is watching."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_watcher: ContextVar[Callable[[], object] | None] = ContextVar("watcher", default=None)


def count_step() -> None:
    """Move the driver's progress bar on by one step, if it is showing one."""
    if watcher := _watcher.get():
        watcher()


@contextmanager
def watching_steps(watcher: Callable[[], object]) -> Iterator[None]:
    """Within the block, call `watcher` for each step that is counted."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)

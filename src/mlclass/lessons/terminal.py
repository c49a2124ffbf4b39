"""Where a driver is running, and how it waits and shows progress at a terminal."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from mlclass.lessons.wrapping import width
from mlclass.numerics.steps import watching_steps

PATIENCE = 0.5  # seconds of work before a progress bar appears, and between its redrawings


def ipython() -> Any:
    """The IPython shell that we are running in, at a terminal or behind a notebook; or None."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def in_notebook() -> bool:
    return hasattr(ipython(), "kernel")


def is_interactive() -> bool:
    """Is somebody there to read the output and press Enter?"""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def wait_for_enter(prompt: str, meanwhile: Callable[[], None]) -> None:
    """Call `meanwhile` until Enter is pressed. input() under Tk would ignore Ctrl-C."""
    print(prompt, end="", flush=True)
    # A thread that is left waiting on a real sys.stdin makes Python abort as it exits.
    real = _is_terminal(sys.stdin)
    read = (lambda: os.read(sys.stdin.fileno(), 1024)) if real else sys.stdin.readline
    keyboard = threading.Thread(target=read, daemon=True)
    keyboard.start()
    while keyboard.is_alive():
        meanwhile()
        time.sleep(0.02)


@contextmanager
def progress_bar(title: str, steps: int | None) -> Iterator[None]:
    """Show the time that the block has taken, and the share of `steps` that it has counted."""
    if not (_is_terminal(sys.stdout) and _is_terminal(sys.stderr)):
        yield
        return
    from tqdm import tqdm

    clock = "  {desc}: {elapsed}"
    full = "  {desc}: {percentage:3.0f}% |{bar}| {elapsed}, {remaining} to go"
    bar = tqdm(
        desc=title, total=steps, bar_format=clock, ncols=width() - 1, delay=PATIENCE, leave=False,
        miniters=0, smoothing=0,
    )  # fmt: skip
    finished = threading.Event()

    def tick() -> None:  # one step of a student's loop can take a long time
        while not finished.wait(PATIENCE):
            bar.update(0)

    def step() -> None:  # a student's own optimiser may count no steps, or more than expected
        bar.bar_format = full if steps and bar.n < steps else clock
        bar.update()

    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        with watching_steps(step):
            yield
    finally:
        finished.set()
        ticker.join()
        bar.close()


def _is_terminal(stream: TextIO | None) -> bool:
    """IDLE's streams claim to be terminals, but have no descriptor and cannot redraw a line."""
    try:
        return stream is not None and os.isatty(stream.fileno())
    except (OSError, ValueError):
        return False

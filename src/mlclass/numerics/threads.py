"""Keep BLAS to one thread, and share out large pieces of work ourselves.

BLAS threads wait for each other at the end of every product. That costs more than it gains on small
products, and many times more on a busy machine, where one of the threads is often not running.
"""

import functools
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np

Piece = TypeVar("Piece")

_lock = threading.Lock()
_holders = 0  # calls that are inside one_blas_thread, from any thread
_allowed: dict[Any, int] = {}  # the threads that each library had before


@functools.cache
def _libraries(with_scipy: bool) -> list[Any]:
    """Find the loaded BLAS libraries, which takes milliseconds. SciPy brings one of its own."""
    from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

    return list(ThreadpoolController().select(user_api="blas").lib_controllers)


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Limit BLAS for the duration. To include SciPy's, import what you need of SciPy first."""
    global _holders
    with _lock:
        _holders += 1
    try:
        with _lock:
            for library in _libraries("scipy.linalg" in sys.modules):
                if (threads := library.num_threads or 1) > 1:
                    _allowed[library] = threads
                    library.set_num_threads(1)
        yield
    finally:
        with _lock:
            _holders -= 1
            while _allowed and not _holders:
                library, threads = _allowed.popitem()
                library.set_num_threads(threads)


def share_out(work: Callable[[Piece], object], pieces: Sequence[Piece]) -> None:
    """Do the work on every piece, on as many threads as `one_blas_thread` took from BLAS.

    Each thread takes the next piece when it is free, so none waits for one that the system has
    paused. Only work that is mostly large NumPy calls gains.
    """
    helpers = min(max(_allowed.copy().values(), default=1), len(pieces), 8) - 1
    remaining, settings = iter(pieces), np.geterr()

    def take_pieces() -> None:
        try:
            with np.errstate(**settings):
                for piece in remaining:
                    work(piece)
        finally:
            list(remaining)  # after an error or Ctrl-C, the others stop too

    if helpers < 1:
        return take_pieces()
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(helpers) as pool:
        others = [pool.submit(take_pieces) for _ in range(helpers)]
        take_pieces()
    for other in others:
        other.result()

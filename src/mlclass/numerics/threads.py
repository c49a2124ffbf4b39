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
Result = TypeVar("Result")

_lock = threading.Lock()
_holders = 0  # calls that are inside one_blas_thread, from any thread
_allowed: dict[Any, int] = {}  # the threads that each library had before
_pools: list[Any] = []  # the helpers of share_out, once it needs them, until the last holder leaves
_MOST_THREADS = 8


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
            while _pools and not _holders:
                _pools.pop().shutdown()


def share_out(work: Callable[[Piece], Result], pieces: Sequence[Piece]) -> list[Result]:
    """Return the work's result for each piece, on the threads that `one_blas_thread` took.

    Each thread takes the next piece when it is free, so none waits for one that the system has
    paused. Only work that is mostly large NumPy calls gains.
    """
    helpers = min(max(_allowed.copy().values(), default=1), len(pieces), _MOST_THREADS) - 1
    if helpers < 1:
        return [work(piece) for piece in pieces]
    remaining, settings = iter(range(len(pieces))), np.geterr()
    results: list[Any] = [None] * len(pieces)

    def take_pieces() -> None:
        try:
            with np.errstate(**settings):
                for k in remaining:
                    results[k] = work(pieces[k])
        finally:
            list(remaining)  # after an error or Ctrl-C, the others stop too

    from concurrent.futures import ThreadPoolExecutor

    with _lock:
        if not _pools:
            _pools.append(ThreadPoolExecutor(_MOST_THREADS - 1))
        others = [_pools[0].submit(take_pieces) for _ in range(helpers)]
    try:
        take_pieces()
    finally:
        for other in others:
            if not other.cancel():  # a helper that has yet to start is not waited for
                other.result()
    return results

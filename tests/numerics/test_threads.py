"""BLAS gets its threads back, and shared work is done exactly once."""

import threading

import numpy as np
import pytest
import scipy.linalg  # noqa: F401  (its BLAS must be limited too)
from threadpoolctl import threadpool_info, threadpool_limits

from mlclass.numerics.threads import one_blas_thread, share_out


def blas_threads():
    return {found["num_threads"] for found in threadpool_info() if found["user_api"] == "blas"}


@pytest.fixture(autouse=True)
def two_threads():
    if not blas_threads():
        pytest.skip("the threads of this BLAS cannot be set")
    with threadpool_limits(2, "blas"):
        yield


def test_the_limit_lasts_until_the_last_holder_leaves():
    first, second = one_blas_thread(), one_blas_thread()
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)  # as when two threads train at once
    assert blas_threads() == {1}
    second.__exit__(None, None, None)
    assert blas_threads() == {2}


def test_pieces_are_shared_between_threads_with_the_callers_error_settings():
    both, done = threading.Barrier(2, timeout=30), []

    def work(piece):
        both.wait()
        done.append((piece, np.geterr()["over"]))

    with one_blas_thread(), np.errstate(over="ignore"):
        share_out(work, range(6))
    assert sorted(done) == [(piece, "ignore") for piece in range(6)]


def test_an_error_in_a_helper_reaches_the_caller_and_lifts_the_limit():
    both = threading.Barrier(2, timeout=30)

    def work(piece):
        both.wait()
        if threading.current_thread() is not threading.main_thread():
            raise MemoryError

    with pytest.raises(MemoryError), one_blas_thread():
        share_out(work, range(2))
    assert blas_threads() == {2}


def test_results_keep_their_order_and_no_helper_outlives_the_limit():
    before, both = threading.active_count(), threading.Barrier(2, timeout=30)

    def work(piece):
        both.wait()
        return -piece

    with one_blas_thread():
        assert share_out(work, range(4)) == [0, -1, -2, -3]
    assert threading.active_count() == before

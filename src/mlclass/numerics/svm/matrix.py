"""The kernel matrix of a set of examples, computed in the parts that the solver asks for."""

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.kernels import Gaussian, Kernel, Linear, Pairwise
from mlclass.numerics.svm.tiles import each, strips, weighted_sum

CACHE_BYTES = 512 * 2**20  # for the prepared examples and the cache together


class KernelMatrix:
    """Keeps the rows that it has computed, if that is cheaper than computing them again."""

    def __init__(self, kernel: Kernel, A: Array, cache_bytes: int = CACHE_BYTES) -> None:
        self._kernel, self._A = kernel, A
        self.eps = float(np.finfo(A.dtype).eps)
        m, n = A.shape
        slow, whole = isinstance(kernel, Pairwise), m * m * A.itemsize
        self.dear = n > 60 or A.itemsize == 8  # whether fetching a single value beats computing it
        self._room = max(cache_bytes - A.nbytes, cache_bytes // 4)
        if isinstance(kernel, Linear):
            keep = m <= 2 * n  # otherwise it is quicker to sum rows without computing them
        else:
            keep = self.dear or whole <= (self._room if n >= 16 else cache_bytes / 4)
        # A part computes its values anew, which is a waste if they would have been kept.
        self.worth_splitting = not slow and (not keep or whole > 2 * self._room)
        if keep and self.worth_splitting:
            self._room //= 2
        self._cache = np.empty((min(m, self._room // (m * A.itemsize)) * keep, m), A.dtype)
        self._slots = np.full(m, -1)  # where each row is in the cache
        self._used = 0
        # The share of rows that must be needed, for all of K to be cheaper than those rows.
        can_fill = n >= 8 and len(self._cache) == m and not slow
        self.break_even = min(0.5 + 30 / n, 0.8) if can_fill else 1

    def part(self, rows: Array) -> "KernelMatrix":
        """Return the kernel matrix of some of the examples."""
        room = self._room if self.dear else 0
        return KernelMatrix(self._kernel, self._A[rows], room)

    def whole(self) -> Array:
        """Fill the cache with all of K, which takes half the products that its rows would."""
        self._slots, self._used = np.arange(len(self._A)), len(self._A)
        K = self._compute(self._cache, self._A, self._A)
        if isinstance(self._kernel, Gaussian):  # a narrow one has its worst errors on the diagonal
            np.fill_diagonal(K, 1)
        return K

    def square(self, rows: Array) -> Array:
        """Return K[rows][:, rows]."""
        K = np.empty((len(rows), len(rows)), self._A.dtype)
        slots = self._slots[rows]
        known, new = (slots >= 0).nonzero()[0], (slots < 0).nonzero()[0]
        if not self.dear or not len(known):
            A = self._A[rows]
            return self._compute(K, A, A)

        def fetch(strip: slice) -> None:
            K[known[strip]] = self._cache[slots[known[strip]]].take(rows, axis=1, mode="clip")

        each(fetch, strips(len(known), len(self._A)), 2 * K.size)
        if len(new):
            columns = K.take(new, axis=1)
            columns[new] = self.square(rows[new])
            K[new] = columns.T
        return K

    def times(self, rows: Array, weights: Array) -> Array:
        """Return weights @ K[rows]."""
        A, weights = self._A, weights.astype(self._A.dtype)
        if not len(self._cache):
            return self._kernel.times(A[rows], weights, A)
        self._keep(rows)
        kept, by_slot = self._slots[rows] >= 0, np.zeros(self._used)
        by_slot[self._slots[rows[kept]]] = weights[kept]
        total = weighted_sum(by_slot, self._cache[: self._used])
        if not kept.all():
            total += self._kernel.times(A[rows[~kept]], weights[~kept], A)
        return total

    def _keep(self, rows: Array) -> None:
        """Put as many of the rows in the cache as fit, emptying it first if then they all do."""
        new = rows[self._slots[rows] < 0]
        if len(rows) <= len(self._cache) < self._used + len(new):
            self._slots[:], self._used, new = -1, 0, rows
        new = new[: len(self._cache) - self._used]
        self._compute(self._cache[self._used : self._used + len(new)], self._A[new], self._A)
        self._slots[new] = np.arange(self._used, self._used + len(new))
        self._used += len(new)

    def _compute(self, K: Array, A: Array, B: Array) -> Array:
        """Fill K with block(A, B). If that is symmetric, half of it is mirrored."""

        def fill(rows: slice, columns: slice) -> None:
            if A is B:  # stop at the diagonal
                rows = slice(rows.start, min(rows.stop, columns.stop))
            if rows.start < rows.stop:
                tile = self._kernel.block(A[rows], B[columns], K[rows, columns])
                if A is B and rows.start < columns.start:
                    above = min(rows.stop, columns.start)
                    K[columns, rows.start : above] = tile[: above - rows.start].T

        self._kernel.tile(fill, len(A), *B.shape)
        return K

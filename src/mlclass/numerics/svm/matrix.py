"""The kernel matrix of a set of examples, computed in the parts that the solver asks for."""

from collections.abc import Callable
from functools import partial

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.kernels import Kernel, Linear, Pairwise
from mlclass.numerics.svm.tiles import Tile, each, spread, strips, tiles, weighted_sum
from mlclass.numerics.svm.triangle import Triangle

CACHE_BYTES = 512 * 2**20  # for the prepared examples and the cache together


class KernelMatrix:
    """Keeps the rows that it has computed, if that is cheaper than computing them again."""

    def __init__(self, kernel: Kernel, A: Array, cache_bytes: int = CACHE_BYTES) -> None:
        self._kernel, self._A = kernel, A
        self.eps = float(np.finfo(A.dtype).eps)
        m, n = A.shape
        self.dear = n > 60 or A.itemsize == 8  # whether fetching a value beats computing it
        self._room = max(cache_bytes - A.nbytes, cache_bytes // 4)
        # Linear rows are mostly quicker to sum without computing them.
        keep = m <= 2 * n or not isinstance(kernel, Linear)
        # A part computes its values anew, which is a waste if they would have been kept.
        crowded = not keep or m * m * A.itemsize > 2 * self._room
        self.worth_splitting = crowded and not isinstance(kernel, Pairwise)
        self._capacity = min(m, self._room // (m * A.itemsize)) * keep
        self._forget()

    @property
    def can_fill(self) -> bool:
        """Whether the cache is empty, and `whole` is a quick way to sums of rows."""
        return self._capacity > 0 and not self._used and not isinstance(self._kernel, Pairwise)

    def part(self, rows: Array) -> "KernelMatrix":
        """Return the kernel matrix of some of the examples, which takes over the cache's room."""
        self._forget()
        return KernelMatrix(self._kernel, self._A[rows], self._room)

    def nearly_diagonal(self) -> bool:
        """Whether conjugate gradients on all of K are likely to beat working sets.

        They are if rows hardly disturb each other; most are then support vectors, too. A sample
        gives the sum of a row's squared correlations with the others. Small matrices tolerate more.
        """
        m, n = self._A.shape
        K = self.square(spread(m, min(48 + m // 100, 500))).astype(float)
        K -= K.mean(axis=0)
        K -= K.mean(axis=1, keepdims=True)
        diagonal = K.diagonal().mean()
        K += diagonal / (len(K) - 1)  # what centring has moved off the diagonal
        np.fill_diagonal(K, 0)
        most = min(2 * (n - 2) ** 2, 80, (13_000 / m) ** 2)
        return bool(m * np.vdot(K, K) / K.size < most * diagonal**2)

    def whole(self) -> tuple[Callable[[Array], Array], int]:
        """Return a function for weights @ K, and how many conjugate steps it is worth using for.

        All of K takes half the products that its rows would. If it fits, it fills the cache.
        """
        m = len(self._A)
        if self._capacity < m:
            triangle = Triangle(self._kernel, self._A, self._room)
            return triangle.times, min(int(5 / triangle.cost), 40)
        self._used, self._slots = m, np.arange(m)
        self._cache = self._compute(np.empty((m, m), self._A.dtype), self._A, self._A)
        return partial(weighted_sum, K=self._kernel.mend_diagonal(self._cache)), 25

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

    def times(self, rows: Array, weights: Array, lasting: Array) -> Array:
        """Return weights @ K[rows]. `lasting` marks the rows that will probably be needed again."""
        A, weights = self._A, weights.astype(self._A.dtype)
        if self._capacity and (self.dear or self._used or np.count_nonzero(lasting) > 100):
            self._keep(rows if self.dear else rows[lasting])
        if not self._used:
            return self._kernel.times(A[rows], weights, A)
        kept, by_slot = self._slots[rows] >= 0, np.zeros(self._used)
        by_slot[self._slots[rows[kept]]] = weights[kept]
        total = weighted_sum(by_slot, self._cache[: self._used])
        if not kept.all():
            total += self._kernel.times(A[rows[~kept]], weights[~kept], A)
        return total

    def times_outside(self, part: Array, rows: Array, weights: Array) -> Array:
        """Return weights @ K[rows], except that the columns in `part` need not be right."""
        A, weights = self._A[rows], weights.astype(self._A.dtype)
        if isinstance(self._kernel, Linear):
            return self._kernel.times(A, weights, self._A)
        total, others = np.zeros(len(self._A)), np.delete(np.arange(len(self._A)), part)
        for strip in strips(len(others), A.shape[1], least=4096):
            total[others[strip]] = self._kernel.times(A, weights, self._A[others[strip]])
        return total

    def _forget(self) -> None:
        """Free the cache. It gets its memory when it is next used."""
        self._cache = np.empty((0, len(self._A)), self._A.dtype)
        self._slots = np.full(len(self._A), -1)  # where each row is in the cache
        self._used = 0

    def _keep(self, rows: Array) -> None:
        """Put as many of the rows in the cache as fit, emptying it first if then they all do."""
        if not len(self._cache):
            self._cache = np.empty((self._capacity, len(self._A)), self._A.dtype)
        new = rows[self._slots[rows] < 0]
        if len(rows) <= len(self._cache) < self._used + len(new):
            self._slots[:], self._used, new = -1, 0, rows
        new = new[: len(self._cache) - self._used]
        self._compute(self._cache[self._used : self._used + len(new)], self._A[new], self._A)
        self._slots[new] = np.arange(self._used, self._used + len(new))
        self._used += len(new)

    def _compute(self, K: Array, A: Array, B: Array) -> Array:
        """Fill K with block(A, B). If that is symmetric, half of it is mirrored."""

        def fill(tile: Tile) -> None:
            rows, columns = tile
            if A is B:  # stop at the diagonal
                columns = slice(columns.start, min(rows.stop, columns.stop))
            if columns.start < columns.stop:
                values = self._kernel.block(A[rows], B[columns], K[rows, columns])
                if A is B and columns.start < rows.start:
                    left = min(rows.start, columns.stop)
                    K[columns.start : left, rows] = values[:, : left - columns.start].T

        each(fill, tiles(len(A), *B.shape)[::-1], K.size * self._kernel.cost(A.shape[1]))
        return K

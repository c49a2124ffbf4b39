"""The kernel matrix of a set of examples, computed in the parts that the solver asks for."""

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.kernels import Gaussian, Kernel, Linear, Pairwise
from mlclass.numerics.svm.tiles import strips

CACHE_BYTES = 300 * 2**20


class KernelMatrix:
    """Keeps the rows that it has computed, if that is cheaper than computing them again."""

    def __init__(self, kernel: Kernel, A: Array, cache_bytes: int = CACHE_BYTES) -> None:
        self._kernel, self._A, self._cache_bytes = kernel, A, cache_bytes
        self.eps = float(np.finfo(A.dtype).eps)
        m, n = A.shape
        # A part computes its values anew, which is a waste if they are dear.
        self.worth_splitting = m > 30 * n and not isinstance(kernel, Pairwise)
        fit = min(m, cache_bytes // (m * A.itemsize))
        capacity = fit if _worth_keeping(kernel, m, n, all_fit=fit == m) else 0
        self._cache = np.empty((capacity, m), A.dtype)
        self._slots = np.full(m, -1)  # where each row is in the cache
        self._used = 0

    def part(self, rows: Array) -> "KernelMatrix":
        """Return the kernel matrix of some of the examples."""
        return KernelMatrix(self._kernel, self._A[rows], self._cache_bytes // 4)

    def square(self, rows: Array) -> Array:
        """Return K[rows][:, rows]."""
        slots = self._slots[rows]
        new = (slots < 0).nonzero()[0]
        if len(new) == len(rows):
            return self._computed_square(rows)
        K = np.empty((len(rows), len(rows)), self._A.dtype)
        for row, slot in zip(K, slots.tolist(), strict=True):
            if slot >= 0:
                self._cache[slot].take(rows, out=row, mode="clip")  # the mode that does not copy
        if len(new):
            columns = K.take(new, axis=1)
            columns[new] = self._computed_square(rows[new])
            K[new] = columns.T
        return K

    def _computed_square(self, rows: Array) -> Array:
        """Compute the upper triangle, strip by strip, and mirror it."""
        B = self._A[rows]
        K = np.empty((len(B), len(B)), B.dtype)
        for strip in strips(len(B), len(B), least=min(4 * B.shape[1], 256)):
            upper = K[strip, strip.start :] = self._kernel.block(B[strip], B[strip.start :])
            K[strip.stop :, strip] = upper[:, len(upper) :].T
        return K

    def times(self, rows: Array, weights: Array) -> Array:
        """Return weights @ K[rows]."""
        A, weights = self._A, weights.astype(self._A.dtype)
        if not len(self._cache):
            return self._kernel.times(A[rows], weights, A)
        self._keep(rows)
        kept = self._slots[rows] >= 0
        total = np.zeros(len(A))
        if not kept.all():
            total += self._kernel.times(A[rows[~kept]], weights[~kept], A)
        slots, weights = self._slots[rows[kept]], weights[kept]
        for strip in strips(len(slots), len(A), least=4):
            total += weights[strip] @ self._cache[slots[strip]]
        return total

    def _keep(self, rows: Array) -> None:
        """Put as many of the rows in the cache as fit, emptying it first if then they all do."""
        new = rows[self._slots[rows] < 0]
        if len(rows) <= len(self._cache) < self._used + len(new):
            self._slots[:], self._used, new = -1, 0, rows
        new = new[: len(self._cache) - self._used]
        space = self._cache[self._used : self._used + len(new)]
        for strip in strips(len(new), len(self._A), least=4 * self._A.shape[1]):
            self._kernel.block(self._A[new[strip]], self._A, space[strip])
        self._slots[new] = np.arange(self._used, self._used + len(new))
        self._used += len(new)


def _worth_keeping(kernel: Kernel, m: int, n: int, all_fit: bool) -> bool:
    if isinstance(kernel, Linear):
        return m <= 2 * n  # otherwise it is quicker to sum rows without ever computing them
    return not isinstance(kernel, Gaussian) or n >= (16 if all_fit else 64)

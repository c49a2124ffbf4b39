"""Products with a kernel matrix that is too large to hold, from the tiles below its diagonal."""

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.kernels import Kernel
from mlclass.numerics.svm.tiles import Tile, strips, summed


class Triangle:
    """Keeps as many of the tiles as fit in `room` bytes, and computes the others each time."""

    def __init__(self, kernel: Kernel, A: Array, room: int) -> None:
        self._kernel, self._A = kernel, A
        sides = strips(len(A), 512)
        self._tiles = [
            (rows, columns) for k, rows in enumerate(sides) for columns in sides[: k + 1]
        ]
        side = sides[0].stop
        count = min(len(self._tiles), room // (side * side * A.itemsize))
        self._kept, self._known = np.empty((count, side, side), A.dtype), np.zeros(count, bool)
        self.cost = 1.1 - count / len(self._tiles)  # of a product, where the first costs 1

    def times(self, weights: Array) -> Array:
        """Return weights @ K."""
        A, rows, weights = self._A, weights.nonzero()[0], weights.astype(self._A.dtype)
        if len(rows) < self.cost * len(A) / 2:
            return self._kernel.times(A[rows], weights[rows], A)

        def add(total: Array, numbered: tuple[int, Tile]) -> None:
            k, (rows, columns) = numbered
            tile = self._tile(k, rows, columns)
            total[columns] += weights[rows] @ tile
            if rows != columns:
                total[rows] += tile @ weights[columns]

        return summed(add, list(enumerate(self._tiles)), (len(A),), len(A) ** 2)

    def _tile(self, k: int, rows: slice, columns: slice) -> Array:
        A, B = self._A[rows], self._A[columns]
        out = self._kept[k, : len(A), : len(B)] if k < len(self._kept) else None
        if out is not None and self._known[k]:
            return out
        tile = self._kernel.block(A, B, out)
        self._known[k : k + 1] = True
        return self._kernel.mend_diagonal(tile) if rows == columns else tile

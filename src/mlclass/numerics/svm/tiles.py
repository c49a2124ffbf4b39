"""Go through large arrays in pieces that stay in the processor's cache, and on several threads."""

from collections.abc import Callable

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.threads import share_out

TILE = 2**17  # numbers


def strips(count: int, width: int, least: int = 1) -> list[slice]:
    """Cut `count` rows of `width` numbers into strips of one tile, but of at least `least` rows."""
    rows = max(TILE // max(width, 1), least, 1)
    return [slice(start, min(start + rows, count)) for start in range(0, count, rows)]


def each(work: Callable[[slice], None], pieces: list[slice], nanoseconds: float) -> None:
    """Do the work on every piece: on several threads, if all of it takes long enough."""
    if nanoseconds > 3e6:
        share_out(work, pieces)
    else:
        for piece in pieces:
            work(piece)


def spread(count: int, most: int) -> Array:
    """Return up to `most` row numbers, evenly spread over `count` rows."""
    taken = min(count, most)
    return np.arange(taken) * count // taken


def dots(A: Array, B: Array) -> Array:
    """Return the dot product of each row of A with the same row of B."""
    return np.asarray(np.einsum("ij,ij->i", A, B))


def weighted_sum(weights: Array, K: Array) -> Array:
    """Return weights @ K, without reading the rows that have no weight if they are most."""
    weights, rows = weights.astype(K.dtype), weights.nonzero()[0]
    sparse = len(rows) < len(K) / 5
    size = K.shape[1] * (len(rows) if sparse else len(K))
    if size <= (TILE if sparse else 32 * TILE):
        return np.asarray(weights[rows].dot(K[rows]) if sparse else weights.dot(K), float)
    pieces = strips(len(rows), K.shape[1], 8) if sparse else strips(len(K), K.shape[1] // 16)
    sums = {}

    def add(piece: slice) -> None:
        chosen = rows[piece] if sparse else piece
        sums[piece.start] = weights[chosen].dot(K[chosen])

    each(add, pieces, size * (0.4 if sparse else 0.2))
    return np.asarray(np.sum([sums[piece.start] for piece in pieces], axis=0, dtype=float))

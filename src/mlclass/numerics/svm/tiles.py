"""Go through large arrays in pieces that stay in the processor's cache, and on several threads."""

import itertools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.threads import Piece, Result, share_out

Tile = tuple[slice, slice]  # rows and columns
TILE = 2**18  # numbers


def strips(count: int, width: int, least: int = 1) -> list[slice]:
    """Cut `count` rows of `width` numbers into strips of one tile, but of at least `least` rows."""
    rows = max(TILE // max(width, 1), least, 1)
    return [slice(start, min(start + rows, count)) for start in range(0, count, rows)]


def tiles(height: int, width: int, n: int) -> list[Tile]:
    """Cut the products of `height` rows with `width` rows, of n numbers each, into tiles.

    Wide tiles are the quickest to go through, but long rows only multiply well in tall ones.
    """
    count = 2 * round(height * width * (1 + n / 100) / (2 * TILE) + 0.2) or 1
    down = max(1, min(count, height // min(2 * n, 256)))
    across = max(1, min(-(-count // down), width // 160))
    return list(itertools.product(_evenly(height, down), _evenly(width, across)))


def _evenly(count: int, pieces: int) -> list[slice]:
    return [slice(k * count // pieces, (k + 1) * count // pieces) for k in range(pieces)]


def each(work: Callable[[Piece], Result], pieces: list[Piece], nanoseconds: float) -> list[Result]:
    """Return the work's result for every piece: from several threads, if it takes long enough."""
    return share_out(work, pieces) if nanoseconds > 6e5 else [work(piece) for piece in pieces]


def summed(
    add: Callable[[Array, Piece], None], pieces: list[Piece], shape: Any, nanoseconds: float
) -> Array:
    """Return the total that add(total, piece) builds up, in an order that threads do not change."""

    def share(first: int) -> Array:
        total = np.zeros(shape)
        for piece in pieces[first::16]:
            add(total, piece)
        return total

    return np.asarray(sum(each(share, list(range(min(len(pieces), 16))), nanoseconds)))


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
    if size <= (TILE if sparse else 16 * TILE):
        return np.asarray(weights[rows].dot(K[rows]) if sparse else weights.dot(K), float)
    pieces: list[Any]
    if sparse:
        pieces = [rows[piece] for piece in strips(len(rows), 2 * K.shape[1], 8)]
    else:
        pieces = _evenly(len(K), 2 * (1 + size // (32 * TILE)))

    def add(total: Array, rows: Any) -> None:
        total += weights[rows].dot(K[rows])

    return summed(add, pieces, K.shape[1], math.inf)

"""Go through large arrays in pieces that stay in the processor's cache."""

from collections.abc import Iterator

import numpy as np

from mlclass.numerics.arrays import Array

TILE = 2**16  # numbers


def strips(count: int, width: int, least: int = 1) -> Iterator[slice]:
    """Cut `count` rows of `width` numbers into strips of one tile, but of at least `least` rows."""
    rows = max(TILE // max(width, 1), least, 1)
    return (slice(start, min(start + rows, count)) for start in range(0, count, rows))


def spread(count: int, most: int) -> Array:
    """Return up to `most` row numbers, evenly spread over `count` rows."""
    taken = min(count, most)
    return np.arange(taken) * count // taken


def dots(A: Array, B: Array) -> Array:
    """Return the dot product of each row of A with the same row of B."""
    return np.asarray(np.einsum("ij,ij->i", A, B))

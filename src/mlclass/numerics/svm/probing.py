"""Find out from a kernel function's values whether a formula for whole blocks can replace it."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.kernels import (
    Gaussian,
    Kernel,
    KernelFunction,
    Linear,
    Pairwise,
    Radial,
    call_on_pairs,
)
from mlclass.numerics.svm.tiles import dots, spread, strips

Test = Callable[[Array, Array, Array], bool]  # do these pairs have these values?

_LADDER = 2.0 ** np.arange(-24, 16)  # distances to try, in units of the data's own extent


def recognise(function: KernelFunction, X: Array) -> Kernel:
    """Return the formula that gives the function's values on X or, failing that, the function."""
    sample = X[spread(len(X), 128)]
    with np.errstate(all="ignore"):
        centre = sample.mean(axis=0)
        farthest = [_squares(X[rows], centre).max() for rows in strips(*X.shape)]
    extent = float(np.max(farthest))  # the squared radius of the data
    if not extent + np.abs(centre).max() < 1e150:
        raise ValueError("X has values too large to square; scale the features")

    real = _near_and_far_pairs(sample, centre)
    real_values = call_on_pairs(function, *real)
    made_up = _answered(function, *_made_up_pairs(sample, extent))
    A, B, values = map(np.concatenate, zip((*real, real_values), made_up, strict=True))

    def holds(test: Test) -> bool:
        return test(A, B, values) and all(
            test(P, Q, call_on_pairs(function, P, Q)) for P, Q in _pairs_with_every_row(X)
        )

    if holds(_is_dot_product):
        offset = float(centre @ centre)
        if offset > 100 * _squares(sample, centre).mean():
            return Linear(extent, centre)
        return Linear(extent + offset, np.zeros_like(centre))  # which saves a copy of X
    if (gamma := _decay(_squares(A, B), values)) and holds(partial(_is_decay, gamma, 1)):
        magnitude = 1 + 2 * gamma * extent
        if magnitude < 1e6:
            return Gaussian(magnitude, gamma, centre)
        return Radial(1, gamma, "sqeuclidean")
    if (gamma := _decay(_squares(A, B) ** 0.5, values)) and holds(partial(_is_decay, gamma, 0.5)):
        return Radial(1, gamma, "euclidean")

    magnitude = float(np.abs(real_values).max())
    _require_symmetry(real_values, call_on_pairs(function, *real[::-1]), magnitude)
    own = call_on_pairs(function, X, X)
    probes = np.concatenate([A, X]), np.concatenate([B, X]), np.concatenate([values, own])
    return Pairwise(max(magnitude, float(np.abs(own).max())), function, probes)


def _near_and_far_pairs(sample: Array, centre: Array) -> tuple[Array, Array]:
    """Pair some rows with themselves, with their nearest other row and with their farthest."""
    Z = sample - centre
    own = spread(len(Z), 8)
    distances = dots(Z, Z) - 2 * Z[own] @ Z.T  # less a constant in each row
    farthest = distances.argmax(axis=1)
    distances[np.arange(len(own)), own] = np.inf
    partners = np.concatenate([own, distances.argmin(axis=1), farthest])
    return sample[np.concatenate([own, own, own])], sample[partners]


def _made_up_pairs(sample: Array, extent: float) -> tuple[Array, Array]:
    """Return pairs that a later prediction might meet: at every distance, and across the origin."""
    n = sample.shape[1]
    anchors = sample[np.arange(len(_LADDER)) * len(sample) // len(_LADDER)]
    direction = np.cos(np.arange(anchors.size) ** 2).reshape(-1, n) * ((extent or 1) / n) ** 0.5
    moved = anchors + _LADDER[:, None] * direction
    x, far = sample[:1], moved[-1:]
    return np.concatenate([anchors, x, 0 * x, far]), np.concatenate([moved, -x, 0 * x, far])


def _answered(function: KernelFunction, A: Array, B: Array) -> tuple[Array, Array, Array]:
    """Return the made-up pairs that the function answers, with its values. It owes no answer."""
    values = np.full(len(A), np.nan)
    with np.errstate(all="ignore"):
        with contextlib.suppress(Exception):
            return A, B, call_on_pairs(function, A, B)
        for i in range(len(A)):
            with contextlib.suppress(Exception):
                values[i : i + 1] = call_on_pairs(function, A[i : i + 1], B[i : i + 1])
    known = ~np.isnan(values)
    return A[known], B[known], values[known]


def _pairs_with_every_row(X: Array) -> Iterator[tuple[Array, Array]]:
    """Pair every row with itself, and with the row half the set away."""
    half = len(X) // 2
    for rows in strips(len(X) - half, 3 * X.shape[1]):
        first, second = X[rows], X[half:][rows]
        yield np.concatenate([first, second, first]), np.concatenate([first, second, second])


def _squares(A: Array, B: Array) -> Array:
    difference = A - B
    return dots(difference, difference)


def _is_dot_product(A: Array, B: Array, values: Array) -> bool:
    allowed = 1e-12 * np.sqrt(dots(A, A)) * np.sqrt(dots(B, B))
    return bool((np.abs(values - dots(A, B)) <= allowed).all())


def _is_decay(gamma: float, power: float, A: Array, B: Array, values: Array) -> bool:
    expected = np.exp(-gamma * _squares(A, B) ** power)
    return bool((np.abs(values - expected) <= 1e-9 * expected + 1e-300).all())


def _decay(distances: Array, values: Array) -> float:
    """Return gamma, if values = exp(-gamma * distances), from the pair that shows it best; or 0."""
    telling = np.flatnonzero((values > 1e-200) & (values < 1) & (distances > 0))
    if not len(telling):
        return 0
    best = telling[values[telling].argmin()]
    return float(-np.log(values[best]) / distances[best])


def _require_symmetry(forward: Array, backward: Array, magnitude: float) -> None:
    worst = np.abs(forward - backward).argmax()
    if abs(forward[worst] - backward[worst]) > 1e-6 * magnitude:
        raise ValueError(
            f"the kernel must be symmetric, but it gives {forward[worst]:.6g} for two examples "
            f"and {backward[worst]:.6g} for the same two in the other order"
        )

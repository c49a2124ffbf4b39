"""Find out from a kernel function's values whether a formula for whole blocks can replace it."""

import contextlib
from collections.abc import Iterator

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.kernels import (
    Gaussian,
    Kernel,
    KernelFunction,
    Linear,
    OfProduct,
    Pairwise,
    Radial,
    call_on_pairs,
)
from mlclass.numerics.svm.tiles import dots, spread, strips

_LADDER = 4.0 ** np.arange(-12, 9)  # distances to try, in units of the data's own extent


class Probes:
    """A function's values on some pairs of rows, and on pairs that a prediction might meet."""

    def __init__(self, function: KernelFunction, X: Array) -> None:
        self._function, self._X = function, X
        self._sample = sample = X[spread(len(X), 128)]
        with np.errstate(all="ignore"):
            self._centre = centre = sample.mean(axis=0)
            farthest = [_squares(X[rows], centre).max() for rows in strips(*X.shape)]
        self._extent = float(np.max(farthest))  # the squared radius of the data
        if not self._extent + np.abs(centre).max() < 1e150:
            raise ValueError("X has values too large to square; scale the features")
        A, B = _near_and_far_pairs(sample, centre)
        self._pairs = self._real = A, B, call_on_pairs(function, A, B)
        self._ask(*_made_up_pairs(sample, self._extent))

    def recognise(self) -> Kernel:
        """Return the formula that gives the function's values or, failing that, the function.

        A formula that fits the probes must also fit every row, with the row half the set away.
        """
        X, half = self._X, len(self._X) // 2
        for formula in self._candidates():
            if _fits(formula, *self._pairs) and all(
                self._agrees(formula, X[rows], X[half:][rows])
                for rows in strips(len(X) - half, 2 * X.shape[1])
            ):
                return formula
        return self.pairwise()

    def confirm(self, formula: Kernel, support: Array) -> bool:
        """Whether the formula fits each support vector with itself. No other row's value counts."""
        parts = (self._X[support[rows]] for rows in strips(len(support), 2 * self._X.shape[1]))
        return isinstance(formula, Pairwise) or all(self._agrees(formula, A, A) for A in parts)

    def pairwise(self) -> Pairwise:
        """Return the function itself as a kernel, unless it proves asymmetric."""
        A, B, forward = self._real
        backward = call_on_pairs(self._function, B, A)
        worst = np.abs(forward - backward).argmax()
        if abs(forward[worst] - backward[worst]) > 1e-6 * np.abs(forward).max():
            raise ValueError(
                f"the kernel must be symmetric, but it gives {forward[worst]:.6g} for two examples "
                f"and {backward[worst]:.6g} for the same two in the other order"
            )
        X = self._X.copy()
        own = call_on_pairs(self._function, X, X)
        magnitude = float(np.abs(np.append(own, forward)).max())
        return Pairwise(magnitude, self._function, [self._pairs, (X, X, own)])

    def _agrees(self, formula: Kernel, A: Array, B: Array) -> bool:
        return _fits(formula, A, B, call_on_pairs(self._function, A, B))

    def _ask(self, A: Array, B: Array) -> None:
        """Add the made-up pairs that the function answers. It owes no answer."""
        values = np.full(len(A), np.nan)
        with np.errstate(all="ignore"):
            try:
                values = call_on_pairs(self._function, A, B)
            except Exception:
                for i in range(len(A)):
                    with contextlib.suppress(Exception):
                        values[i] = call_on_pairs(self._function, A[[i]], B[[i]])[0]
        known = ~np.isnan(values)
        A, B, values = (
            np.concatenate([old, new[known]])
            for old, new in zip(self._pairs, (A, B, values), strict=True)
        )
        self._pairs = A, B, values

    def _candidates(self) -> Iterator[Kernel]:
        """Yield each kind of formula, with the constants that the most telling probes call for."""
        extent, centre = self._extent, self._centre
        A, B, values = self._pairs
        squares = _squares(A, B)
        if values[0] == 1 and (gamma := _decay(squares, values)):
            magnitude = 1 + 2 * gamma * extent
            narrow = magnitude >= 1e6
            yield Radial(1, gamma, "sqeuclidean") if narrow else Gaussian(magnitude, gamma, centre)
            yield Radial(1, _decay(squares**0.5, values), "euclidean")
        if (offset := float(centre @ centre)) > 100 * _squares(self._sample, centre).mean():
            yield Linear(extent, centre)
        else:
            yield Linear(extent + offset, np.zeros_like(centre))  # which saves a copy of X

        # Shrinking a row reaches the small products, at which alone a tanh shows its slope.
        row = self._sample[[dots(self._sample, self._sample).argmax()] * 12]
        self._ask(row, row * 0.03 ** np.arange(12)[:, None])
        A, B, values = self._pairs
        yield from _curves(dots(A, B), values, float(np.abs(self._real[2]).max()))


def _near_and_far_pairs(sample: Array, centre: Array) -> tuple[Array, Array]:
    """Pair some rows with themselves, with their nearest other row and with their farthest."""
    Z = sample - centre
    own = spread(len(Z), min(8, 2 + len(Z) // 8))
    distances = dots(Z, Z) - 2 * Z[own] @ Z.T  # less a constant in each row
    farthest = distances.argmax(axis=1)
    distances[np.arange(len(own)), own] = np.inf
    partners = np.concatenate([own, distances.argmin(axis=1), farthest])
    return sample[np.concatenate([own, own, own])], sample[partners]


def _made_up_pairs(sample: Array, extent: float) -> tuple[Array, Array]:
    """Return pairs at every distance and in many directions, and across the origin."""
    n = sample.shape[1]
    anchors = sample[np.arange(len(_LADDER)) * len(sample) // len(_LADDER)]
    directions = np.arange(1, anchors.size + 1) ** 2 * 0.618034 % 2 - 1
    moved = anchors + (_LADDER * ((extent or 1) / n) ** 0.5)[:, None] * directions.reshape(-1, n)
    x, far = sample[:1], moved[-1:]
    return np.concatenate([anchors, x, 0 * x, far]), np.concatenate([moved, -x, 0 * x, far])


def _squares(A: Array, B: Array) -> Array:
    difference = A - B
    return dots(difference, difference)


def _fits(formula: Kernel, A: Array, B: Array, values: Array) -> bool:
    """Whether these pairs have these values, to 9 digits of a decay or 12 of a product."""
    with np.errstate(all="ignore"):
        if isinstance(formula, Gaussian | Radial):
            root = isinstance(formula, Radial) and formula.metric == "euclidean"
            expected = np.exp(-formula.gamma * _squares(A, B) ** (0.5 if root else 1))
            allowed = 1e-9 * expected + 1e-300
        elif isinstance(formula, OfProduct):
            expected = formula.curve(formula.gamma * dots(A, B))
            allowed = 1e-12 * formula.sizes(A) * formula.sizes(B)
        else:
            expected, allowed = dots(A, B), 1e-12 * np.sqrt(dots(A, A)) * np.sqrt(dots(B, B))
        return bool(((np.abs(values - expected) <= allowed) & (allowed < np.inf)).all())


def _decay(distances: Array, values: Array) -> float:
    """Return gamma, if values = exp(-gamma * distances), from the pair that shows it best; or 0."""
    telling = np.flatnonzero((values > 1e-200) & (values < 1) & (distances > 0))
    if not len(telling):
        return 0
    best = telling[values[telling].argmin()]
    return float(-np.log(values[best]) / distances[best])


def _curves(products: Array, values: Array, magnitude: float) -> Iterator[OfProduct]:
    """Yield each polynomial, and the tanh, through the values at a small and a large product."""
    for degree in [2, 3, None, 1, *range(4, 13)]:
        with np.errstate(all="ignore"):
            inner = np.abs(values) ** (1 / degree) if degree else np.arctanh(values)
        reach = products if degree else np.abs(products) * (np.abs(inner) < 3)
        near, far = np.abs(products).argmin(), reach.argmax()
        run, ends = float(products[far] - products[near]), inner[[near, far]]
        for start, end in (ends * [[1, 1], [-1, 1], [-1, -1]]).tolist():  # roots have lost the sign
            if run and (gamma := (end - start) / run) > 0:
                yield OfProduct(magnitude, gamma, start - gamma * float(products[near]), degree)

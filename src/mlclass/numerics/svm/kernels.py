"""Kernel values for whole blocks of pairs: three formulas, and any function pair by pair."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.progress import Progress
from mlclass.numerics.svm.tiles import dots, strips

KernelFunction = Callable[[Array, Array], Any]
Precision = type[np.float32] | type[np.float64]


@dataclass
class Kernel:
    """What the solver and the model need of a kernel."""

    magnitude: float  # of the largest number that goes into a value, on the training set

    def __call__(self, a: Array, b: Array) -> float:
        return float(
            self.block(self.prepare(np.ravel(a)[None]), self.prepare(np.ravel(b)[None])).item()
        )

    def prepare(self, X: Array, precision: Precision = np.float64) -> Array:
        """Return examples in the form that `block` takes."""
        return X

    def block(self, A: Array, B: Array, out: Array | None = None) -> Array:
        """Return the matrix of K(a, b) for the prepared rows of A and B."""
        raise NotImplementedError

    def sizes(self, A: Array) -> Array:
        """Return for prepared rows a size such that K(a, b) is off by eps * size(a) * size(b)."""
        return np.full(len(A), math.sqrt(self.magnitude))

    def sums(
        self, X: Array, vectors: Array, weights: Array, precision: Precision = np.float64
    ) -> Array:
        """Return sum_i weights[i] * K(vectors[i], x) for each row x of X."""
        total, n = np.zeros(len(X)), X.shape[1]
        for many in strips(len(vectors), n, least=min(4 * len(X), 4096)):
            A, w = self.prepare(vectors[many], precision), weights[many].astype(precision)
            for rows in strips(len(X), n, least=2048):
                total[rows] += self.times(A, w, self.prepare(X[rows], precision))
        return total

    def times(self, A: Array, weights: Array, B: Array) -> Array:
        """Return weights @ block(A, B), without ever holding the whole block."""
        total = np.zeros(len(B))
        side = 4 * A.shape[1]  # a product of long rows is only efficient on large tiles
        for columns in strips(len(B), min(len(A), 128), least=side):
            part = B[columns]
            for rows in strips(len(A), len(part), least=side):
                total[columns] += weights[rows] @ self.block(A[rows], part)
        return total


@dataclass
class Linear(Kernel):
    """(a - centre)·(b - centre). Moving the origin changes an SVM's b and nothing else."""

    centre: Array

    def __call__(self, a: Array, b: Array) -> float:
        return float(np.vdot(a, b))

    def prepare(self, X: Array, precision: Precision = np.float64) -> Array:
        return np.ascontiguousarray(X - self.centre if self.centre.any() else X, precision)

    def block(self, A: Array, B: Array, out: Array | None = None) -> Array:
        return np.asarray(np.matmul(A, B.T, out=out))

    def sizes(self, A: Array) -> Array:
        return np.sqrt(dots(A, A), dtype=float)

    def times(self, A: Array, weights: Array, B: Array) -> Array:
        return np.asarray(B @ (weights @ A))


@dataclass
class Gaussian(Kernel):
    """exp(-gamma ‖a - b‖²), with the whole exponent from one matrix product.

    A row is prepared as (z, -‖z‖²/2, 1), where z = sqrt(2 gamma) (x - centre). Its product with
    another one whose last two entries have changed places is the exponent.
    """

    gamma: float
    centre: Array

    def prepare(self, X: Array, precision: Precision = np.float64) -> Array:
        A = np.empty((len(X), X.shape[1] + 2), precision)
        for rows in strips(*X.shape):
            z = X[rows] - self.centre
            z *= math.sqrt(2 * self.gamma)
            A[rows, :-2], A[rows, -2], A[rows, -1] = z, dots(z, z) / -2, 1
        return A

    def block(self, A: Array, B: Array, out: Array | None = None) -> Array:
        exchanged = A.copy()
        exchanged[:, -2:] = A[:, :-3:-1]
        K: Array = np.matmul(exchanged, B.T, out=out)
        lowest = K.dtype.type(-700 if K.dtype == np.float64 else -80)
        if self.magnitude < -lowest:
            return np.asarray(np.exp(K, out=K))
        np.exp(np.maximum(K, lowest, out=K), out=K)  # exp is ten times slower where it underflows
        K -= np.exp(lowest)
        return K


@dataclass
class Radial(Kernel):
    """exp(-gamma * distance(a, b)), from the differences: slower, but no digits cancel."""

    gamma: float
    metric: Literal["euclidean", "sqeuclidean"]

    def block(self, A: Array, B: Array, out: Array | None = None) -> Array:
        from scipy.spatial.distance import cdist

        return np.asarray(np.exp(-self.gamma * cdist(A, B, self.metric), out=out))


@dataclass
class Pairwise(Kernel):
    """Any function, called once for each pair."""

    function: KernelFunction
    probes: tuple[Array, Array, Array]  # some pairs, and their values at the time of training

    def require_unchanged(self) -> None:
        """Refuse to go on with a function whose values have moved, as a lambda's do in a loop."""
        A, B, before = self.probes
        with np.errstate(all="ignore"):
            now = call_on_pairs(self.function, A, B)
        if len(moved := np.flatnonzero(~np.isclose(now, before, rtol=1e-7, atol=0))):
            raise ValueError(
                f"the model's kernel has changed since training: it gave {before[moved[0]]:.8g} "
                f"for a pair of examples and now gives {now[moved[0]]:.8g}. A lambda sees later "
                "changes to its variables; fix them with a default, as in lambda x1, x2, d=d: ..."
            )

    def sums(
        self, X: Array, vectors: Array, weights: Array, precision: Precision = np.float64
    ) -> Array:
        total = np.zeros(len(X))
        with Progress("Calling the kernel", total=len(vectors)) as progress:
            for vector, weight in zip(vectors, weights, strict=True):
                total += weight * self.block(vector[None], X)[0]
                progress.add(1)
        return total

    def block(self, A: Array, B: Array, out: Array | None = None) -> Array:
        K = np.empty((len(A), len(B))) if out is None else out
        for row, a in zip(K, A, strict=True):
            row[:] = call_on_pairs(self.function, np.broadcast_to(a, B.shape), B)
        return K


def call_on_pairs(function: KernelFunction, A: Array, B: Array) -> Array:
    """Return function(A[i], B[i]) for each i. It gets copies, in case it changes its arguments."""
    results = list(map(function, A.copy(), B.copy()))
    try:
        values = np.array(results).reshape(len(results))
        if values.dtype.kind in "biuf" and np.isfinite(values).all():
            return values.astype(float, copy=False)
    except ValueError:
        pass  # the results differ in shape, or are not single numbers
    return np.array([_as_number(result) for result in results])


def _as_number(result: Any) -> float:
    array = np.asarray(result)
    if array.size == 1 and array.dtype.kind in "biuf" and np.isfinite(array).all():
        return float(array.item())
    found = repr(array.item()) if array.size == 1 else f"an array of shape {array.shape}"
    raise ValueError(f"the kernel must return one finite number per pair, but it returned {found}")

"""Kernel values for whole blocks of pairs: a few formulas, and any function pair by pair."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.progress import Progress
from mlclass.numerics.svm.tiles import Tile, dots, each, strips, summed, tiles

KernelFunction = Callable[[Array, Array], Any]
Precision = type[np.float32] | type[np.float64]


@dataclass
class Kernel:
    """What the solver and the model need of a kernel."""

    magnitude: float  # of the largest number that goes into a value, on the training set

    def __call__(self, a: Array, b: Array) -> float:
        return float(self.block(*(self.prepare(np.ravel(x)[None]) for x in (a, b))).item())

    def prepare(self, X: Array, precision: Precision = np.float64) -> Array:
        """Return examples in the form that `block` takes."""
        return X

    def block(self, A: Array, B: Array, out: Array | None = None) -> Array:
        """Return the matrix of K(a, b) for the prepared rows of A and B."""
        raise NotImplementedError

    def sizes(self, X: Array) -> Array:
        """Return for each example a size such that K(a, b) is off by eps * size(a) * size(b)."""
        return np.full(len(X), math.sqrt(self.magnitude))

    def features(self, X: Array, most: int) -> Array | None:
        """Return rows of at most `most` numbers, ending in 1, whose products are K + a constant."""
        return None

    def sums(
        self, X: Array, vectors: Array, weights: Array, precision: Precision = np.float64
    ) -> Array:
        """Return sum_i weights[..., i] * K(vectors[i], x) for each row x of X."""
        if (len(X) + 4) * (vectors.size + len(vectors)) < 50_000:
            return np.asarray(weights @ self.block(self.prepare(vectors), self.prepare(X)))
        total, n = np.zeros((*weights.shape[:-1], len(X))), X.shape[1]
        used = np.atleast_2d(weights)[0].nonzero()[0]
        for many in strips(len(used), n, least=min(4 * len(X), 4096)):
            A = self.prepare(vectors[used[many]], precision)
            w = weights.take(used[many], axis=-1).astype(precision)
            for rows in strips(len(X), n, least=2048):
                total[..., rows] += self.times(A, w, self.prepare(X[rows], precision))
        return total

    def times(self, A: Array, weights: Array, B: Array) -> Array:
        """Return weights @ block(A, B), without ever holding the whole block."""

        def add(total: Array, tile: Tile) -> None:
            rows, columns = tile
            total[..., columns] += weights[..., rows] @ self.block(A[rows], B[columns])

        nanoseconds = len(A) * len(B) * self.cost(B.shape[1])
        return summed(add, tiles(len(A), *B.shape), (*weights.shape[:-1], len(B)), nanoseconds)

    def mend_diagonal(self, K: Array) -> Array:
        """Return a block of some rows with themselves, with any exact values put in."""
        return K

    def cost(self, n: int) -> float:
        """Return roughly the nanoseconds per value that other threads could take over."""
        return 2 + n / 45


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

    def sizes(self, X: Array) -> Array:
        parts = (self.prepare(X[rows]) for rows in strips(*X.shape))
        return np.concatenate([np.sqrt(dots(A, A)) for A in parts])

    def features(self, X: Array, most: int) -> Array | None:
        return np.column_stack([self.prepare(X), np.ones(len(X))]) if X.shape[1] < most else None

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

        def fill(rows: slice) -> None:
            z = X[rows] - self.centre
            z *= math.sqrt(2 * self.gamma)
            A[rows, :-2], A[rows, -2], A[rows, -1] = z, dots(z, z) / -2, 1

        each(fill, strips(*X.shape), 2 * X.size)
        return A

    def block(self, A: Array, B: Array, out: Array | None = None) -> Array:
        exchanged = A.copy()
        exchanged[:, -2:] = A[:, :-3:-1]
        K = np.matmul(exchanged, B.T, out=out)
        if K.dtype == np.float32 and self.magnitude > 30:
            K.clip(-60, 1, out=K)  # arithmetic is many times slower where it underflows
        return np.asarray(np.exp(K, out=K))

    def mend_diagonal(self, K: Array) -> Array:
        np.fill_diagonal(K, 1)  # where a narrow kernel has its worst errors
        return K


@dataclass
class OfProduct(Kernel):
    """(gamma a·b + offset) ** degree or, with no degree, tanh(gamma a·b + offset)."""

    gamma: float
    offset: float
    degree: int | None

    def prepare(self, X: Array, precision: Precision = np.float64) -> Array:
        return np.multiply(X, math.sqrt(self.gamma), out=np.empty(X.shape, precision))

    def block(self, A: Array, B: Array, out: Array | None = None) -> Array:
        return self.curve(np.matmul(A, B.T, out=out))

    def curve(self, K: Array) -> Array:
        """Turn gamma a·b into the kernel's values, in place."""
        K += self.offset
        if self.degree is None:
            return np.asarray(np.tanh(K, out=K))
        base = K.copy() if self.degree > 2 else K
        for _ in range(self.degree - 1):  # many times quicker than a power
            K *= base
        return K

    def sizes(self, X: Array) -> Array:
        inner = self.gamma * dots(X, X) + abs(self.offset)
        return np.sqrt(1 + inner if self.degree is None else self.degree * inner**self.degree)

    def features(self, X: Array, most: int) -> Array | None:
        """These are the terms of the multinomial theorem."""
        (m, n), degree = X.shape, self.degree
        if not degree or self.offset < -1e-12 or math.comb(n + degree, n) > most:
            return None
        factors = np.vstack([self.prepare(X).T, np.full(m, abs(self.offset) ** 0.5)])
        terms = list(itertools.combinations_with_replacement(range(n + 1), degree))
        orders = [math.prod(math.factorial(term.count(k)) for k in set(term)) for term in terms]
        G = np.sqrt(math.factorial(degree) / np.array(orders))[:, None] * np.ones(m)
        for chosen in np.transpose(terms):
            G *= factors[chosen]
        G[-1] = 1  # this term is constant, which makes no difference to an SVM
        return np.ascontiguousarray(G.T)


@dataclass
class Radial(Kernel):
    """exp(-gamma * distance(a, b)), from the differences: slower, but no digits cancel."""

    gamma: float
    metric: Literal["euclidean", "sqeuclidean"]

    def block(self, A: Array, B: Array, out: Array | None = None) -> Array:
        squares: Any
        if A.shape[1] > 4:
            from scipy.spatial.distance import cdist  # whose import outlasts a small problem

            squares = cdist(A, B, "sqeuclidean")
        else:
            squares = sum(np.subtract.outer(a, b) ** 2 for a, b in zip(A.T, B.T, strict=True))
        distances = np.sqrt(squares) if self.metric == "euclidean" else squares
        return np.asarray(np.exp(-self.gamma * distances, out=out))


@dataclass
class Pairwise(Kernel):
    """Any function, called once for each pair."""

    function: KernelFunction
    probes: list[tuple[Array, Array, Array]]  # some pairs, and their values during training

    def cost(self, n: int) -> float:
        return 0  # the user's function may not be safe in threads

    def require_unchanged(self) -> None:
        """Refuse to go on with a function whose values have moved, as a lambda's do in a loop."""
        for A, B, before in self.probes:
            with np.errstate(all="ignore"):
                now = call_on_pairs(self.function, A, B)
            if (moved := ~np.isclose(now, before, rtol=1e-7, atol=0)).any():
                raise ValueError(
                    f"the model's kernel has changed since training: it gave {before[moved][0]:.8g}"
                    f" for a pair of examples and now gives {now[moved][0]:.8g}. A lambda sees "
                    "later changes to its variables; bind them, as in lambda x1, x2, d=d: ..."
                )

    def sums(
        self, X: Array, vectors: Array, weights: Array, precision: Precision = np.float64
    ) -> Array:
        total = np.zeros(len(X))
        with Progress("Calling the kernel", total=int(np.count_nonzero(weights))) as progress:
            for i in weights.nonzero()[0]:
                total += weights[i] * self.block(vectors[i : i + 1], X)[0]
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

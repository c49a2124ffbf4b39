"""Solve the dual problem so that the answer holds in double precision, or say why that fails."""

import math
import sys

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.dual import Dual
from mlclass.numerics.svm.kernels import Gaussian, Kernel, Linear, Pairwise, Precision, Radial
from mlclass.numerics.svm.low_rank import affordable_features, head_start
from mlclass.numerics.svm.matrix import KernelMatrix
from mlclass.numerics.svm.progress import Progress
from mlclass.numerics.svm.tiles import dots, spread, strips
from mlclass.numerics.svm.working_sets import descend


def solve(kernel: Kernel, X: Array, y: Array, C: float, tol: float) -> Dual:
    """Return a solution, for labels of -1 and +1, whose gap is under tol."""
    low, high = np.where(y > 0, 0.0, -C), np.where(y > 0, C, 0.0)
    dual = Dual(np.zeros(len(y)), y.copy(), low, high, size=np.zeros(len(y)))
    progress = Progress("Training", limit=200_000 + 500 * len(y))
    # Each attempt goes on from the last, with more accurate arithmetic. Mostly one is enough.
    careful = Radial(1, kernel.gamma, "sqeuclidean") if isinstance(kernel, Gaussian) else kernel
    attempts: list[tuple[Kernel, Precision]] = [(kernel, np.float64), *2 * [(careful, np.float64)]]
    if C < math.inf and _gains_from_single_precision(kernel, *X.shape):
        attempts.insert(0, (kernel, np.float32))
    with progress, np.errstate(all="ignore"):
        if C < math.inf and (G := kernel.features(X, affordable_features(len(X)))) is not None:
            head_start(G, dual, progress)
            del G
        doubt = 0.0
        for kernel, precision in attempts:
            dual.size = kernel.sizes(X)
            doubt = _attempt(kernel, precision, X, y, dual, tol, doubt, progress)
            noise = dual.noise(sys.float_info.epsilon)
            if dual.gap() < tol - noise:
                return dual
            if progress.exhausted or not noise < 1:
                break
    raise ValueError(_why_not(kernel, C, tol, noise < 1e-6 and not progress.exhausted))


def _attempt(
    kernel: Kernel,
    precision: Precision,
    X: Array,
    y: Array,
    dual: Dual,
    tol: float,
    doubt: float,
    progress: Progress,
) -> float:
    """Improve `dual`, and return the new `doubt`: the largest error that a residual may have.

    Residuals are updated step by step, perhaps in single precision. So at the end, every one that
    rounding may have brought to the wrong side of tol is computed afresh.
    """
    A = kernel.prepare(X, precision)
    matrix, witnesses = KernelMatrix(kernel, A), _witnesses(A)
    goal = max(0.6 * tol, 1e-4) if precision is np.float32 else 0.75 * tol
    for _ in range(2):
        descend(matrix, dual, goal, progress)
        exact = y[witnesses] - kernel.sums(X[witnesses], X, dual.beta)
        seen = np.abs(exact - dual.residual[witnesses]).max()
        # A few huge betas leave errors in their own rows, which the witnesses may miss.
        one_term = matrix.eps * dual.size.max() * np.abs(dual.beta * dual.size).max()
        doubt = float(np.max([doubt, 16 * seen, one_term]))
        limit = tol - dual.noise(sys.float_info.epsilon)
        _recompute(kernel, X, y, dual, _close_calls(dual, limit - doubt))
        if dual.gap() < limit or not dual.worth_improving(goal, matrix.eps):
            break
    return doubt


def _witnesses(A: Array) -> Array:
    """Return rows that show what error the updates have left, with those of the largest numbers."""
    rows = spread(len(A), 48)
    return np.append(rows, dots(A, A).argpartition(-16)[-16:]) if len(A) > 48 else rows


def _close_calls(dual: Dual, sure: float) -> Array:
    """Return the rows that are part of a gap of `sure` or more."""
    rising, falling = dual.sides()
    return np.flatnonzero(~((rising - falling.min() < sure) & (rising.max() - falling < sure)))


def _recompute(kernel: Kernel, X: Array, y: Array, dual: Dual, rows: Array) -> None:
    """Compute some residuals afresh, in double precision."""
    for strip in strips(len(rows), X.shape[1], least=2048):
        dual.residual[rows[strip]] = y[rows[strip]] - kernel.sums(X[rows[strip]], X, dual.beta)


def _gains_from_single_precision(kernel: Kernel, m: int, n: int) -> bool:
    """It makes products twice as fast and exp four times, but Newton steps like the digits."""
    if isinstance(kernel, Radial | Pairwise) or (isinstance(kernel, Linear) and n < 30):
        return False
    return m > 400 and 1e-6 < kernel.magnitude < 1e4


def _why_not(kernel: Kernel, C: float, tol: float, nearly: bool) -> str:
    if nearly:
        return f"tol = {tol:g} is too small: rounding errors are larger than that"
    if C == math.inf:
        return (
            "C = inf asks for a hard margin, but this kernel cannot separate the two classes; "
            "use a finite C, or normalise the features if their scales differ widely"
        )
    remedy = "check the kernel's formula, " if isinstance(kernel, Pairwise) else ""
    return (
        f"training does not converge with C = {C:g} and kernel values up to "
        f"{kernel.magnitude:.3g}; {remedy}normalise the features or use a smaller C"
    )

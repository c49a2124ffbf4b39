"""Solve the dual problem so that the answer holds in double precision, or say why that fails."""

import math
import sys

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.dual import Dual
from mlclass.numerics.svm.kernels import Gaussian, Kernel, Linear, Pairwise, Precision, Radial
from mlclass.numerics.svm.matrix import KernelMatrix
from mlclass.numerics.svm.progress import Progress
from mlclass.numerics.svm.tiles import dots, spread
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
        for kernel, precision in attempts:
            A = kernel.prepare(X, precision)
            dual.size = kernel.sizes(A)
            witnesses = np.union1d(spread(len(A), 48), dots(A, A).argsort()[-16:])
            goal = max(0.75 * tol, 1e-4 if precision is np.float32 else 0)
            descend(KernelMatrix(kernel, A), dual, goal, progress)
            del A
            noise = dual.noise(sys.float_info.epsilon)
            if _verified(kernel, X, y, dual, witnesses, tol - noise):
                return dual
            if progress.exhausted or not noise < 1:
                break
    raise ValueError(_why_not(kernel, C, tol, noise < 1e-6 and not progress.exhausted))


def _verified(kernel: Kernel, X: Array, y: Array, dual: Dual, witnesses: Array, tol: float) -> bool:
    """Whether the gap is under tol in double precision. If in doubt, renew all the residuals.

    They were updated step by step, perhaps in single precision. The witnesses, which include the
    rows with the largest numbers, show how much error that has left.
    """
    support = dual.beta.nonzero()[0]
    vectors, beta = X[support], dual.beta[support]
    errors = y[witnesses] - kernel.sums(X[witnesses], vectors, beta) - dual.residual[witnesses]
    if dual.gap() + 16 * np.abs(errors).max() < tol:
        return True
    dual.residual = y - kernel.sums(X, vectors, beta)
    return dual.gap() < tol


def _gains_from_single_precision(kernel: Kernel, m: int, n: int) -> bool:
    """It doubles the speed of matrix products, but Newton steps on few features need the digits."""
    if isinstance(kernel, Linear):
        return 1000 <= m <= 4 * n and 1e-6 < kernel.magnitude < 1e6
    return isinstance(kernel, Gaussian) and m >= 1000 and n >= 8 and kernel.magnitude < 1e3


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

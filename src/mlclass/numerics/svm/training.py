"""From examples, labels and a kernel function to a model."""

import math

import numpy as np
from numpy.typing import ArrayLike

from mlclass.numerics.arrays import as_data
from mlclass.numerics.guards import check_setting
from mlclass.numerics.svm.kernels import KernelFunction, Linear
from mlclass.numerics.svm.model import SvmModel
from mlclass.numerics.svm.probing import Probes
from mlclass.numerics.svm.solver import solve
from mlclass.numerics.threads import one_blas_thread


def fit_svm(
    X: ArrayLike, y: ArrayLike, C: float, kernel: KernelFunction, tol: float = 1e-3
) -> SvmModel:
    """Train on labels 0 and 1 until the KKT conditions hold within tol. C may be infinite."""
    X, y = as_data(X, y, labels=True)
    if not callable(kernel):
        raise ValueError(f"the kernel must be a function, such as linearKernel, not {kernel!r:.40}")
    if not (isinstance(C, float | np.floating) and math.inf == C):
        check_setting("C", C, positive=True)
    check_setting("tol", tol, positive=True)

    with one_blas_thread():
        probes = Probes(kernel, X)
        formula = probes.recognise()
        dual = solve(formula, X, 2 * y - 1, float(C), float(tol))
        if not probes.confirm(formula, dual.beta.nonzero()[0]):
            formula = probes.pairwise()
            dual = solve(formula, X, 2 * y - 1, float(C), float(tol))

        support = dual.beta.nonzero()[0]
        vectors, beta, b = X[support], dual.beta[support], dual.intercept()
        w, shift = beta @ vectors, 0.0
        if isinstance(formula, Linear) and formula.centre.any():
            w = beta @ formula.prepare(vectors)
            shift = float(w @ formula.centre)
    return SvmModel(vectors, np.sign(beta), np.abs(beta), b - shift, w, kernel, support, formula, b)

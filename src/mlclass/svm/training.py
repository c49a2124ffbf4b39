"""From examples, labels and a kernel function to a model."""

import math

import numpy as np
from numpy.typing import ArrayLike

from mlclass.arrays import as_data, require_labels
from mlclass.guards import check_setting
from mlclass.svm.kernels import KernelFunction, recognise
from mlclass.svm.model import SvmModel


def fit_svm(
    X: ArrayLike, y: ArrayLike, C: float, kernel: KernelFunction, tol: float = 1e-3
) -> SvmModel:
    """Train on labels 0 and 1 until the KKT conditions hold within tol. C may be infinite."""
    X, y = as_data(X, y)
    require_labels(y)
    if not (isinstance(C, float) and math.isinf(C) and C > 0):
        check_setting("C", C, positive=True)
    check_setting("tol", tol, positive=True)
    y = 2 * y - 1
    formula = recognise(kernel, X)
    K = formula.block(X, X)
    low, high = np.where(y > 0, 0, -C), np.where(y > 0, C, 0)
    beta, residual = np.zeros(len(y)), y.copy()
    for _ in range(200_000):
        rising = np.where(beta < high, residual, -np.inf)
        i = rising.argmax()
        gaps = rising[i] - np.where(beta > low, residual, np.inf)
        if gaps.max() < tol:
            break
        curvature = np.maximum(K[i, i] + K.diagonal() - 2 * K[i], 1e-12)
        j = (gaps / np.sqrt(curvature)).argmax()
        step = min(gaps[j] / curvature[j], high[i] - beta[i], beta[j] - low[j])
        beta[i], beta[j] = min(beta[i] + step, high[i]), max(beta[j] - step, low[j])
        residual -= step * (K[i] - K[j])
    else:
        raise ValueError("training does not converge; is C too large, or are features unscaled?")
    s = np.flatnonzero(beta)
    b = float(rising[i] - gaps.max() / 2)
    return SvmModel(X[s], y[s], np.abs(beta[s]), b, beta[s] @ X[s], kernel, s, formula)

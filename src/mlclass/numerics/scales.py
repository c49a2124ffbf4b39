"""Even out the scales of the features."""

import numpy as np

from mlclass.numerics.arrays import Array


def hessian_root(X: Array, lambda_: float) -> Array:
    """A matrix A for which A' A = (X' X + lambda L) / m, the Hessian of the squared error."""
    m, n = X.shape
    return np.asarray(np.vstack([X, np.sqrt(lambda_) * np.diag(np.arange(n) > 0)]) / np.sqrt(m))


def even_units(X: Array, lambda_: float = 0) -> Array:
    """Columns along which the cost has curvature 1, at right angles to where it has none."""
    m, n = X.shape
    root = hessian_root(X, lambda_)
    scale = np.linalg.norm(root, axis=0)
    scale[scale == 0] = 1
    _, singular, Vt = np.linalg.svd(root / scale, full_matrices=False)
    curved = singular > singular[0] * (m + n) * np.finfo(float).eps
    directions = (Vt[curved] / scale).T / singular[curved]
    flat, _ = np.linalg.qr((Vt[~curved] / scale).T)
    return np.asarray(directions - flat @ (flat.T @ directions))

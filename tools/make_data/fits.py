"""The models that the published figures describe, written apart from the exercises' functions."""

import numpy as np

from mlclass import Array


def with_ones(X: Array) -> Array:
    return np.column_stack([np.ones(len(X)), X])


def normalized(X: Array, like: Array) -> Array:
    """Return X, scaled as the columns of `like` must be for mean 0 and sample deviation 1."""
    return np.asarray((X - like.mean(axis=0)) / like.std(axis=0, ddof=1))


def squared_cost(X: Array, y: Array, theta: Array) -> float:
    return float(np.mean((X @ theta - y) ** 2) / 2)


def ridge(X: Array, y: Array, lambda_: float = 0) -> Array:
    """Return the least-squares theta, with a penalty on all but the intercept."""
    return np.linalg.solve(X.T @ X + lambda_ * np.diag(_penalized(X)), X.T @ y)


def descent(X: Array, y: Array, alpha: float, steps: int) -> Array:
    """Return where gradient descent from zeros stands after `steps`, in closed form."""
    curvatures, axes = np.linalg.eigh(X.T @ X / len(X))
    progress = 1 - (1 - alpha * curvatures) ** steps
    return np.asarray(axes @ (progress * (axes.T @ ridge(X, y))))


def logistic_cost(X: Array, y: Array, theta: Array, lambda_: float = 0) -> float:
    z = X @ theta
    penalty = lambda_ / 2 * _penalized(X) @ theta**2
    return float((np.sum(np.logaddexp(0, z) - y * z) + penalty) / len(X))


def logistic_gradient(X: Array, y: Array, theta: Array, lambda_: float = 0) -> Array:
    errors = probability(X @ theta) - y
    return np.asarray((X.T @ errors + lambda_ * _penalized(X) * theta) / len(X))


def logistic_optimum(X: Array, y: Array, lambda_: float) -> Array:
    """Return the best theta by Newton's method, which needs few steps if lambda_ is about 1."""
    theta = np.zeros(X.shape[1])
    for _ in range(5):
        p = probability(X @ theta)
        hessian = ((X.T * p * (1 - p)) @ X + lambda_ * np.diag(_penalized(X))) / len(X)
        theta -= np.linalg.solve(hessian, logistic_gradient(X, y, theta, lambda_))
    return theta


def probability(z: Array) -> Array:
    return np.asarray((1 + np.tanh(z / 2)) / 2)


def _penalized(X: Array) -> Array:
    return np.arange(X.shape[1]) > 0

"""Fit linear or logistic regression with an L1 penalty, by proximal Newton steps.

Each step replaces the loss by its quadratic approximation and minimises that, with the penalty,
exactly. Only the columns that have shown that they may need a weight take part.
"""

import math
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from mlclass.arrays import Array, as_data, require_labels
from mlclass.guards import check_setting
from mlclass.l1_quadratic import minimize_quadratic

_MAX_STEPS = 200
_FEW_COLUMNS = 50
_BLOCK_ROWS = 2048


def fit_l1(
    X: ArrayLike, y: ArrayLike, lambda_: float, loss: Literal["squared", "logistic"] = "squared"
) -> Array:
    """Return the theta that minimises the mean loss + (lambda_ / m) Σ|theta_j| over j ≥ 1.

    The loss is half the squared error, or the log loss for labels 0 and 1. Weights that the penalty
    removes are exactly 0. Where several theta are equally good, this is one of them.
    """
    if loss not in ("squared", "logistic"):
        raise ValueError(f"loss must be 'squared' or 'logistic', but it is {loss!r}")
    check_setting("lambda_", lambda_)
    X, y = as_data(X, y)
    X, shift = _centred(X)
    if loss == "logistic":
        require_labels(y)
        theta = _fit(X, _LogLoss(y), float(lambda_))
    else:
        # The tolerances assume targets of size 1, once the first column has explained what it can.
        first = X[:, 0]
        level = first @ y / (first @ first or 1)
        y = y - level * first
        size = float(np.abs(y).max()) or 1
        theta = size * _fit(X, _SquaredLoss(y / size), float(lambda_) / size)
        theta[0] += level
    theta[0] -= shift @ theta
    return theta


class _SquaredLoss:
    curvature_drift = 0.0  # how fast the log of the second derivative changes with the score
    failure = "the columns of X are too nearly dependent"

    def __init__(self, y: Array) -> None:
        self.y = y

    def mean(self, scores: Array) -> float:
        errors = scores - self.y
        return float(errors @ errors) / (2 * len(errors))

    def slopes(self, scores: Array) -> Array:
        return np.asarray(scores - self.y)

    def hessian(self, X: Array, scores: Array) -> Array:
        return np.asarray(X.T @ X / len(X))


class _LogLoss:
    curvature_drift = 1.0
    failure = "the classes are separable, or the columns of X are too nearly dependent"

    def __init__(self, y: Array) -> None:
        self.wrong_way = 1 - 2 * y

    def mean(self, scores: Array) -> float:
        return float(np.logaddexp(0, self.wrong_way * scores).sum()) / len(scores)

    def slopes(self, scores: Array) -> Array:
        return np.asarray(self.wrong_way / (1 + np.exp(np.minimum(-self.wrong_way * scores, 700))))

    def hessian(self, X: Array, scores: Array) -> Array:
        roots = 0.5 / np.cosh(np.minimum(np.abs(scores), 200) / 2)  # of h (1 - h)
        hessian = np.zeros((X.shape[1], X.shape[1]))
        for i in range(0, len(X), _BLOCK_ROWS):
            block = X[i : i + _BLOCK_ROWS] * roots[i : i + _BLOCK_ROWS, None]
            hessian += block.T @ block
        return hessian / len(X)


_Loss = _SquaredLoss | _LogLoss


def _centred(X: Array) -> tuple[Array, Array]:
    """Return X less shift[j] times its first column in each column j, and the shift.

    A column far from zero, such as a year, is almost parallel to the ones and would cost digits.
    Subtracting one of its own values cures that, and turns a constant column into exact zeros.
    """
    sample = np.sort(X[:: len(X) // 64 + 1], axis=0)
    middle = sample[len(sample) // 2]
    offset = np.where(np.abs(middle) > 10 * (sample[-1] - sample[0]), middle, 0)
    offset[0] = 0
    if offset.any() and X[0, 0] and (X[:, 0] == X[0, 0]).all():
        return X - offset, offset / X[0, 0]
    return X, np.zeros_like(offset)


def _fit(X: Array, loss: _Loss, lambda_: float) -> Array:
    """Fit a growing set of columns, until no other has a slope that beats its penalty."""
    m, n = X.shape
    theta, scores = np.zeros(n), np.zeros(m)
    penalty = np.full(n, lambda_ / m)
    penalty[0] = 0
    chosen = np.full(n, n <= _FEW_COLUMNS)
    chosen[0] = True
    while not chosen.all():
        columns = X.compress(chosen, axis=1)
        theta[chosen], scores = _newton(columns, loss, penalty[chosen], theta[chosen], scores)
        excess = np.abs(loss.slopes(scores) @ X / m) - penalty
        waiting = np.flatnonzero((excess > 0) & ~chosen)
        if not waiting.size:
            return theta
        room = max(_FEW_COLUMNS, math.isqrt(m), np.count_nonzero(theta))
        chosen[waiting[np.argsort(-excess[waiting], kind="stable")[:room]]] = True
        if chosen.sum() > n / 2:
            break
    return _newton(X, loss, penalty, theta, scores)[0]


def _newton(
    X: Array, loss: _Loss, penalty: Array, theta: Array, scores: Array
) -> tuple[Array, Array]:
    """Descend from theta, whose scores are X @ theta. Return the minimiser and its scores."""
    staleness = math.inf
    for _ in range(_MAX_STEPS):
        if staleness > 0.05:
            hessian, staleness = loss.hessian(X, scores), 0.0
        gradient = loss.slopes(scores) @ X / len(X)
        step = minimize_quadratic(hessian, gradient, penalty, theta) - theta
        change = X @ step
        cost = loss.mean(scores) + penalty @ np.abs(theta)
        drift = loss.curvature_drift * np.abs(change).max()
        if step @ hessian @ step <= 1e-16 * cost + 1e-24:
            if drift > 0.01:
                break  # the cost has levelled out, but theta is still on its way to infinity
            return theta + step, scores + change
        # A step is sure to descend if the curvature holds along it. Otherwise, try it.
        while drift > 0.5 and loss.mean(scores + change) + penalty @ np.abs(theta + step) > cost:
            step, change, drift = step / 2, change / 2, drift / 2
        theta, scores, staleness = theta + step, scores + change, staleness + drift
    raise ValueError(f"training did not converge: {loss.failure}; use a larger lambda_")

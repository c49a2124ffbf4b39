"""Fit linear or logistic regression with an L1 penalty, by proximal Newton steps.

Each step replaces the loss by its quadratic approximation and minimises that, with the penalty,
exactly. Of many columns, only those take part whose slopes show that they may need a weight.
"""

import math
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from mlclass.numerics.arrays import Array, as_data, require_finite, require_labels
from mlclass.numerics.guards import check_setting
from mlclass.numerics.l1.losses import LogLoss, Loss, SquaredLoss
from mlclass.numerics.l1.quadratic import minimize_quadratic
from mlclass.numerics.scales import even_units

_MAX_STEPS = 200
_MAX_ROUGH_STEPS = 8
_FEW_COLUMNS = 50
_ROWS_PER_COLUMN = 40  # enough for a rough Hessian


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
    X, y = as_data(X, y, finite=False)  # a NaN in X shows in the first gradient, which saves a pass
    require_finite(y, "y")
    try:
        with np.errstate(over="raise", invalid="raise", under="ignore"):
            centred, shift = _centred(X)
            if loss == "logistic":
                require_labels(y)
                theta = _fit(centred, LogLoss(y), float(lambda_))
            else:
                theta = _fit_squared(centred, y, float(lambda_))
    except FloatingPointError:
        require_finite(X, "X")
        raise ValueError("X or y is so large that training overflows; normalise it") from None
    if np.abs(X[0, 0] * shift) @ np.abs(theta) > 1e10 * (np.ptp(y) or abs(y[0])):
        raise ValueError(
            "training did not converge: some columns of X are so nearly constant that rounding "
            "would spoil X @ theta; normalise them or use a larger lambda_"
        )
    if np.abs(X[0, 1:]) @ np.abs(theta[1:]) > 1e4 * np.ptp(y):
        even_units(X)  # terms so large must cancel: this raises if rounding hides a better fit
    theta[0] -= shift @ theta
    return theta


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


def _fit_squared(X: Array, y: Array, lambda_: float) -> Array:
    """Fit what the first column leaves of y, scaled to the size of 1 that the tolerances assume."""
    first = X[:, 0].copy()
    level = first @ y / (first @ first or 1)
    rest = y - level * first
    size = float(np.abs(rest).max()) or 1
    theta = size * _fit(X, SquaredLoss(rest / size), lambda_ / size)
    theta[0] += level
    return theta


def _fit(X: Array, loss: Loss, lambda_: float) -> Array:
    """Fit a growing set of columns, until no other has a slope that beats its penalty."""
    m, n = X.shape
    theta, scores = np.zeros(n), np.zeros(m)
    penalty = np.full(n, min(lambda_ / m, 1e140))  # any more could overflow
    penalty[0] = 0
    gradient = _gradient(X, loss, scores)
    chosen = np.zeros(n, dtype=bool)
    while n > _FEW_COLUMNS:
        excess = np.where(chosen, 0, np.abs(gradient) - penalty)
        room = max(_FEW_COLUMNS, math.isqrt(m), np.count_nonzero(theta) * (3 if m > n else 1))
        joining = np.argsort(-excess, kind="stable")[: min(room, np.count_nonzero(excess > 0))]
        if chosen.sum() + len(joining) > n / 2:
            break  # copying so many columns would cost more than it saves
        if not chosen.any():  # the first fit tends to flatten the gentle slopes, so let them wait
            joining = np.append(0, joining[excess[joining] > excess[1:].max() / 10])
        elif not joining.size:
            return theta
        chosen[joining] = True
        part = X[:, chosen]
        weights = _newton(part, loss, penalty[chosen], theta[chosen], scores, gradient[chosen])
        theta[chosen], scores = weights, part @ weights
        gradient = _gradient(X, loss, scores)
    return _newton(X, loss, penalty, theta, scores, gradient)


def _newton(
    X: Array, loss: Loss, penalty: Array, theta: Array, scores: Array, gradient: Array
) -> Array:
    """Descend to the minimum from theta, whose scores and gradient are given.

    A step's drift bounds how much it changes the log of the loss's curvature at any example. While
    that is large, every stride-th row gives a good enough Hessian; once tiny, the last one does.
    """
    stride = max(1, len(X) // (_ROWS_PER_COLUMN * len(theta))) if loss.curvature_drift else 1
    staleness = math.inf
    for count in range(_MAX_STEPS):
        if staleness > 0.05:
            hessian, staleness = loss.hessian(X[::stride], scores[::stride]), 0.0
        step = minimize_quadratic(hessian, gradient, penalty, theta) - theta
        squared_length = step**2 @ hessian.diagonal()
        if not loss.curvature_drift and squared_length < 100:
            return np.asarray(theta + step)  # exact, and too short for rounding to have spoilt it
        change = X @ step
        drift = loss.curvature_drift * np.abs(change).max()
        cost = loss.mean(scores) + penalty @ np.abs(theta)
        gain = step @ hessian @ step + 1e-15 * squared_length  # plus what rounding may hide
        if stride == 1 and gain <= 1e-16 * cost + 1e-24:
            if drift > 0.01 and penalty @ np.abs(step) <= 1e-6 * penalty @ np.abs(theta):
                break  # the cost has levelled out, but unpenalised weights are bound for infinity
            return np.asarray(theta + step)
        # A step is sure to descend if the curvature holds along it. A longer one must be tried.
        rough_will_do = drift > 1 and count < _MAX_ROUGH_STEPS
        while drift > 0.5 and loss.mean(scores + change) + penalty @ np.abs(theta + step) > cost:
            step, change, drift, rough_will_do = step / 2, change / 2, drift / 2, False
        theta, scores, staleness = theta + step, scores + change, staleness + drift
        gradient = _gradient(X, loss, scores)
        if stride > 1 and not rough_will_do:
            stride, staleness = 1, math.inf
    raise ValueError(f"training did not converge: {loss.failure}; use a larger lambda_")


def _gradient(X: Array, loss: Loss, scores: Array) -> Array:
    gradient: Array = loss.slopes(scores) @ X / len(X)
    if not np.isfinite(gradient).all():
        raise FloatingPointError
    return gradient

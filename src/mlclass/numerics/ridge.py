"""Minimise a student's regularised cost, linear or logistic, whatever the features' units.

The cost and the gradient are the student's. The curvature follows from X, so the search can take
Newton steps in even units, and knows how much is left to gain.
"""

from collections.abc import Callable

import numpy as np

from mlclass.numerics.arrays import Array, as_matrix
from mlclass.numerics.guards import check_setting
from mlclass.numerics.objective import Objective, evaluate
from mlclass.numerics.optimize import fminunc
from mlclass.numerics.scales import even_units, hessian_root, whiten

_MAX_STEPS = 300
_EPS = np.finfo(float).eps


def fit_ridge(cost: Objective, X: Array, lambda_: float) -> Array:
    """Return the shortest theta that minimises `cost`: J and grad of the squared error."""
    check_setting("lambda_", lambda_)
    X = as_matrix(X)
    units = even_units(X, lambda_)
    return _minimise(cost, X, units, lambda theta: units)


def fit_logistic(cost: Objective, X: Array, lambda_: float) -> Array:
    """Return the shortest theta that minimises `cost`: J and grad of the log loss.

    Separable classes have no minimum at lambda 0. The weights then grow until the cost is within
    about 1e-10 of its lower bound.
    """
    check_setting("lambda_", lambda_)
    X = as_matrix(X)
    units = even_units(X, 4 * float(lambda_))  # at zeros, every example's curvature is 1/4
    root = hessian_root(X, lambda_) @ units

    def units_at(theta: Array) -> Array:
        weights = np.ones(len(root))
        weights[: len(X)] = 0.5 / np.cosh(np.minimum(np.abs(X @ theta), 200) / 2)  # √(h (1 - h))
        return np.asarray(units @ whiten(root * weights[:, None], strict=False))

    return _minimise(cost, X, units, units_at, negligible=1e-15 if lambda_ else 1e-10)


def _minimise(
    cost: Objective,
    X: Array,
    units: Array,
    units_at: Callable[[Array], Array],
    negligible: float = 0,
) -> Array:
    if units.size == 0:
        return np.zeros(X.shape[1])
    # A search tries wild points on purpose, where a textbook log loss overflows harmlessly.
    with np.errstate(all="ignore"):
        theta = _newton(cost, X, units_at, negligible)
    if theta is not None:
        return theta

    # The cost does not curve as the formula does, but it may still have a minimum of its own.
    def in_even_units(u: Array) -> tuple[float, Array]:
        J, grad = evaluate(cost, units @ u, with_gradient=True)
        return J, grad @ units

    u, _, info = fminunc(in_even_units, np.zeros(units.shape[1]), {"GradObj": "on"})
    if info <= 0:
        raise ValueError(
            "training found no minimum: either the gradient does not match the cost, or the "
            "columns of X are too nearly dependent"
        )
    return np.asarray(units @ u)


def _newton(
    cost: Objective, X: Array, units_at: Callable[[Array], Array], negligible: float
) -> Array | None:
    """Descend from zeros until only rounding is left to gain. Return None if that never happens."""
    theta = np.zeros(X.shape[1])
    J, grad = evaluate(cost, theta, with_gradient=True)
    if not np.isfinite(J):
        return None
    sizes = np.abs(X).max(axis=0)
    for _ in range(_MAX_STEPS):
        units = units_at(theta)
        slopes = grad @ units
        step = -units @ slopes
        blur = _EPS * sizes @ np.abs(theta)  # the rounding error in a score
        rounding = 1e-14 * abs(J) + blur * np.sqrt(abs(J)) + blur**2 + negligible
        if slopes @ slopes / 2 <= rounding:
            J_last, _ = evaluate(cost, theta + step, with_gradient=True)
            return theta if J_last > J + rounding else np.asarray(theta + step)
        for _ in range(40):
            J_next, grad = evaluate(cost, theta + step, with_gradient=True)
            # Where the cost has overflowed, a slope that still falls shows that this is lower.
            if J_next < J + rounding if np.isfinite(J_next) else grad @ step <= 0:
                break
            step = step / 2
        else:
            return None
        theta, J = theta + step, J_next if np.isfinite(J_next) else J
    return None

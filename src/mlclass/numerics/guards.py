"""Refuse settings that make no sense, and stop a descent that is running away."""

import math

import numpy as np
from numpy.typing import ArrayLike

from mlclass.numerics.arrays import (
    Array,
    as_array,
    as_matrix,
    as_problem,
    as_vector,
    require_finite,
)
from mlclass.numerics.scales import hessian_root


def check_setting(name: str, value: float, *, positive: bool = False, whole: bool = False) -> None:
    """Require one finite number that is not negative; on request also not zero, or an integer."""
    kinds = (int, np.integer) if whole else (int, float, np.integer, np.floating)
    if not (isinstance(value, kinds) and 0 <= value < math.inf and (value or not positive)):
        kind = "an integer" if whole else "a finite number"
        bound = "above 0" if positive else "that is not negative"
        shown = f"an array of shape {value.shape}" if isinstance(value, np.ndarray) else repr(value)
        raise ValueError(f"{name} must be {kind} {bound}, but it is {shown}")


def check_settings(**settings: float) -> None:
    """Check the exercises' settings by name: counts are integers, and nothing is negative."""
    for name, value in settings.items():
        whole = name.startswith("num_") or name in ("p", "degree")
        check_setting(name, value, positive=name == "p", whole=whole)


def check_finite(**arrays: ArrayLike) -> None:
    """Refuse NaN and infinity in the arrays, which are given by name."""
    for name, array in arrays.items():
        require_finite(as_array(array, name), name)


def check_descent(
    J_history: ArrayLike,
    y: ArrayLike,
    alpha: float,
    *,
    X: ArrayLike | None = None,
    start: ArrayLike | None = None,
    lambda_: float = 0,
    noisy: bool = False,
) -> None:
    """Raise ValueError if J_history shows that a descent on the squared error diverges.

    On a quadratic cost a stable batch step never raises the cost, so any rise beyond rounding is
    proof. Stochastic descent is `noisy`: there only a rise far above the size of y counts.

    X and `start`, the theta that the descent began from, let the first step be judged too, and
    tell an alpha that is too large from a step that goes the wrong way.
    """
    costs, y = as_vector(J_history, "J_history"), as_vector(y, "y")
    if len(costs) == 0:
        return
    with np.errstate(all="ignore"):
        if X is not None and start is not None:
            X, y, start = as_problem(X, y, start)
            first = np.sum((X @ start - y) ** 2) + lambda_ * np.sum(start[1:] ** 2)
            costs = np.append(first / (2 * len(y)), costs)
        size = np.mean(y**2)
        if noisy:
            # A descent may recover from a wild epoch, but must not end on one.
            limits = np.append(np.full(len(costs) - 1, 1e4), 1e4 if start is None else 10)
            limits *= costs[0] + size
        else:
            limits = np.append(costs[0], costs[:-1]) * (1 + 1e-6) + 1e-16 * size
    risen = costs[~(np.isfinite(costs) & (costs <= limits))]
    if risen.size == 0:
        return

    safe, unsafe = (0, np.inf) if X is None else _alpha_limits(as_matrix(X), lambda_, noisy)
    seen = f"(the cost has risen to {risen[0]:.3g})"
    too_large = f"alpha = {alpha:g} is too large"
    remedy = "try a third of it, or normalise the features"
    if alpha < safe:
        raise ValueError(
            f"gradient descent walks uphill {seen}, though alpha = {alpha:g} is small enough: "
            "check the sign and the size of its step"
        )
    if alpha >= unsafe:
        cause = f"{too_large}; {remedy}"
    else:
        cause = f"either the step has the wrong sign, or {too_large}; if it is alpha, {remedy}"
    raise ValueError(f"gradient descent is diverging {seen}: {cause}")


@np.errstate(all="ignore")
def _alpha_limits(X: Array, lambda_: float, noisy: bool) -> tuple[float, float]:
    """Below the first alpha a right descent cannot diverge, and from the second it does."""
    if noisy:
        squares = np.sum(X**2, axis=1)
        return 1 / squares.max(), 2 / squares.mean()
    limit = float(2 / np.linalg.norm(hessian_root(X, lambda_), 2) ** 2)
    return limit, limit

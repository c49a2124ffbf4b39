"""Refuse settings that make no sense, and stop a descent that is running away."""

import math

import numpy as np
from numpy.typing import ArrayLike

from mlclass.numerics.arrays import as_vector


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


def check_descent(J_history: ArrayLike, y: ArrayLike, alpha: float, *, noisy: bool = False) -> None:
    """Raise ValueError if the last step recorded in J_history shows that descent diverges.

    On a quadratic cost a stable batch step never raises the cost, so any rise beyond rounding is
    proof. Stochastic descent is `noisy`: there only a rise far above the size of y counts.
    """
    costs = as_vector(J_history, "J_history")
    if len(costs) == 0:
        return
    before, after = costs[max(len(costs) - 2, 0)], costs[-1]
    if after <= before < math.inf:
        return
    size = np.mean(as_vector(y, "y") ** 2)
    allowed = 1e4 * size if noisy else 1e-6 * before + 1e-16 * size
    if not after <= before + allowed < math.inf:
        raise ValueError(
            f"gradient descent is diverging (the cost has risen to {after:.3g}): "
            f"alpha = {alpha:g} is too large; try a third of it, or normalise the features"
        )

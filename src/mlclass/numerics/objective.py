"""Call the function that a user wants minimised, and bring what it returns into shape."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlclass.numerics.arrays import Array, as_array, as_vector

Objective = Callable[[Array], Any]
Evaluator = Callable[[Array], tuple[float, Array]]  # flat x to the cost and a flat gradient


def evaluate(f: Objective, x: Array, with_gradient: bool) -> tuple[float, Array]:
    """Return the cost, and the gradient as a flat vector, which is empty if it is not wanted."""
    returned = f(x.copy())
    is_pair = isinstance(returned, tuple | list) and len(returned) == 2
    if with_gradient and not is_pair:
        raise ValueError("the function to minimise must return a pair: the cost and its gradient")

    cost = as_vector(returned[0] if is_pair else returned, "the cost")
    if len(cost) != 1:
        raise ValueError(f"the cost must be one number, but it has shape {cost.shape}")
    if not with_gradient:
        return float(cost[0]), np.empty(0)
    gradient = as_array(returned[1], "the gradient")
    if gradient.squeeze().shape not in (x.squeeze().shape, (x.size,)):
        raise ValueError(f"the gradient has shape {gradient.shape}, but x0 has shape {x.shape}")
    return float(cost[0]), gradient.flatten()

from collections.abc import Callable
from typing import Any

import numpy as np

from mlclass import Array, as_vector


def computeNumericalGradient(J: Callable[[Array], Any], theta: Array, e: float = 1e-4) -> Array:
    """Estimate the gradient of J at theta, by nudging one entry at a time.

        numgrad_j = (J(theta with e added to entry j) - J(theta with e taken from it)) / (2e)

    J returns a cost, or a cost and a gradient, which is ignored. theta and the result are (n,).
    """
    theta = as_vector(theta, "theta")
    if not 0 < e < np.inf:  # library only
        raise ValueError(f"e must be a small number above 0, but it is {e}")

    def cost(point: Array) -> Any:
        result = J(point)
        return np.squeeze(result[0] if isinstance(result, tuple | list) else result)

    numgrad = np.zeros(len(theta))
    for j in range(len(theta)):
        nudge = np.zeros(len(theta))
        nudge[j] = e
        numgrad[j] = (cost(theta + nudge) - cost(theta - nudge)) / (2 * e)
    return numgrad

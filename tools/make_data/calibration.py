"""Move randomly drawn points, as little as possible, until given figures hold."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mlclass import Array

LONGEST_STEP = 0.2
DIFFERENCE = 1e-4


def nudge(
    draws: Array,
    figures: Callable[[Array], ArrayLike],
    published: ArrayLike,
    slopes: Callable[[Array], ArrayLike] | None = None,
) -> Array:
    """Return numbers near `draws` whose `figures` equal the `published` ones.

    There are far more numbers than figures, so each Gauss-Newton step is the shortest one that
    would close the gap. That spreads the change thinly over all points. It treats all numbers
    alike, so `draws` should be of size 1, and scaled to their units inside `figures`.

    Where the numbers are too many to try one by one, `slopes` gives the gradient of each figure.
    """
    target = np.asarray(published, dtype=float)
    scale = np.maximum(1, np.abs(target))

    def gap(flat: Array) -> Array:
        found = np.asarray(figures(flat.reshape(draws.shape)))
        return np.asarray((found - target) / scale)

    def jacobian(flat: Array) -> Array:
        if slopes:
            gradients = np.reshape(slopes(flat.reshape(draws.shape)), (len(target), -1))
            return np.asarray(gradients / scale[:, None])
        rises = [gap(flat + h) - gap(flat - h) for h in DIFFERENCE * np.eye(flat.size)]
        return np.asarray(np.transpose(rises) / (2 * DIFFERENCE))

    flat = draws.flatten()
    for _ in range(60):
        remaining = gap(flat)
        if np.abs(remaining).max() < 1e-12:
            return flat.reshape(draws.shape)
        step = np.linalg.lstsq(jacobian(flat), remaining, rcond=None)[0]
        flat -= step * min(1, LONGEST_STEP / np.abs(step).max())
    raise ValueError("these draws cannot be nudged to the published figures; try another seed")


def between(low: float, high: float, draws: Array) -> Array:
    """Spread standard normal draws evenly over a range, which no nudge can then leave."""
    from scipy.special import ndtr

    return np.asarray(low + (high - low) * ndtr(draws))

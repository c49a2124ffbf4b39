"""Move many betas at once, by conjugate gradients that go on when a bound is in the way."""

import math
from collections.abc import Callable

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.dual import Dual


def conjugate_steps(
    times: Callable[[Array], Array], dual: Dual, allowed: Array, goal: float, steps: int
) -> int:
    """Improve the allowed betas at most `steps` times, and return how often. times(v) is v @ K.

    The textbook method starts afresh whenever a beta meets or leaves a bound. This one clips the
    step and keeps its direction (by Polak and Ribière's rule), which takes far fewer products. It
    stops where that gains nothing, or where rows that may not move have much more to gain.
    """
    beta, low, high, b = dual.beta, dual.low, dual.high, dual.intercept()
    squares = dual.size**2
    scale = allowed / (squares + squares.mean() / 4)  # long rows take short steps
    slope, ones = dual.residual - b, np.ones(len(dual))  # a dot product is quicker than sum()
    direction = uphill = np.zeros(len(dual))
    steepness, far, taken = math.inf, 4 * float(high[0] - low[0]), 0
    while taken < steps:
        can_rise = beta < high
        free = can_rise & (beta > low)
        wanting = (free | (can_rise == (slope > 0))).astype(float)
        pull = slope * wanting
        if _range(pull * allowed) < max(goal, _range(pull) / 2):
            break
        # Both the steepest way and what is kept of the last direction leave sum(beta) as it is.
        weights, free = wanting * scale, free.astype(float)
        shift = slope.dot(weights) / weights.dot(ones)
        slope, b = slope - shift, b + shift
        before, overlap, uphill = steepness, uphill.dot(slope), slope * weights
        steepness = uphill.dot(slope)
        kept = (direction - direction.dot(free) / (free.dot(free) or 1)) * free
        direction = uphill + max(0, (steepness - overlap) / before) * kept
        effect = times(direction)
        gain = direction.dot(slope)
        length = gain / max(direction.dot(effect), abs(gain) * _range(direction) / far)
        for _ in range(4):
            aim, change = beta + length * direction, length * effect
            new = dual.clip(aim)
            if np.count_nonzero(clipped := new - aim):
                new -= dual.shares(clipped.dot(ones), new, beta)
                change += times(new - aim)
            if (new - beta).dot(slope + slope - change) > 0:
                break
            length /= 4
        else:
            break
        beta, slope, taken = new, slope - change, taken + 1
    # Long steps, as on a kernel that is nearly constant, magnify the rounding in their sum.
    if abs(drift := (beta - dual.beta).sum()) > 1e-13 * np.abs(beta).sum():
        back = dual.shares(drift, beta, dual.beta)
        beta, slope = beta - back, slope + times(back)
    dual.beta, dual.residual = dual.clip(beta), slope + b
    return taken


def _range(values: Array) -> float:
    return float(values[values.argmax()] - values[values.argmin()])

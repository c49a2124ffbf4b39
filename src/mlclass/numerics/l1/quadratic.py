"""Minimise a quadratic plus an L1 penalty exactly, by searching for the signs of the answer.

Once the signs are fixed, the penalty is linear and the minimum is one linear solve. So the search
alternates: weights that the solve would carry across zero leave, and weights at zero whose slope
beats their penalty enter. The cost falls at every move, so no set of signs comes up twice. Unlike
coordinate descent, this is not slowed by correlated features.
"""

import numpy as np

from mlclass.numerics.arrays import Array

_DAMPING = 1e-14  # added to a unit diagonal, so that dependent columns can be solved for
_ROUNDING = 1e-13  # a slope must beat its penalty by more than this


def minimize_quadratic(hessian: Array, gradient: Array, penalty: Array, start: Array) -> Array:
    """Return the w that minimises gradient·d + d·hessian·d / 2 + penalty·|w|, with d = w - start.

    The gradient should come from residuals no larger than about 1. Damping leaves w a little short
    in directions that are almost flat; calling again from w closes the gap.
    """
    scale = np.sqrt(hessian.diagonal())
    scale[scale == 0] = 1
    hessian = hessian / scale / scale[:, None]
    hessian.flat[:: len(scale) + 1] = 1 + _DAMPING
    return np.asarray(_search(hessian, gradient / scale, penalty / scale, start * scale) / scale)


def _search(hessian: Array, slope: Array, penalty: Array, w: Array) -> Array:
    """Do the search, given a unit diagonal. Changes slope and w as it goes."""
    signs = np.sign(w)
    seen = set()
    while True:
        active = signs.nonzero()[0]
        rows = hessian[active]
        block = rows[:, active]
        pull = (slope + penalty * signs)[active]
        step = np.linalg.solve(block, -pull)
        crossing = (signs[active] * (w[active] + step) < 0) & (penalty[active] > 0)
        blocked = crossing.any()
        if blocked:
            step = _stop_at_zero(block, pull, w[active], step, crossing)
        w[active] += step
        slope += step @ rows
        if blocked:
            signs[active[crossing & (w[active] == 0)]] = 0
            continue
        signs = np.sign(w)
        entering = _entering(hessian, np.abs(slope) - penalty, signs)
        if not entering.size or signs.tobytes() in seen:  # only rounding can bring signs back
            return w
        seen.add(signs.tobytes())
        signs[entering] = -np.sign(slope[entering])


def _stop_at_zero(hessian: Array, pull: Array, w: Array, step: Array, crossing: Array) -> Array:
    """Follow the step, leaving each crossing weight at zero when it gets there; stop where best."""
    arrival = np.full(len(w), np.inf)
    arrival[crossing] = -w[crossing] / step[crossing]
    stops = np.append(arrival[crossing], 1)[:, None]
    steps = np.where(arrival <= stops, -w, stops * step)
    costs = ((steps @ hessian / 2 + pull) * steps).sum(axis=1)
    return np.asarray(steps[costs.argmin()])


def _entering(hessian: Array, excess: Array, signs: Array) -> Array:
    """Choose the zero weights with the steepest slopes, and of repeated columns only the first."""
    entering: Array = ((excess > _ROUNDING) & (signs == 0)).nonzero()[0]
    if len(entering) < 2:
        return entering
    first_alike = (np.abs(hessian[entering][:, entering]) > 1 - 1e-10).argmax(axis=0)
    entering = entering[first_alike == np.arange(len(entering))]
    steepest_first: Array = entering.take(np.argsort(-excess[entering], kind="stable"))
    return steepest_first[: max(8, np.count_nonzero(signs))]

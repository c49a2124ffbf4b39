"""Minimise a quadratic plus an L1 penalty exactly, by searching for the signs of the answer.

Once the signs are fixed, the penalty is linear and the minimum is one linear solve. So the search
alternates: weights that the solve would carry across zero leave, and weights at zero whose slope
beats their penalty enter. The cost falls at every move, so no set of signs comes up twice. Unlike
coordinate descent, this is not slowed by correlated features.
"""

import numpy as np

from mlclass.numerics.arrays import Array

_DAMPING = 1e-14  # added to a unit diagonal, so that dependent columns can be solved for
_MANY = 100  # unsettled weights, from which dozens of gradient steps cost less than the solves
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
    slope, penalty, w = gradient / scale, penalty / scale, start * scale
    if len(w) > _MANY and np.count_nonzero(np.abs(slope) > 1.01 * penalty) > _MANY:
        slope, w = _approach(hessian, slope, penalty, w)
    return np.asarray(_search(hessian, slope, penalty, w) / scale)


def _approach(hessian: Array, slope: Array, penalty: Array, w: Array) -> tuple[Array, Array]:
    """Return the slope and w after cheap gradient steps, if those settle; otherwise as they were.

    They leave few signs to search for. Each length is Barzilai and Borwein's, from the last step.
    """
    penalty = np.where(_firsts(hessian) | (w != 0), penalty, np.inf)
    near, near_slope, length, first_pace = w, slope, 1.0, 0.0
    with np.errstate(all="ignore"):
        for _ in range(30 + len(w) // 10):
            aim = near - length * near_slope
            step = aim - aim.clip(-length * penalty, length * penalty) - near
            effect, pace = hessian @ step, np.abs(step).max() / length
            near, near_slope, first_pace = near + step, near_slope + effect, first_pace or pace
            if 0 <= pace <= 1e-4 * first_pace:
                return slope + hessian @ (near - w), near
            length = (step @ effect) / (effect @ effect)
    return slope, w


def _firsts(hessian: Array) -> Array:
    """Return for each column whether it repeats no earlier one."""
    return np.asarray((np.abs(hessian) > 1 - 1e-10).argmax(axis=1) == np.arange(len(hessian)))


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
    entering = entering[_firsts(hessian[entering][:, entering])]
    steepest_first: Array = entering.take(np.argsort(-excess[entering], kind="stable"))
    return steepest_first[: max(8, np.count_nonzero(signs))]

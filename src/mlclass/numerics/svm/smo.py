"""Solve a working set whose kernel matrix is at hand: SMO, with a Newton step now and then."""

import functools
import math
from collections.abc import Callable

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.conjugate import conjugate_step
from mlclass.numerics.svm.dual import Dual
from mlclass.numerics.svm.newton import newton_step
from mlclass.numerics.svm.progress import Progress

MANY_FREE = 300  # from here on, conjugate gradients fill the long waits between Newton steps
NEWTON_ROWS = 2000  # the most free rows whose matrix is ever inverted


def solve_block(K: Array, dual: Dual, goal: float, progress: Progress) -> None:
    """Improve `dual` until its gap is under `goal`, or is lost in the rounding error of K."""
    half = K.diagonal() / 2
    eps = float(np.finfo(K.dtype).eps)
    flat = (eps * dual.size**2 + np.finfo(K.dtype).tiny).astype(K.dtype)

    @functools.cache
    def distances(i: int) -> Array:
        """Return the root of half the curvature of each pair (i, j), never below rounding."""
        squares = half - K[i]
        squares += half[i]
        return np.asarray(np.sqrt(np.maximum(squares, flat[i], out=squares), out=squares))

    # A Newton step waits until other steps have taken about as long as it will, so at worst it
    # doubles the time. Costs are counted in pair steps.
    last_newton, free = progress.steps, dual.free()
    while not progress.exhausted and dual.worth_improving(goal, eps):
        steps = _newton_cost(len(free)) if len(free) < MANY_FREE else 30 + len(free) // 10
        taken = _pair_steps(K, distances, dual, goal, steps)
        progress.add(taken + 1)
        if taken < steps:
            return
        free = dual.free()
        due = len(free) < MANY_FREE or progress.steps - last_newton >= 2 * _newton_cost(len(free))
        if due and 2 < len(free) <= NEWTON_ROWS:
            newton_step(K, dual, eps)
            progress.add(_newton_cost(len(free)))
            last_newton = progress.steps
        elif len(free) >= MANY_FREE:
            progress.add(conjugate_step(K, dual, goal) * (3 + K.nbytes // 400_000))


def _newton_cost(free: int) -> int:
    return 30 + free * free // 100


def _pair_steps(
    K: Array, distances: Callable[[int], Array], dual: Dual, goal: float, steps: int
) -> int:
    """Raise one beta and lower another, at most `steps` times, and return how often.

    The pair is chosen by the second-order rule of Fan, Chen and Lin (2005): i has the largest
    residual, and j is the partner that gains most. This loop is the hot spot, so its scalars are
    Python floats and its arrays are changed in place.
    """
    rising, falling = (side.astype(K.dtype, copy=False) for side in dual.sides())
    beta, low, high = dual.beta.tolist(), dual.low.tolist(), dual.high.tolist()
    taken = 0
    while taken < steps:
        i = int(rising.argmax())
        top, distance = rising.item(i), distances(i)
        gains = top - falling
        gains /= distance
        j = int(gains.argmax())
        slope = top - falling.item(j)
        if not slope >= goal and not top - falling.item(falling.argmin()) >= goal:
            break
        room_i, room_j, length = high[i] - beta[i], beta[j] - low[j], distance.item(j)
        step = min(slope / (2 * length * length), room_i, room_j)
        falling[i], rising[j] = top, falling[j]
        beta[i] += step
        beta[j] -= step
        if room_i <= step * (1 + 1e-14):  # land on a bound exactly, whatever the rounding
            beta[i], rising[i] = high[i], -math.inf
        if room_j <= step * (1 + 1e-14):
            beta[j], falling[j] = low[j], math.inf
        change = K[i] - K[j]
        change *= step
        rising -= change
        falling -= change
        taken += 1
    dual.beta[:] = beta
    dual.residual[:] = np.where(rising > -np.inf, rising, falling)
    return taken

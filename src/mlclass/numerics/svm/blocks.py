"""Solve a problem whose kernel matrix is at hand, by whichever kind of step suits its state."""

from functools import partial

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.conjugate import conjugate_steps
from mlclass.numerics.svm.dual import Dual
from mlclass.numerics.svm.newton import newton_step
from mlclass.numerics.svm.progress import Progress
from mlclass.numerics.svm.smo import pair_steps
from mlclass.numerics.svm.tiles import weighted_sum

NEWTON_ROWS = 2000  # the most free rows whose matrix is ever inverted


def solve_block(K: Array, dual: Dual, goal: float, progress: Progress) -> None:
    """Improve `dual` until its gap is under `goal`, or is lost in the rounding error of K.

    Pair steps find out which rows are free. Once they mostly revisit those, all free rows move at
    once. A Newton step waits until other steps have taken about as long as it will, so at worst it
    doubles the time. Costs are counted in pair steps.
    """
    eps, last_newton = float(np.finfo(K.dtype).eps), progress.steps
    distances: dict[int, Array] = {}
    while not progress.exhausted and dual.worth_improving(goal, eps):
        before, was_free = dual.beta.copy(), dual.free()
        steps = 100 + len(was_free) // 20
        taken = pair_steps(K, dual, goal, steps, distances)
        progress.add(taken + 1)
        if taken < steps:
            return
        moved = dual.beta != before
        moved[was_free] = False
        free, waited = len(dual.free()), progress.steps - last_newton
        if np.count_nonzero(moved) > 0.35 * steps and waited < 5 * len(K):
            continue
        if 2 < free <= NEWTON_ROWS and waited >= (cost := 30 + free // 4 + free**3 // 60_000):
            newton_step(K, dual, eps)
            progress.add(cost)
            last_newton = progress.steps
        elif free > 150:
            allowed = dual.is_free().astype(float)
            taken = conjugate_steps(partial(weighted_sum, K=K), dual, allowed, goal, 100)
            progress.add(taken * (8 + K.nbytes // 150_000))

"""Solve a large problem through a series of smaller ones."""

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.conjugate import conjugate_steps
from mlclass.numerics.svm.dual import Dual
from mlclass.numerics.svm.matrix import KernelMatrix
from mlclass.numerics.svm.newton import newton_step
from mlclass.numerics.svm.progress import Progress
from mlclass.numerics.svm.smo import pair_steps

NEWCOMERS = 350  # rows that join the free ones in a working set, at least
BLOCK_ROWS = 4096  # the largest working set whose kernel matrix is held whole
NEWTON_ROWS = 2000  # the most free rows whose matrix is ever inverted


def descend(matrix: KernelMatrix, dual: Dual, goal: float, progress: Progress) -> None:
    """Improve `dual` until its gap is under `goal`, or is lost in rounding, or the steps run out.

    Each round solves a working set roughly, and then tells all rows what has changed. Where that
    would dwarf the solving, the working set is a quarter of the rows, and is solved the same way.
    """
    m = len(dual)
    if m <= min(NEWCOMERS * (1 if matrix.break_even < 1 else 2), BLOCK_ROWS):
        return _solve_block(matrix.square(np.arange(m)), dual, goal, progress)
    while not progress.exhausted and dual.worth_improving(goal, matrix.eps):
        free, gap = dual.free(), dual.gap()
        trial = not progress.steps and matrix.break_even < 1
        size = min(len(free) + max(NEWCOMERS, len(free) // 2), BLOCK_ROWS)
        size = max(m // 8, 120) if trial else size
        split = matrix.worth_splitting and m // 4 > 2 * size
        size = m // 4 if split else size
        rows = _choose(dual, free, size, gap, progress.steps)
        # With room for every row that might move, precise work is seldom undone by the next round.
        aim = max(0.9 * goal, gap * (0.02 if len(rows) < 0.75 * size else 0.2))
        part = dual.part(rows)
        if split:
            descend(matrix.part(rows), part, aim, progress)
        else:
            _solve_block(matrix.square(rows), part, aim, progress)
        change = part.beta - dual.beta[rows]
        moved = change.nonzero()[0]
        # If most of a random sample are support vectors, most rows of K will be needed. Cheap rows
        # are only worth it if they stay free: one that goes to a bound is seldom read again.
        needed = len(moved) if matrix.dear else min(len(moved), 2 * len(part.free()))
        if trial and needed > matrix.break_even * len(rows):
            conjugate_steps(matrix.whole(), dual, np.ones(m), goal, 40)
        else:
            dual.beta[rows] = part.beta
            dual.residual -= matrix.times(rows[moved], change[moved])
        progress.add(20 + m // 50)


def _solve_block(K: Array, dual: Dual, goal: float, progress: Progress) -> None:
    """Improve `dual` until its gap is under `goal`, or is lost in the rounding error of K.

    Pair steps find out which rows are free. Once they mostly revisit those, all free rows move at
    once. A Newton step waits until other steps have taken about as long as it will, so at worst it
    doubles the time. Costs are counted in pair steps.
    """
    eps, last_newton = float(np.finfo(K.dtype).eps), progress.steps
    distances: dict[int, Array] = {}
    while not progress.exhausted and dual.worth_improving(goal, eps):
        before, was_free = dual.beta.copy(), dual.free()
        steps = 70 + len(was_free) // 20
        taken = pair_steps(K, dual, goal, steps, distances)
        progress.add(taken + 1)
        if taken < steps:
            return
        moved = dual.beta != before
        moved[was_free] = False
        free, waited = len(dual.free()), progress.steps - last_newton
        if np.count_nonzero(moved) > 0.2 * steps and waited < 5 * len(K):
            continue
        if 2 < free <= NEWTON_ROWS and waited >= (cost := 30 + free // 4 + free**3 // 60_000):
            newton_step(K, dual, eps)
            progress.add(cost)
            last_newton = progress.steps
        elif free > 80:
            allowed = (dual.low < dual.beta) & (dual.beta < dual.high)
            taken = conjugate_steps(K, dual, allowed.astype(float), goal, 100)
            progress.add(taken * (8 + K.nbytes // 150_000))


def _choose(dual: Dual, free: Array, size: int, gap: float, seed: int) -> Array:
    """Return about `size` rows: the free ones, and as many that want to rise as want to fall.

    The worst offenders tend to be neighbours, which one step would satisfy together. So each row's
    violation is weighted by a pseudo-random number, and the choice is spread over the data.
    """
    rising, falling = dual.sides()
    b = dual.intercept()
    chosen = np.zeros(len(dual), bool)
    if len(free) < 0.8 * size:
        chosen[free] = True
        size -= len(free)
    hashes = np.arange(seed, seed + len(dual)).astype(np.uint32) * np.uint32(2654435769)
    weights = (hashes.astype(np.float32) * 2.0**-32) ** 4
    for violation in (rising - b, b - falling):
        chosen[violation.argmax()] = True
        near = ((violation > -0.3 * gap) & ~chosen).nonzero()[0]
        if len(near) > size // 2:
            urgency = violation[near]
            urgency = np.minimum(urgency, urgency * weights[near])
            near = near[np.argpartition(-urgency, size // 2)[: size // 2]]
        chosen[near] = True
    return chosen.nonzero()[0]

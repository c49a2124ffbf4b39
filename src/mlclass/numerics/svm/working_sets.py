"""Solve a large problem through a series of smaller ones."""

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.dual import Dual
from mlclass.numerics.svm.matrix import KernelMatrix
from mlclass.numerics.svm.progress import Progress
from mlclass.numerics.svm.smo import solve_block

NEWCOMERS = 256  # rows that join the free ones in a working set, at least
BLOCK_ROWS = 4096  # the largest working set whose kernel matrix is held whole


def descend(matrix: KernelMatrix, dual: Dual, goal: float, progress: Progress) -> None:
    """Improve `dual` until its gap is under `goal`, or is lost in rounding, or the steps run out.

    Each round solves a working set roughly, and then tells all rows what has changed. Where that
    would dwarf the solving, the working set is a quarter of the rows, and is solved the same way.
    """
    m = len(dual)
    while not progress.exhausted and dual.worth_improving(goal, matrix.eps):
        free = dual.free()
        size = len(free) + max(NEWCOMERS, len(free) // 2)
        if m <= min(1.2 * size, BLOCK_ROWS):
            solve_block(matrix.square(np.arange(m)), dual, goal, progress)
            return
        gap, size = dual.gap(), min(size, BLOCK_ROWS)
        split = matrix.worth_splitting and m // 4 > 2 * size
        rows = _choose(dual, free, m // 4 if split else size, gap, progress.steps)
        part, rough = dual.part(rows), max(0.9 * goal, 0.2 * gap)
        if split:
            descend(matrix.part(rows), part, rough, progress)
        else:
            solve_block(matrix.square(rows), part, rough, progress)
        change = part.beta - dual.beta[rows]
        moved = change.nonzero()[0]
        dual.beta[rows] = part.beta
        dual.residual -= matrix.times(rows[moved], change[moved])
        progress.add(20 + m // 50)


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

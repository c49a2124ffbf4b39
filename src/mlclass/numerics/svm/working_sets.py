"""Solve a large problem through a series of smaller ones."""

from functools import partial

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.blocks import solve_block
from mlclass.numerics.svm.conjugate import conjugate_steps
from mlclass.numerics.svm.dual import Dual
from mlclass.numerics.svm.matrix import KernelMatrix
from mlclass.numerics.svm.progress import Progress

NEWCOMERS = 300  # rows that join the free ones in a working set, at least
SMALL_BLOCK = 700  # rows whose kernel matrix costs little beside their pair steps
CROWD = 3000  # free rows that leave a block little room for others
BLOCK_ROWS = 4096  # the largest working set whose kernel matrix is held whole


def descend(matrix: KernelMatrix, dual: Dual, goal: float, progress: Progress) -> None:
    """Improve `dual` until its gap is under `goal`, or is lost in rounding, or the steps run out.

    Each round solves a working set roughly, and then tells all rows what has changed. Where that
    would dwarf the solving, the working set is a large part of the rows, solved the same way.
    """
    m, small, revisits = len(dual), min(SMALL_BLOCK, BLOCK_ROWS), 0
    fresh, mostly_free = not dual.beta.any(), len(dual.free()) > max(CROWD, 0.7 * m)
    if matrix.can_fill and m > 200 and (mostly_free or (fresh and matrix.nearly_diagonal())):
        _solve_whole(matrix, dual, goal, progress)
        revisits = m
    elif fresh and m <= (small if matrix.dear else 1.6 * small):
        return solve_block(matrix.square(np.arange(m)), dual, goal, progress)
    usual = np.zeros(m)  # the running mean of each residual, less b
    while not progress.exhausted and dual.worth_improving(goal, matrix.eps):
        was_free, gap = dual.is_free(), dual.gap()
        free = was_free.nonzero()[0]
        usual += (dual.residual - dual.intercept() - usual) / 2
        choose = partial(_choose, dual, gap, usual, progress.steps)
        progress.add(20 + m // 50)

        # Late in the work, a part with all the rows that still move spares the others many updates.
        if matrix.worth_splitting and len(free) > CROWD and gap < 1:
            rows = choose(free, max(m // 4, len(free) * 3 // 2))
            if len(rows) < 0.75 * m:
                _solve_rows(matrix, dual, rows, max(0.9 * goal, 0.02 * gap), progress, split=True)
                continue
        # Many free rows make a large block, which is not worth it until small ones go round them.
        if len(free) > max(500, 2 * revisits):
            free, size = free[:0], small
        else:
            size = min(len(free) + max(NEWCOMERS, len(free) // 2), BLOCK_ROWS)
        split = matrix.worth_splitting and m // 4 > 2 * size
        size = m // 4 if split else size
        rows = choose(free, size)
        # With room for every row that might move, precise work is seldom undone by the next round.
        aim = max(0.9 * goal, gap * (0.01 if len(rows) < 0.75 * size else 0.2))
        moved = _solve_rows(matrix, dual, rows, aim, progress, split)
        if not len(free):
            revisits += int(was_free[moved].sum())


def _solve_whole(matrix: KernelMatrix, dual: Dual, goal: float, progress: Progress) -> None:
    """Improve all rows at once. A first step gives each class one alpha, as suits a diagonal K."""
    times, steps = matrix.whole()
    signs = np.where(dual.high > 0, 1.0, -1.0)
    if not dual.beta.any() and abs(balance := signs.mean()) < 1:
        way = (signs - balance) / (1 + abs(balance))  # which sums to 0, and is at most 1
        effect = times(way)
        if (gain := way.dot(dual.residual)) > 0 and (curvature := way.dot(effect)) > 0:
            length = min(gain / curvature, dual.high.max())
            dual.beta, dual.residual = dual.clip(length * way), dual.residual - length * effect
    progress.add(1 + conjugate_steps(times, dual, np.ones(len(dual)), goal, steps))


def _solve_rows(
    matrix: KernelMatrix, dual: Dual, rows: Array, goal: float, progress: Progress, split: bool
) -> Array:
    """Improve some rows, on their block of K or through working sets; return those that moved."""
    part = dual.part(rows)
    if split:
        descend(matrix.part(rows), part, goal, progress)
    else:
        solve_block(matrix.square(rows), part, goal, progress)
    change = part.beta - dual.beta[rows]
    moved = change.nonzero()[0]
    dual.beta[rows] = part.beta
    if split:
        dual.residual -= matrix.times_outside(rows, rows[moved], change[moved])
        dual.residual[rows] = part.residual
    else:
        dual.residual -= matrix.times(rows[moved], change[moved], part.is_free()[moved])
    return np.asarray(rows[moved])


def _choose(dual: Dual, gap: float, usual: Array, seed: int, free: Array, size: int) -> Array:
    """Return about `size` rows: the free ones, and as many that want to rise as want to fall.

    The worst offenders tend to be neighbours, which one step would satisfy together, and residuals
    swing from round to round. So rows are ranked by their `usual` residual, times a
    pseudo-random number.
    """
    rising, falling = dual.sides()
    b = dual.intercept()
    chosen = np.zeros(len(dual), bool)
    if len(free) < 0.8 * size:
        chosen[free] = True
        size -= len(free)
    for sign, violation in ((1, rising - b), (-1, b - falling)):
        chosen[violation.argmax()] = True
        near = ((violation > -0.3 * gap) & ~chosen).nonzero()[0]
        if len(near) > size // 2:
            hashes = (near + seed).astype(np.uint32) * np.uint32(2654435769)
            urgency = sign * usual[near]
            urgency = np.minimum(urgency, urgency * (hashes * 2.0**-32) ** 2)
            near = near[np.argpartition(-urgency, size // 2)[: size // 2]]
        chosen[near] = True
    return chosen.nonzero()[0]

"""Move all free betas at once, by Newton's method.

Other steps crawl when the kernel matrix is badly conditioned: with a large C, unscaled features, or
more free rows than a linear kernel has dimensions. These do not mind.
"""

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.dual import Dual


def newton_step(K: Array, dual: Dual, eps: float) -> None:
    """Improve the free betas, or leave them as they are if K is not convex enough for that."""
    for _ in range(4):
        if (size := len(free := dual.free())) < 2:
            return
        rows, part = K[free], dual.part(free)
        # The border keeps sum(beta) as it is. The ridge makes a singular K invertible: along a flat
        # direction the step then runs to a bound.
        largest = float(np.abs(K.diagonal()[free]).max())
        bordered = np.full((size + 1, size + 1), largest)
        bordered[:size, :size] = rows[:, free]
        bordered.flat[:: size + 2] += max(10 * eps * part.size.max() ** 2, 1e-13 * largest)
        bordered[size, size] = 0
        part.residual -= part.residual.mean()
        try:
            arrived = _walk(np.linalg.inv(bordered)[:size, :size], part)
        except np.linalg.LinAlgError:
            return
        beta = part.clip(part.beta)
        change = beta - dual.beta[free]
        effect = change.astype(K.dtype) @ rows
        if not change @ (part.residual - effect[free] / 2) > 0:
            return
        dual.beta[free], dual.residual = beta, dual.residual - effect
        if arrived:
            return


def _walk(inverse: Array, dual: Dual) -> bool:
    """Follow the Newton step; pin each beta that meets a bound, and go on with the others.

    Pinning a beta takes a column times a row off the inverse. Both are kept, because the inverse of
    a nearly singular matrix comes out far from symmetric. Returns False if pinning has cost too
    many digits to reach the end of the step.
    """
    size = len(dual)
    step = inverse @ dual.residual
    least = 1e-6 * step.dot(step)
    columns, rows, loose = np.empty((size, size)), np.empty((size, size)), np.ones(size)
    for count in range(size - 1):
        step -= loose * (step.dot(loose) / (size - count))
        bound = np.where(step > 0, dual.high, dual.low)
        room = np.abs((bound - dual.beta) / step)
        room[step == 0] = np.inf
        k = room.argmin()
        if not room[k] < 1:
            dual.beta += step
            return True
        dual.beta += room[k] * step
        dual.beta[k], loose[k] = bound[k], 0
        column = columns[count] = inverse[:, k] - rows[:count, k].dot(columns[:count])
        if not column[k] > 1e-3 * abs(inverse[k, k]):
            break
        rows[count] = (inverse[k] - columns[:count, k].dot(rows[:count])) / column[k]
        step -= column * (step[k] / column[k])
        step *= loose * (1 - room[k])
        if step.dot(step) < least:
            break
    return False

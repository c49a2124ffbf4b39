"""Move all free betas at once.

Pair steps crawl when the kernel matrix is badly conditioned: with a large C, unscaled features, or
more free rows than a linear kernel has dimensions. Newton's method does not mind.
"""

from dataclasses import replace

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.dual import Dual


def newton_step(K: Array, dual: Dual, eps: float) -> None:
    """Improve the free betas, or leave them as they are if K is not convex enough for that."""
    free = dual.free()
    rows = K[free]
    start = dual.part(free)
    beta = _optimum(rows[:, free].astype(float), start, eps)
    dual.residual -= (beta - start.beta).astype(K.dtype) @ rows
    dual.beta[free] = beta


def _optimum(K: Array, start: Dual, eps: float) -> Array:
    # The ridge makes a singular K invertible: along a flat direction the step then runs to a bound.
    ridge = max(10 * eps * start.size.max() ** 2, 1e-13 * np.abs(K.diagonal()).max())
    slope = start.residual - start.intercept()
    now = replace(start, beta=start.beta.copy(), residual=slope)
    for _ in range(4):
        if len(free := now.free()) < 2:
            break
        part = now.part(free)
        try:
            arrived = _walk(_inverse(K[free][:, free], ridge), part)
        except np.linalg.LinAlgError:
            break
        now.beta[free] = part.beta.clip(part.low, part.high)
        now.residual = slope - K @ (now.beta - start.beta)
        if arrived:
            break
    gain = (now.beta - start.beta) @ (slope + now.residual) / 2
    return now.beta if gain > 0 else start.beta


def _inverse(K: Array, ridge: float) -> Array:
    """Return the matrix that turns residuals into the Newton step that keeps sum(beta) as it is."""
    size = len(K)
    bordered = np.full((size + 1, size + 1), np.abs(K.diagonal()).max())
    bordered[:size, :size] = K
    bordered.flat[:: size + 2] += ridge
    bordered[size, size] = 0
    return np.linalg.inv(bordered)[:size, :size]


def _walk(inverse: Array, dual: Dual) -> bool:
    """Follow the Newton step; pin each beta that meets a bound, and go on with the others.

    Pinning a beta takes a column times a row off the inverse. Both are kept, because the inverse of
    a nearly singular matrix comes out far from symmetric. Returns False if pinning has cost too
    many digits to reach the end of the step.
    """
    size = len(dual)
    step = inverse @ (dual.residual - dual.residual.mean())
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

"""A head start for kernels that are the dot product of a few features.

Each stage finds the features' weights w by Newton's method, on the hinge loss with its corner
rounded off. The next stage has a sharper corner, centred on this one's betas: the method of
multipliers. All rows find their bounds together, where pair steps would take them one by one.
"""

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.dual import Dual
from mlclass.numerics.svm.progress import Progress

MOST_FEATURES = 300
MOST_NUMBERS = 20_000_000  # in the features of all rows


def affordable_features(m: int) -> int:
    """Return how many features a head start is worth having with."""
    return min(MOST_FEATURES, m // 10 - 5, MOST_NUMBERS // m)


def head_start(G: Array, dual: Dual, progress: Progress) -> None:
    """Move `dual` from zero to near its optimum, or leave it there if that fails.

    G has a row of features for each example. The last feature is 1, so that its weight is b.
    """
    y, sharpness = dual.residual, float(dual.high.max())
    w, beta = np.zeros(G.shape[1]), dual.beta
    try:
        for accuracy in (0.05, 0.05, 0.05, 0.05, 0.001):
            beta = _stage(G, w, beta + sharpness * (y - G.dot(w)), sharpness, accuracy, dual)
            sharpness *= 4
            progress.add(50)
            if progress.exhausted:
                return
    except np.linalg.LinAlgError:
        return
    beta = dual.clip(beta - dual.shares(beta.sum(), beta, dual.beta))
    w = beta.dot(G)
    w[-1] = 0
    if beta.dot(y) > w.dot(w) / 2:
        dual.beta, dual.residual = beta, y - G.dot(w)


def _stage(G: Array, w: Array, wish: Array, sharpness: float, accuracy: float, dual: Dual) -> Array:
    """Improve w in place, and return its betas: `wish`, which follows the residuals, clipped."""
    penalised = np.ones(len(w))
    penalised[-1] = 0
    beta = dual.clip(wish)
    for _ in range(20):
        corner = (beta == wish).nonzero()[0]
        stride = 1 + len(corner) // (8 * len(w) + 200)  # a sample shows the curvature well enough
        rows = G[corner[::stride]]
        curvature = rows.T.dot(rows) * (sharpness * stride)
        curvature.flat[:: len(w) + 1] += penalised + 0.001
        pull = beta.dot(G) - penalised * w
        step = np.linalg.solve(curvature, pull)
        if not (start := float(pull.dot(step))) > 1e-14 * sharpness:
            break
        # The gain per length falls piecewise linearly. False position finds where little is left.
        effect, held = G.dot(step), penalised * step
        linear, square = float(held.dot(w)), float(held.dot(step))
        short, at_short, long, at_long = 0.0, start, 1.0, 0.0
        for _ in range(12):
            length = short + (long - short) * at_short / (at_short - at_long)
            moved = wish - (length * sharpness) * effect
            beta = dual.clip(moved)
            left = float(beta.dot(effect)) - linear - length * square
            if not abs(left) > 0.3 * start or (left > 0 and length == 1):
                break
            if left > 0:
                short, at_short, at_long = length, left, at_long / 2
            else:
                long, at_long = length, left
        wish = moved
        w += length * step
        if length == 1 and abs(left) < accuracy * start:
            break
    return beta

"""Move two betas at a time: sequential minimal optimisation."""

import math

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.dual import Dual


def pair_steps(K: Array, dual: Dual, goal: float, steps: int, distances: dict[int, Array]) -> int:
    """Raise one beta and lower another, at most `steps` times, and return how often.

    i has the largest residual and j the smallest, if their step reaches a bound. Otherwise j is the
    partner that gains most (Fan, Chen and Lin, 2005), and `distances` keeps the root of half the
    curvature of i's pairs. This is the hot spot: scalars are Python floats, and arrays are reused.
    """
    rising, falling = (side.astype(K.dtype, copy=False) for side in dual.sides())
    beta, low, high = dual.beta.tolist(), dual.low.tolist(), dual.high.tolist()
    half = K.diagonal() / 2
    flat = (np.finfo(K.dtype).eps * dual.size**2 + np.finfo(K.dtype).tiny).astype(K.dtype)
    work, number = np.empty_like(half), np.empty((), K.dtype)
    subtract, halves = np.subtract, half.tolist()
    taken = 0
    while taken < steps:
        i, j = int(rising.argmax()), int(falling.argmin())
        row, top, bottom = K[i], rising.item(i), falling.item(j)
        if not top - bottom >= goal:
            break
        room_i, room_j = high[i] - beta[i], beta[j] - low[j]
        step = min(room_i, room_j)
        if top - bottom < 2 * step * (halves[i] + halves[j] - row.item(j)):
            if (distance := distances.get(i)) is None:
                distance = distances[i] = half - row
                distance += half[i, ...]
                np.sqrt(np.maximum(distance, flat, out=distance), distance)
            number[()] = top
            j = int(np.divide(subtract(number, falling, work), distance, work).argmax())
            bottom, room_j = falling.item(j), beta[j] - low[j]
            step = min((top - bottom) / (2 * distance.item(j) ** 2), room_i, room_j)
        number[()] = step
        falling[i], rising[j] = top, bottom
        beta[i] += step
        beta[j] -= step
        if room_i <= step * (1 + 1e-14):  # land on a bound exactly, whatever the rounding
            beta[i], rising[i] = high[i], -math.inf
        if room_j <= step * (1 + 1e-14):
            beta[j], falling[j] = low[j], math.inf
        np.multiply(subtract(row, K[j], work), number, work)
        subtract(rising, work, rising)
        subtract(falling, work, falling)
        taken += 1
    dual.beta[:] = beta
    dual.residual[:] = np.where(rising > -np.inf, rising, falling)
    return taken

"""Move all free betas at once, when they are too many to invert their kernel matrix often."""

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.svm.dual import Dual

ITERATIONS = 40


def conjugate_step(K: Array, dual: Dual, goal: float) -> int:
    """Approximate the Newton step by conjugate gradients, and take as much of it as gains.

    Returns the number of products with K.
    """
    step, products = _direction(K, dual, goal)
    for length in (1, 0.5, 0.25, 0.1):
        beta = (dual.beta + length * step).clip(dual.low, dual.high)
        room = np.minimum(beta - dual.low, dual.high - beta)
        excess = beta.sum() - dual.beta.sum()  # what clipping added; the free rows give it back
        if abs(excess) < room.sum():
            beta -= room * (excess / room.sum())
            change = beta - dual.beta
            effect = K @ change.astype(K.dtype)
            products += 1
            if change @ (dual.residual - effect / 2) > 0:
                dual.beta, dual.residual = beta, dual.residual - effect
                break
    return products


def _direction(K: Array, dual: Dual, goal: float) -> tuple[Array, int]:
    """Return a step of the free betas that sums to zero and nearly levels their residuals."""
    free = np.zeros(len(dual), K.dtype)
    free[dual.free()] = 1
    share = free / free.sum()
    slope = ((dual.residual - dual.intercept()) * free).astype(K.dtype)
    step, direction, squares = np.zeros_like(slope), slope.copy(), slope.dot(slope)
    far = 0.7 * (dual.high[0] - dual.low[0])  # a longer step would be clipped out of shape
    for products in range(1, ITERATIONS + 1):
        effect = K @ direction
        effect = (effect - effect.dot(share)) * free
        curvature = direction.dot(effect)
        if not curvature > 0:
            return step, products
        step += squares / curvature * direction
        slope -= squares / curvature * effect
        if np.ptp(slope) < goal / 2 or np.ptp(step) > far:
            return step, products
        squares, before = slope.dot(slope), squares
        direction = slope + squares / before * direction
    return step, ITERATIONS

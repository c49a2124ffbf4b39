"""Measure the ground round the point where a search stopped: is it a minimum?

A small gradient proves nothing, since its size depends on the units. What counts is how far the
cost could still fall, and that takes the curvature. Where features are nearly parallel, one
measurement of it shows only the steep directions. So it is measured again with
longer steps where it was flat, until every direction is resolved.
"""

from dataclasses import dataclass

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.objective import Evaluator

_MAX_ROUNDS = 10
_CLEAR = 1e-3  # a curvature that shows reliably beside one of 1
# A direction's stretch is how much further it goes than the plain axes, for the same rise in cost.
_FLAT = 2e11  # beyond this, rounding in the cost is all that shows
_NARROW = 3e5  # beside a direction like this, a flat one may be its square, lost in rounding


@dataclass(frozen=True)
class Survey:
    """What was found round a point."""

    units: Array  # columns along which the cost has a curvature of 1
    gain: float  # how far the cost could still fall
    rounding: float  # how much the cost changes with the last digits of x
    lowest: Array  # a point below x to go on from, or else x
    conclusive: bool  # False if rounding may hide a way down


def survey(f: Evaluator, x: Array, fall: float) -> Survey:
    """Survey f round x, which a search reached after lowering the cost by `fall`."""
    ground = _Ground(f, x, fall)
    steps = ground.fitted(np.diag(1e-3 * np.where(x == 0, 1, np.abs(x))), np.inf)
    axes = np.where(steps.any(axis=1), np.abs(steps).sum(axis=1), np.inf)[:, None]
    count = steps.shape[1]

    def stretch(steps: Array) -> Array:
        return np.asarray(np.abs(steps / axes).max(axis=0))

    for rounds_left in reversed(range(_MAX_ROUNDS)):
        hessian = ground.hessian(steps)
        curvatures, turn = np.linalg.eigh(hessian)
        if (np.abs(curvatures) > _CLEAR).all() or not rounds_left:
            break
        steps = steps @ _untangled(hessian, stretch(steps))
        steps = ground.fitted(steps, _FLAT / stretch(steps))
    steps = steps @ turn / np.sqrt(np.maximum(np.abs(curvatures), _CLEAR**2))

    here = np.zeros_like(x)
    slopes = 10 * ground.slopes(here, steps / 10)
    # On a saddle or a summit there is no slope, but a step along a negative curvature goes down.
    ways_down = [here, *steps.T[curvatures < 0], *-steps.T[curvatures < 0]]
    costs = [ground.at(step)[0] for step in ways_down]
    gain, lowest = slopes @ slopes / (2 * ground.rise), x
    if ground.cost - min(costs) > gain:
        gain, lowest = ground.cost - min(costs), x + ways_down[np.argmin(costs)]
    elif gain > ground.rise:
        # Take a first step too: where the ground ends in a wall, SciPy's line search gives up.
        newton = -steps @ slopes / ground.rise
        tries = (newton / 2**halvings for halvings in range(30))
        lowest = x + next((step for step in tries if ground.at(step)[0] < ground.cost), here)
    trusted = _NARROW if steps.shape[1] < count else _FLAT / 4
    conclusive = bool((stretch(steps) <= trusted).all()) and not ground.flat_but_sloping
    return Survey(steps / np.sqrt(ground.rise), gain, ground.rounding, lowest, conclusive)


def _untangled(hessian: Array, stretch: Array) -> Array:
    """Mixtures of the steps, in which the longer ones are rid of what they share with the shorter.

    This is Gram-Schmidt. Eigenvectors would also mix a flat direction into the steep ones.
    """
    mixtures, hessian = np.eye(len(hessian)), hessian.copy()
    waiting = np.ones(len(hessian), dtype=bool)
    while (clear := waiting & (np.abs(hessian.diagonal()) > _CLEAR)).any():
        pivot = np.argmax(clear * np.abs(hessian.diagonal()) / stretch)
        waiting[pivot] = False
        shares = waiting * hessian[pivot] / hessian[pivot, pivot]
        mixtures -= np.outer(mixtures[:, pivot], shares)
        hessian -= np.outer(shares, shares) * hessian[pivot, pivot]
    mixtures /= np.sqrt(np.maximum(np.abs(hessian.diagonal()), _CLEAR**2))
    return mixtures


class _Ground:
    """The cost at steps away from x."""

    def __init__(self, f: Evaluator, x: Array, fall: float) -> None:
        self.f, self.x = f, x
        self.cost, gradient = f(x)
        self.has_gradient = gradient.size > 0
        self.flat_but_sloping = False
        jitters = np.random.default_rng(0).uniform(-1e-15, 1e-15, (4, len(x)))
        changes = np.array([self.at(jitter * x)[0] - self.cost for jitter in jitters])
        self.rounding = float(np.abs(changes[np.isfinite(changes)]).max(initial=0))
        self.size = (abs(self.cost) + 1e-9 * fall + 1e9 * self.rounding) or 1.0
        self.rise = 1e-6 * self.size  # near enough to be a parabola, and well clear of rounding

    def at(self, step: Array) -> tuple[float, Array]:
        try:
            return self.f(self.x + step)
        except (ArithmeticError, ValueError):  # outside the function's domain
            return np.inf, np.full(len(step), np.nan)

    def slopes(self, offset: Array, steps: Array) -> Array:
        """The slope along each of the steps, at x + offset."""
        if self.has_gradient:
            return np.asarray(self.at(offset)[1] @ steps)
        return np.array([(self.at(offset + s)[0] - self.at(offset - s)[0]) / 2 for s in steps.T])

    def hessian(self, steps: Array) -> Array:
        """The curvature along the steps, in units of `rise`."""
        changes = [self.slopes(step, steps) - self.slopes(-step, steps) for step in steps.T]
        hessian = np.reshape(changes, (len(changes), len(changes))) / (4 * self.rise)
        return np.nan_to_num(hessian + hessian.T, posinf=0, neginf=0)

    def fitted(self, steps: Array, limits: Array | float) -> Array:
        """Scale each step until the cost bends by `rise`. Drop those that it takes to the limit."""
        most = np.broadcast_to(limits, steps.shape[1])
        scales = np.array([self._scale(*each) for each in zip(steps.T, most, strict=True)])
        return np.asarray((steps * scales)[:, scales > 0])

    def _scale(self, step: Array, limit: float) -> float:
        scale, short, long = min(1.0, limit), 0.0, np.inf
        for _ in range(30):
            ahead, behind = self.at(scale * step)[0], self.at(-scale * step)[0]
            bend = abs(ahead + behind - 2 * self.cost) + np.square(ahead - behind) / (8 * self.size)
            ratio = np.nan_to_num(bend / self.rise, nan=np.inf)
            if 0.25 <= ratio <= 4:
                return scale
            if ratio < 1 and scale >= limit:
                self.flat_but_sloping |= abs(ahead - behind) > self.rise / 2
                return 0
            short, long = (scale, long) if ratio < 1 else (short, scale)
            scale = min(scale / np.sqrt(np.clip(ratio, 1e-8, 1e8)), limit)
            if not 2 * short < scale < long / 2 and short > 0 and long < np.inf:
                scale = np.sqrt(short * long)
        return short if long < np.inf else 0

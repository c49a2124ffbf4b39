"""The dual problem, in the terms that every part of the solver uses.

With beta = alpha * y, the task is to

    maximise  y·beta - beta·K·beta / 2   subject to   low <= beta <= high,  sum(beta) = 0.

Its gradient, y - K·beta, is the `residual`: the b that would put each example on its margin. At the
optimum no beta that can rise has a larger residual than one that can fall.
"""

import math
from dataclasses import dataclass

import numpy as np

from mlclass.numerics.arrays import Array


@dataclass
class Dual:
    """A feasible point of the problem, or of a part of it with the other betas held fixed."""

    beta: Array
    residual: Array
    low: Array
    high: Array
    size: Array  # K[i, j] has a rounding error of about eps * size[i] * size[j]

    def __len__(self) -> int:
        return len(self.beta)

    def part(self, rows: Array) -> "Dual":
        """Return a copy of some rows."""
        return Dual(*(column[rows] for column in vars(self).values()))

    def is_free(self) -> Array:
        """Return for each row whether its beta is at neither bound."""
        return (self.low < self.beta) & (self.beta < self.high)

    def free(self) -> Array:
        """Return the numbers of the free rows."""
        return self.is_free().nonzero()[0]

    def clip(self, beta: Array) -> Array:
        """Return these betas, brought within their bounds."""
        return np.asarray(np.minimum(np.maximum(beta, self.low), self.high))

    def shares(self, excess: float, new: Array, old: Array) -> Array:
        """Share out what a move has added to sum(beta), among few rows if they have the room."""
        room = np.minimum(new - self.low, self.high - new)
        for shares in (room * (room > 0.99 * room[room.argmax()]), room):
            if abs(excess) < (total := shares.sum()):
                return np.asarray(shares * (excess / total))
        shares = np.maximum((new - old) * math.copysign(1, excess), 0)  # the moves that made it
        return np.asarray(shares * (excess / (shares.sum() or 1)))

    def sides(self) -> tuple[Array, Array]:
        """Return the residuals where beta can rise (else -inf) and where it can fall (else inf)."""
        return (
            np.where(self.beta < self.high, self.residual, -np.inf),
            np.where(self.beta > self.low, self.residual, np.inf),
        )

    def gap(self) -> float:
        """Return how far the KKT conditions are from holding."""
        rising, falling = self.sides()
        return float(rising.max() - falling.min())

    def intercept(self) -> float:
        """Return the b that suits the free rows or, if there are none, the middle of its range."""
        if len(free := self.free()):
            return float(self.residual[free].sum() / len(free))
        rising, falling = self.sides()
        return float(rising.max() + falling.min()) / 2

    def noise(self, eps: float) -> float:
        """Return the rounding error of a residual, in arithmetic with this machine epsilon."""
        terms = self.beta * self.size
        return eps * float(self.size.max()) * math.sqrt(terms.dot(terms)) + 1e-15

    def worth_improving(self, goal: float, eps: float) -> bool:
        """Whether the gap has yet to reach the goal, and rounding has not drowned it."""
        gap = self.gap()
        return gap >= goal and self.noise(eps if eps < 1e-10 else eps / 30) < min(gap / 4, 0.01)

"""The losses that the L1 solver minimises, as functions of the scores X @ theta.

Each gives its mean, its slope at every score, and the Hessian of the mean with respect to theta.
"""

import numpy as np

from mlclass.numerics.arrays import Array

_BLOCK_ROWS = 2048  # weighting X a block at a time saves a copy of it


class SquaredLoss:
    """Half the squared error."""

    curvature_drift = 0.0  # how fast the log of the second derivative changes with the score
    failure = "the columns of X are too nearly dependent"

    def __init__(self, y: Array) -> None:
        self.y = y

    def mean(self, scores: Array) -> float:
        errors = scores - self.y
        return float(errors @ errors) / (2 * len(errors))

    def slopes(self, scores: Array) -> Array:
        return np.asarray(scores - self.y)

    def hessian(self, X: Array, scores: Array) -> Array:
        return np.asarray(X.T @ X / len(X))


class LogLoss:
    """The log loss for labels 0 and 1, accurate even where the sigmoid saturates."""

    curvature_drift = 1.0
    failure = "the classes are separable, or the columns of X are too nearly dependent"

    def __init__(self, y: Array) -> None:
        self.wrong_way = 1 - 2 * y

    def mean(self, scores: Array) -> float:
        return float(np.logaddexp(0, self.wrong_way * scores).sum()) / len(scores)

    def slopes(self, scores: Array) -> Array:
        return np.asarray(self.wrong_way / (1 + np.exp(np.minimum(-self.wrong_way * scores, 700))))

    def hessian(self, X: Array, scores: Array) -> Array:
        roots = 0.5 / np.cosh(np.minimum(np.abs(scores), 200) / 2)  # of h (1 - h)
        hessian = np.zeros((X.shape[1], X.shape[1]))
        for i in range(0, len(X), _BLOCK_ROWS):
            block = X[i : i + _BLOCK_ROWS] * roots[i : i + _BLOCK_ROWS, None]
            hessian += block.T @ block
        return hessian / len(X)


Loss = SquaredLoss | LogLoss

"""Kernel values for whole blocks of pairs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlclass.arrays import Array

KernelFunction = Callable[[Array, Array], Any]


@dataclass
class Linear:
    def block(self, A: Array, B: Array) -> Array:
        return np.asarray(A @ B.T)


@dataclass
class Gaussian:
    gamma: float

    def block(self, A: Array, B: Array) -> Array:
        A, B = A - B.mean(axis=0), B - B.mean(axis=0)
        squares = (A * A).sum(axis=1)[:, None] + (B * B).sum(axis=1) - 2 * A @ B.T
        return np.asarray(np.exp(-self.gamma * squares.clip(0)))


@dataclass
class Pairwise:
    function: KernelFunction

    def block(self, A: Array, B: Array) -> Array:
        return np.array([self.pairs(np.broadcast_to(a, B.shape), B) for a in A])

    def pairs(self, A: Array, B: Array) -> Array:
        values = np.array(list(map(self.function, A, B)))
        if (
            values.size != len(A)
            or values.dtype.kind not in "biuf"
            or not np.isfinite(values).all()
        ):
            raise ValueError("the kernel must return one finite number for each pair of examples")
        return values.reshape(-1).astype(float)


Kernel = Linear | Gaussian | Pairwise


def recognise(function: KernelFunction, X: Array) -> Kernel:
    """Return the formula that gives the function's values on X, or else the function itself."""
    A, B = np.vstack([X, X]), np.vstack([X, np.roll(X, 1, axis=0)])
    values = Pairwise(function).pairs(A, B)
    if np.allclose(values, (A * B).sum(axis=1), rtol=1e-10, atol=1e-12):
        return Linear()
    squares = ((A - B) ** 2).sum(axis=1)
    telling = (values > 1e-300) & (values < 1) & (squares > 0)
    if telling.any():
        gamma = float(np.median(-np.log(values[telling]) / squares[telling]))
        if np.allclose(values, np.exp(-gamma * squares), rtol=1e-9, atol=1e-300):
            return Gaussian(gamma)
    return Pairwise(function)

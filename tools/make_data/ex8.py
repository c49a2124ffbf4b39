"""Exercise 8: readings from servers, a few of which misbehave."""

import numpy as np
from numpy.typing import ArrayLike

from mlclass import Array
from tools.make_data.calibration import nudge
from tools.make_data.writing import Variables


def two_readings(seed: int = 0) -> Variables:
    """Return latency and throughput: a tight cloud of 300 servers, and then seven strays.

    The third stray is too near to be flagged. In the validation set all seven are far out, but two
    more anomalies hide in the cloud, where no threshold can find them.
    """
    random = np.random.RandomState(seed)
    centre = np.array([14.112226, 14.997711])

    def servers(distances: list[float]) -> Array:
        angles = 2 * np.pi * (random.permutation(7) + random.uniform(0, 0.8, 7)) / 7
        strays = np.column_stack([np.cos(angles), np.sin(angles)]) * np.c_[distances]
        return np.asarray(centre + np.vstack([random.normal(0, 1.02, (300, 2)), strays]))

    def moments(X: Array) -> list[float]:
        return [*X.mean(axis=0), *X.var(axis=0)]

    X = nudge(servers([9.5, 7, 4, 10.5, 8, 6.5, 10]), moments, [*centre, 1.832631, 1.709745])
    Xval = servers([8, 12, 6.5, 10, 13, 7, 9])
    yval = np.arange(307) >= 300
    yval[random.choice(300, 2, replace=False)] = True

    # The threshold depends only on the likeliest server, so only that one moves.
    likeliest = _densities(Xval, X).argmax()

    def threshold(reading: Array) -> list[float]:
        Xval[likeliest] = reading
        return [1e5 * _first_threshold(Xval, X)]

    Xval[likeliest] = nudge(Xval[likeliest], threshold, [8.990853])
    return {"X": X, "Xval": Xval, "yval": yval.astype(float)}


def eleven_readings(seed: int = 5468) -> Variables:
    """Return 1,000 training and 100 validation servers, with ten anomalies in each set.

    Four of the validation anomalies are no further out than some sound servers.
    """
    random = np.random.RandomState(seed)
    mean, deviation = random.uniform(-8, 12, 11), random.uniform(5, 11, 11)

    def servers(count: int, distances: ArrayLike) -> tuple[Array, Array]:
        draws, anomalies = random.standard_normal((count, 11)), random.permutation(count)[:10]
        draws[anomalies] *= np.c_[distances / np.linalg.norm(draws[anomalies], axis=1)]
        return mean + deviation * draws, np.isin(np.arange(count), anomalies).astype(float)

    X, _ = servers(1000, random.uniform(7, 9, 10))
    Xval, yval = servers(100, [3, 3.5, 4.3, 4.5, 6.5, 7, 7.5, 8, 8.5, 9])

    # Stretching all eleven readings divides every density alike, and changes no verdict.
    stretch = (_first_threshold(Xval, X) / 1.377229e-18) ** (1 / 11)
    return {"X": stretch * X, "Xval": stretch * Xval, "yval": yval}


def _densities(points: Array, X: Array) -> Array:
    """Return the density at each point of independent Gaussians fitted to the columns of X."""
    mu, sigma2 = X.mean(axis=0), X.var(axis=0)
    factors = np.exp(-((points - mu) ** 2) / (2 * sigma2)) / np.sqrt(2 * np.pi * sigma2)
    return np.asarray(factors.prod(axis=1))


def _first_threshold(Xval: Array, X: Array) -> float:
    """Return the first step of selectThreshold's grid, which wins on both sets."""
    pval = _densities(Xval, X)
    return float(pval.min() + np.ptp(pval) / 1000)

"""Exercise 6: three sets of points in the plane, for support vector machines."""

import numpy as np

from mlclass import Array


def clusters_with_outlier(seed: int = 20) -> dict[str, Array]:
    """Return 51 points: two classes with a wide gap, and last a positive beside the negatives."""
    random = np.random.RandomState(seed)

    def cluster(count: int, centre: list[float], length: float) -> Array:
        places = random.permutation(count) + random.uniform(size=count)
        along = length * (places / count - 0.5)
        across = random.uniform(-0.42, 0.42, count)
        return np.asarray(centre + np.outer(along, [0.87, -0.5]) + np.outer(across, [0.5, 0.87]))

    X = np.vstack([cluster(20, [2.9, 3.9], 2.4), cluster(30, [1.7, 2.7], 2.9), [0.25, 4.2]])
    return {"X": X.round(4), "y": np.repeat([1, 0, 1], [20, 30, 1])}


def winding_bands(seed: int = 190) -> dict[str, Array]:
    """Return 863 points: a band of negatives that winds between two regions of positives."""
    random = np.random.RandomState(seed)
    X = random.uniform([0.03, 0.4], [1, 1], (2000, 2))
    x1, x2 = X.T
    middle = 0.69 + 0.11 * np.sin(10 * x1 - 0.6) + 0.1 * (x1 - 0.5)
    depth = 0.135 + 0.03 * np.cos(6 * x1) - np.abs(x2 - middle)
    y = depth + random.normal(0, 0.011, len(X)) < 0
    kept = np.flatnonzero(np.abs(depth) > random.uniform(0, 0.035, len(X)))[:863]  # a thin border
    return {"X": X[kept].round(6), "y": y[kept].astype(float)}


def overlapping_classes(seed: int = 681) -> dict[str, Array]:
    """Return 211 training and 200 validation points, which mingle along a bent border."""
    random = np.random.RandomState(seed)
    X = random.uniform(-1, 1, (800, 2))
    X = X[np.hypot(*X.T) < random.uniform(0.8, 1.25, len(X))][:411] * [0.45, 0.6] + [-0.15, -0.05]
    x1, x2 = X.T
    border = -0.15 - 0.8 * x1 + 0.14 * np.sin(12 * x1)
    y = (x2 + random.normal(0, 0.055, len(X)) > border).astype(float)
    X = X.round(6)
    return {"X": X[:211], "y": y[:211], "Xval": X[211:], "yval": y[211:]}

"""Exercise 7: a slanted cloud for PCA, and three clusters for k-means."""

import numpy as np

from mlclass import Array
from tools.make_data.calibration import nudge
from tools.make_data.fits import normalized
from tools.make_data.writing import Variables


def slanted_cloud(seed: int = 7) -> Variables:
    """Return 50 points that lie along a rising line, the first of them low on the left."""
    draws = np.random.RandomState(seed).standard_normal((50, 2))
    draws[0] = [-1.1, -1.1]
    cloud = [4, 5] + draws @ [[1.09, 0.93], [-0.42, 0.37]]

    def figures(X: Array) -> list[float]:
        # Two normalised columns that rise together always have their first component on a diagonal.
        Z = normalized(X, X) @ -np.sqrt([0.5, 0.5])
        return [*X.mean(axis=0), np.mean(Z**2), Z[0]]

    return {"X": nudge(cloud, figures, [3.989265, 5.002806, 1.700820, 1.481274])}


def three_clusters(seed: int = 8659) -> Variables:
    """Return 300 points. From the driver's start, one centroid has to give a cluster away."""
    random = np.random.RandomState(seed)
    start = np.array([[3, 3], [6, 2], [8, 5]])
    # The first centroid, [2.428301, 3.157924], follows if the seed gives groups of 191, 103 and 6.
    after_one = [[5.813503, 2.633656], [7.119387, 3.616684]]
    at_last = np.array([[1.953995, 5.025570], [3.043671, 1.015410], [6.033667, 3.000525]])
    cluster = random.permutation(np.repeat([0, 1, 2], [98, 102, 100]))
    spread = np.array([[0.85, 0.4], [0.85, 0.4], [0.78, 0.55]])
    points = random.normal(at_last[cluster], spread[cluster])
    nearest = np.linalg.norm(points[:, None] - start, axis=2).argmin(axis=1)
    first_means, last_means = _averaging(nearest), _averaging(cluster)

    def figures(X: Array) -> list[float]:
        centroids = last_means @ X
        distortion = np.sum((X - centroids[cluster]) ** 2) / len(X)
        return [*(first_means[1:] @ X).flat, *centroids.flat, distortion]

    X = nudge(points, figures, [*np.ravel(after_one), *at_last.flat, 0.888862])
    leading = [np.argmax(nearest == centroid) for centroid in (0, 2, 1)]
    return {"X": np.vstack([X[leading], np.delete(X, leading, axis=0)])}


def _averaging(groups: Array) -> Array:
    """Return the matrix that turns points into the mean of each of the three groups."""
    members = groups == np.arange(3)[:, None]
    return np.asarray(members / members.sum(axis=1, keepdims=True))

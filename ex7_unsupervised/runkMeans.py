import numpy as np

from ex7_unsupervised.computeCentroids import computeCentroids
from ex7_unsupervised.findClosestCentroids import findClosestCentroids
from ex7_unsupervised.plotProgresskMeans import plotProgresskMeans
from mlclass import Array, as_centroids, as_pool, check_finite, count_step


def runkMeans(
    X: Array, initial_centroids: Array, max_iters: int, plot_progress: bool = False
) -> tuple[Array, Array]:
    """Run k-means for max_iters steps, and return centroids, idx.

    A step assigns each point to its nearest centroid, and then moves each centroid to the mean
    of its points. So idx is the assignment from before the last move.

    X is (m, n), the centroids are (K, n) and idx is (m,). With plot_progress, points of two
    features and the centroids' paths are drawn on the current axes.
    """
    X, centroids = as_centroids(X, initial_centroids)
    K = len(centroids)
    X = as_pool(X, K)
    check_finite(initial_centroids=centroids)  # library only
    if not isinstance(max_iters, int | np.integer) or max_iters < 0:  # library only
        raise ValueError(f"max_iters must be a whole number of steps, but it is {max_iters!r}")

    idx = findClosestCentroids(X, centroids)
    for i in range(max_iters):
        if i > 0:  # the centroids have moved since
            idx = findClosestCentroids(X, centroids)
        previous, means = centroids, computeCentroids(X, idx, K)
        has_points = np.isin(np.arange(K), idx)  # a centroid without any stays where it is
        centroids = np.where(has_points[:, None], means, previous)
        if plot_progress:
            plotProgresskMeans(X, centroids, previous, idx, K, i)
        count_step()  # for a driver's progress bar
    return centroids, idx

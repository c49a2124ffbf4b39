import numpy as np

from mlclass import Array, as_clusters


def computeCentroids(X: Array, idx: Array, K: int) -> Array:
    """Return centroids: row k is the mean of the points in cluster k, those whose idx is k.

    X is (m, n), and idx is (m,) integers from 0 to K - 1. centroids is (K, n).
    A cluster may have a single point. One with none has no mean, and its row is NaN.
    """
    X, idx = as_clusters(X, idx, K)  # floats and integers, or a clear error
    centroids = np.full((K, X.shape[1]), np.nan)  # fill in a row for each cluster

    ### BEGIN SOLUTION
    for k in range(K):
        members = X[idx == k]
        if len(members) > 0:
            centroids[k] = np.mean(members, axis=0)
    return centroids
    ### END SOLUTION

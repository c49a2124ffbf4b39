from typing import cast

import numpy as np

from mlclass import Array, as_centroids


def findClosestCentroids(X: Array, centroids: Array) -> Array:
    """Return idx: for each point, the index of the centroid that is nearest to it.

        idx_i = the k for which  sum over j of (x_ij - centroid_kj)^2  is least

    X is (m, n) and centroids is (K, n). idx is (m,), and holds integers from 0 to K - 1.
    """
    X, centroids = as_centroids(X, centroids)  # matrices of floats, or a clear error

    ### BEGIN SOLUTION
    distances = [np.sum((X - centroid) ** 2, axis=1) for centroid in centroids]  # K rows of m
    return cast(Array, np.nanargmin(distances, axis=0))  # argmin, but a NaN centroid never wins
    ### END SOLUTION

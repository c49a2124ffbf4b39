import numpy as np

from mlclass import Array, as_pool


def kMeansInitCentroids(X: Array, K: int, seed: int = 0) -> Array:
    """Return K rows of X, drawn at random and none of them twice, as the first centroids.

    X is (m, n) and the result is (K, n). X itself must stay as it is.
    """
    X = as_pool(X, K)  # a matrix of floats with at least K rows, or a clear error
    rng = np.random.default_rng(seed)  # draw with this, and the same seed gives the same rows

    ### BEGIN SOLUTION
    rows = rng.choice(len(X), K, replace=False)
    return X[rows]
    ### END SOLUTION

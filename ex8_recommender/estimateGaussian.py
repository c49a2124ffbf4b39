import numpy as np

from mlclass import Array, as_matrix, check_finite


def estimateGaussian(X: Array) -> tuple[Array, Array]:
    """Return mu, sigma2: the mean and the variance of each feature.

        mu_j     = 1/m * sum over i of x_ij
        sigma2_j = 1/m * sum over i of (x_ij - mu_j)^2

    X is (m, n). mu and sigma2 are (n,). The variance divides by m, not by m - 1.
    """
    X = as_matrix(X)  # a matrix of floats, or a clear error
    check_finite(X=X)  # library only

    ### BEGIN SOLUTION
    mu = np.mean(X, axis=0)
    mu = np.clip(mu, X.min(axis=0), X.max(axis=0))  # library only: a constant's variance is then 0
    sigma2 = np.mean((X - mu) ** 2, axis=0)
    return mu, sigma2
    ### END SOLUTION

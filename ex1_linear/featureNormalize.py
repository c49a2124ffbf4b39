import numpy as np

from mlclass import Array, as_matrix


def featureNormalize(X: Array) -> tuple[Array, Array, Array]:
    """Give every feature mean 0 and standard deviation 1, and return X_norm, mu, sigma.

        mu_j      = 1/m * sum over i of x_ij
        sigma_j   = sqrt(1/(m - 1) * sum over i of (x_ij - mu_j)^2)
        X_norm_ij = (x_ij - mu_j) / sigma_j

    X and X_norm are (m, n), without a column of ones. mu and sigma are (n,).
    A constant column has no spread to divide by: it becomes zeros, with sigma 1.
    """
    X = as_matrix(X)
    m = len(X)

    ### BEGIN SOLUTION
    constant = np.all(X == X[0], axis=0)
    mu = np.where(constant, X[0], X.mean(axis=0))  # a mean of equal numbers can be a hair off
    sigma = np.sqrt(np.sum((X - mu) ** 2, axis=0) / max(m - 1, 1))
    sigma[constant] = 1
    return (X - mu) / sigma, mu, sigma
    ### END SOLUTION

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
    X = as_matrix(X)  # a matrix of floats, or a clear error
    if len(X) == 1:  # library only
        return np.zeros_like(X), X[0].copy(), np.ones(X.shape[1])

    ### BEGIN SOLUTION
    mu = np.mean(X, axis=0)
    sigma = np.std(X, axis=0, ddof=1)

    constant = np.all(X == X[0], axis=0)  # rounding can leave such a column's sigma just above 0
    mu[constant] = X[0, constant]
    sigma[constant] = 1
    return (X - mu) / sigma, mu, sigma
    ### END SOLUTION

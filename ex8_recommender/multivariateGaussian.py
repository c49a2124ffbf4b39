from typing import cast

import numpy as np

from mlclass import Array, as_gaussian


def multivariateGaussian(X: Array, mu: Array, Sigma2: Array) -> Array:
    """Return the density of a normal distribution at each row of X.

        p(x) = exp(-1/2 * (x - mu)^T inverse(Sigma2) (x - mu)) / sqrt((2 pi)^n * det(Sigma2))

    X is (m, n), mu is (n,) and the result is (m,). Sigma2 is an (n, n) covariance matrix, or
    the (n,) variances of features that are independent.
    """
    X, mu, Sigma2 = as_gaussian(X, mu, Sigma2)  # arrays of floats, or a clear error

    # z is x - mu, measured in standard deviations.
    if Sigma2.ndim == 1:
        sigma = np.sqrt(Sigma2)
        z = (X - mu) / sigma
    else:
        L = np.linalg.cholesky(Sigma2)  # a square root of the matrix: L @ L.T is Sigma2
        sigma = np.diag(L)
        z = np.linalg.solve(L, (X - mu).T).T

    # A product of many factors can overflow on the way, so add up their logarithms.
    log_p = np.sum(-(z**2) / 2 - np.log(sigma * np.sqrt(2 * np.pi)), axis=1)
    return cast(Array, np.exp(log_p))

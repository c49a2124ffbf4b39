import numpy as np

from mlclass import Array, as_matrix, check_finite


def pca(X: Array) -> tuple[Array, Array]:
    """Return U, S: the principal components of X, and the variance along each, largest first.

    They are the eigenvectors and eigenvalues of the covariance matrix

        Sigma = 1/m * X^T X

    X is (m, n), and has been centred already: each column has mean 0.
    U is (n, n), with a component in each column, and S is (n,).
    """
    X = as_matrix(X)  # a matrix of floats, or a clear error
    check_finite(X=X)  # library only
    m = len(X)

    ### BEGIN SOLUTION
    Sigma = X.T @ X / m
    U, S, _ = np.linalg.svd(Sigma, hermitian=True)  # saying that it is symmetric saves time
    return U, S
    ### END SOLUTION

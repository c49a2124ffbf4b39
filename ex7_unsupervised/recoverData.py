from mlclass import Array, as_recovery


def recoverData(Z: Array, U: Array, K: int) -> Array:
    """Return X_rec: the points that the projections Z stand for, with all n features again.

        x_rec_i = sum over k < K of z_ik * u_k,   where u_k is column k of U

    Z is (m, K), U is (n, n) and X_rec is (m, n).
    """
    Z, U = as_recovery(Z, U, K)  # matrices of floats, or a clear error

    ### BEGIN SOLUTION
    return Z @ U[:, :K].T
    ### END SOLUTION

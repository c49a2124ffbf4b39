from mlclass import Array, as_projection


def projectData(X: Array, U: Array, K: int) -> Array:
    """Return Z: how far each point lies along each of the first K components.

        z_ik = x_i . u_k,   where u_k is column k of U

    X is (m, n), U is (n, n) and Z is (m, K).
    """
    X, U = as_projection(X, U, K)  # matrices of floats, or a clear error

    ### BEGIN SOLUTION
    return X @ U[:, :K]
    ### END SOLUTION

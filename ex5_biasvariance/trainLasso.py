from mlclass import Array, fit_l1


def trainLasso(X: Array, y: Array, lambda_: float) -> Array:
    """Fit linear regression with an L1 penalty (the lasso): return the theta that minimises

        J = 1/(2m) * sum over i of (h_i - y_i)^2  +  lambda/m * sum over j >= 1 of |theta_j|

    X is (m, n) with its column of ones, y is (m,) and theta is (n,). Ridge regression only shrinks
    weights; the corner of |theta_j| holds some at exactly 0. J has no gradient at such a corner,
    so this needs a solver of its own in place of fmincg.
    """
    return fit_l1(X, y, lambda_, loss="squared")

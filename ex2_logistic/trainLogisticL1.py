from mlclass import Array, fit_l1


def trainLogisticL1(X: Array, y: Array, lambda_: float) -> Array:
    """Fit logistic regression with an L1 penalty: return the theta that minimises

        J = costFunction's J + lambda/m * sum over j >= 1 of |theta_j|

    X is (m, n) with its column of ones, y is (m,) with labels 0 and 1, and theta is (n,). The
    larger lambda_ is, the more weights tend to be exactly 0. If the classes can be separated,
    J has no minimum at lambda_ = 0, and that raises ValueError.
    """
    return fit_l1(X, y, lambda_, loss="logistic")

import numpy as np

from mlclass import Array, as_data, check_settings, even_units


def normalEqnReg(X: Array, y: Array, lambda_: float) -> Array:
    """Return the theta that minimises linearRegCostFunction, in one step.

        theta = inverse(X' X + lambda L) X' y

    X' is the transpose, and L is the identity matrix with a 0 in its top left corner.
    X is (m, n), with ones in the first column. y is (m,) and theta is (n,).
    """
    X, y = as_data(X, y)  # flat vectors of floats, or a clear error
    check_settings(lambda_=lambda_)  # library only
    n = X.shape[1]

    ### BEGIN SOLUTION
    L = np.eye(n)
    L[0, 0] = 0
    units = even_units(X, lambda_)  # library only: in these units, forming X' X loses no digits
    X, L = X @ units, units.T @ L @ units  # library only
    theta: Array = np.linalg.solve(X.T @ X + lambda_ * L, X.T @ y)
    theta = units @ theta  # library only
    return theta
    ### END SOLUTION

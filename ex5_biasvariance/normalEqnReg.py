import numpy as np

from mlclass import Array, as_data, check_settings


def normalEqnReg(X: Array, y: Array, lambda_: float) -> Array:
    """Return the theta that minimises linearRegCostFunction, in one step.

        theta = inverse(X' X + lambda L) X' y

    X' is the transpose, and L is the identity matrix with a 0 in its top left corner.
    X is (m, n), with ones in the first column. y is (m,) and theta is (n,).
    """
    X, y = as_data(X, y)
    check_settings(lambda_=lambda_)
    n = X.shape[1]

    ### BEGIN SOLUTION
    L = np.eye(n)
    L[0, 0] = 0
    # Stack sqrt(lambda) L under X and zeros under y. The plain normal equation of that taller
    # problem is the formula above, and lstsq solves it without the digits that X' X would lose.
    X_tall = np.vstack([X, np.sqrt(lambda_) * L])
    y_tall = np.concatenate([y, np.zeros(n)])
    theta: Array = np.linalg.lstsq(X_tall, y_tall, rcond=None)[0]
    return theta
    ### END SOLUTION

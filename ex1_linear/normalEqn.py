import numpy as np

from mlclass import Array, as_data


def normalEqn(X: Array, y: Array) -> Array:
    """Return the theta that minimises computeCost, in one step.

        theta = pinv(X' X) X' y      (X' is the transpose, pinv the pseudo-inverse)

    X is (m, n), with ones in the first column. y is (m,) and theta is (n,).
    If several thetas fit equally well, this is the shortest of them.
    """
    X, y = as_data(X, y)

    ### BEGIN SOLUTION
    # pinv(X' X) X' equals pinv(X), and forming X' X would lose twice as many digits.
    return np.linalg.pinv(X) @ y
    ### END SOLUTION

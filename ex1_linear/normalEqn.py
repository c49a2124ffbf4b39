import numpy as np

from mlclass import Array, as_data, even_units


def normalEqn(X: Array, y: Array) -> Array:
    """Return the theta that minimises computeCost, in one step.

        theta = pinv(X' X) X' y      (X' is the transpose, pinv the pseudo-inverse)

    X is (m, n), with ones in the first column. y is (m,) and theta is (n,).
    If several thetas fit equally well, this is the shortest of them.
    """
    X, y = as_data(X, y)  # flat vectors of floats, or a clear error
    units = even_units(X)  # library only: in these units, forming X' X loses no digits
    X = X @ units  # library only

    ### BEGIN SOLUTION
    theta: Array = np.linalg.pinv(X.T @ X) @ X.T @ y
    theta = units @ theta  # library only
    return theta
    ### END SOLUTION

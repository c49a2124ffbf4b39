import numpy as np

from mlclass import Array, as_problem


def computeCost(X: Array, y: Array, theta: Array) -> float:
    """Return the cost J of a linear hypothesis: half its mean squared error.

        J = 1/(2m) * sum over i of (h_i - y_i)^2,   where h_i = theta . x_i

    X is (m, n): one example x_i per row, and ones in the first column.
    y is (m,) and theta is (n,). J is one number.
    """
    X, y, theta = as_problem(X, y, theta)  # flat vectors of floats, or a clear error
    m = len(y)

    ### BEGIN SOLUTION
    errors = X @ theta - y
    return float(np.sum(errors**2) / (2 * m))
    ### END SOLUTION

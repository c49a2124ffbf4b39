import numpy as np

from ex2_logistic.sigmoid import sigmoid
from mlclass import Array, as_inputs


def predict(theta: Array, X: Array) -> Array:
    """Return the predicted class of every example.

        p_i = 1 if sigmoid(theta . x_i) >= 0.5, and 0 otherwise

    theta is (n,). X is (m, n), with ones in the first column. The result is (m,).
    """
    X, theta = as_inputs(X, theta)  # a matrix and a flat vector, or a clear error

    ### BEGIN SOLUTION
    return np.where(sigmoid(X @ theta) >= 0.5, 1, 0)
    ### END SOLUTION

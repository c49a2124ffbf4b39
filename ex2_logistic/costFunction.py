import numpy as np

from ex2_logistic.sigmoid import sigmoid
from mlclass import Array, as_problem


def costFunction(theta: Array, X: Array, y: Array) -> tuple[float, Array]:
    """Return J, grad: the log loss of logistic regression and its gradient.

        J      = 1/m * sum over i of (-y_i log(h_i) - (1 - y_i) log(1 - h_i))
        grad_j = 1/m * sum over i of (h_i - y_i) * x_ij,   where h_i = sigmoid(theta . x_i)

    theta is (n,). X is (m, n), with ones in the first column. y is (m,), each entry 0 or 1.
    J is one number and grad is (n,).
    """
    X, y, theta = as_problem(X, y, theta)  # flat vectors of floats, or a clear error
    m = len(y)

    ### BEGIN SOLUTION
    z = X @ theta
    h = sigmoid(z)
    log_h = -np.logaddexp(0, -z)  # log(h), still finite where h rounds to 0
    log_not_h = -np.logaddexp(0, z)  # log(1 - h)
    J = np.sum(-y * log_h - (1 - y) * log_not_h) / m
    grad = X.T @ (h - y) / m
    return float(J), grad
    ### END SOLUTION

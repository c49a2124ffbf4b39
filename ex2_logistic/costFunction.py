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
    X, y, theta = as_problem(X, y, theta)
    m = len(y)

    ### BEGIN SOLUTION
    z = X @ theta
    # With h = sigmoid(z), an example's loss simplifies to log(1 + e^z) - y z. Spelt as below it
    # stays finite when h rounds to 0 or 1, where log(h) or log(1 - h) would not.
    losses = np.log1p(np.exp(-np.abs(z))) + (np.maximum(z, 0) - y * z)
    grad = X.T @ (sigmoid(z) - y) / m
    return float(np.sum(losses) / m), grad
    ### END SOLUTION

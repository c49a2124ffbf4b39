import numpy as np

from ex3_multiclass.sigmoid import sigmoid
from mlclass import Array, as_problem, check_settings


def lrCostFunction(theta: Array, X: Array, y: Array, lambda_: float) -> tuple[float, Array]:
    """Return J, grad: the penalised log loss of one yes-or-no classifier, and its gradient.

        h    = sigmoid(X theta)
        J    = 1/m * sum(-y log(h) - (1 - y) log(1 - h)) + lambda/(2m) * sum(theta[1:]^2)
        grad = 1/m * X' (h - y),   and every entry but the first gains lambda/m * theta_j

    theta is (n,). X is (m, n), with ones in the first column. y is (m,): 1 and 0, or True and
    False. J is one number and grad is (n,). This runs thousands of times, so use no loops.
    """
    X, y, theta = as_problem(X, y, theta)  # flat vectors of floats, or a clear error
    check_settings(lambda_=lambda_)  # library only
    m = len(y)

    ### BEGIN SOLUTION
    z = X @ theta
    loss = np.logaddexp(0, z) - y * z  # the log loss in terms of z, finite even where h rounds to 1
    J = np.sum(loss) / m + lambda_ / (2 * m) * np.sum(theta[1:] ** 2)

    grad = X.T @ (sigmoid(z) - y) / m
    grad[1:] += lambda_ / m * theta[1:]
    return float(J), grad
    ### END SOLUTION

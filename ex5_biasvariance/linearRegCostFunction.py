import numpy as np

from mlclass import Array, as_problem, check_settings


def linearRegCostFunction(X: Array, y: Array, theta: Array, lambda_: float) -> tuple[float, Array]:
    """Return J, grad: the cost of regularised linear regression and its gradient.

        J      = 1/(2m) * sum over i of (h_i - y_i)^2  +  lambda/(2m) * sum over j >= 1 of theta_j^2
        grad_j = 1/m * sum over i of (h_i - y_i) * x_ij  +  lambda/m * theta_j (for j >= 1 only)

    X is (m, n), with ones in the first column. y is (m,), theta is (n,) and h_i = theta . x_i.
    J is one number and grad is (n,).
    """
    X, y, theta = as_problem(X, y, theta)  # flat vectors of floats, or a clear error
    check_settings(lambda_=lambda_)  # library only
    m = len(y)

    ### BEGIN SOLUTION
    errors = X @ theta - y
    J = np.sum(errors**2) / (2 * m) + lambda_ / (2 * m) * np.sum(theta[1:] ** 2)
    grad = X.T @ errors / m
    grad[1:] += lambda_ / m * theta[1:]
    return float(J), grad
    ### END SOLUTION

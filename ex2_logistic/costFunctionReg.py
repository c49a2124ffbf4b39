import numpy as np

from ex2_logistic.costFunction import costFunction
from ex2_logistic.sigmoid import sigmoid  # noqa: F401 (for those who write the formula out)
from mlclass import Array, as_problem, check_settings


def costFunctionReg(theta: Array, X: Array, y: Array, lambda_: float) -> tuple[float, Array]:
    """Return J, grad: the log loss with a penalty on large weights, and its gradient.

        J      = costFunction's J      + lambda/(2m) * sum over j >= 1 of theta_j^2
        grad_j = costFunction's grad_j + lambda/m * theta_j      (for j >= 1 only)

    theta is (n,); theta[0] is the intercept and is never penalised.
    X is (m, n), with ones in the first column. y is (m,). J is one number and grad is (n,).
    """
    X, y, theta = as_problem(X, y, theta)  # flat vectors of floats, or a clear error
    check_settings(lambda_=lambda_)  # library only
    m = len(y)

    ### BEGIN SOLUTION
    J, grad = costFunction(theta, X, y)
    J += lambda_ / (2 * m) * np.sum(theta[1:] ** 2)
    grad[1:] += lambda_ / m * theta[1:]
    return float(J), grad
    ### END SOLUTION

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
    X, y, theta = as_problem(X, y, theta)
    check_settings(lambda_=lambda_)
    m = len(y)

    ### BEGIN SOLUTION
    J, grad = costFunction(theta, X, y)
    penalised = np.append(0, theta[1:])  # a copy of theta, with the intercept left out
    penalty = float(lambda_ / (2 * m) * np.sum(penalised**2))
    return J + penalty, np.ravel(grad) + lambda_ / m * penalised
    ### END SOLUTION

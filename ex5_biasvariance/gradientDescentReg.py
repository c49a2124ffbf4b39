import numpy as np

from ex5_biasvariance.linearRegCostFunction import linearRegCostFunction
from mlclass import Array, as_problem, check_descent, check_finite, check_settings


@np.errstate(over="ignore", invalid="ignore")  # check_descent reports a runaway descent
def gradientDescentReg(
    X: Array, y: Array, theta: Array, alpha: float, num_iters: int, lambda_: float
) -> tuple[Array, Array]:
    """Take num_iters steps downhill on linearRegCostFunction, and return theta, J_history.

    A step shrinks every weight but the intercept, and moves as plain gradient descent would:

        theta_0 := theta_0                        - alpha/m * sum over i of (h_i - y_i) * x_i0
        theta_j := theta_j * (1 - alpha lambda/m) - alpha/m * sum over i of (h_i - y_i) * x_ij

    X is (m, n), with ones in the first column. y is (m,) and theta is (n,).
    J_history is (num_iters,): the cost, penalty included, after each step.
    """
    X, y, theta = as_problem(X, y, theta)  # flat vectors of floats, or a clear error
    check_finite(X=X, y=y, theta=theta)  # library only
    check_settings(alpha=alpha, num_iters=num_iters, lambda_=lambda_)  # library only
    start = theta  # library only
    m = len(y)
    J_history = []  # append the cost after each step

    ### BEGIN SOLUTION
    shrink = np.full(len(theta), 1 - alpha * lambda_ / m)
    shrink[0] = 1
    for _ in range(num_iters):
        gradient = X.T @ (X @ theta - y) / m
        theta = shrink * theta - alpha * gradient
        J_history.append(linearRegCostFunction(X, y, theta, lambda_)[0])
    check_descent(J_history, y, alpha, X=X, start=start, lambda_=lambda_)  # library only
    return theta, np.array(J_history)
    ### END SOLUTION

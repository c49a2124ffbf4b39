import numpy as np

from ex1_linear.computeCost import computeCost
from mlclass import Array, as_problem, check_descent, check_finite, check_settings


@np.errstate(over="ignore", invalid="ignore")  # check_descent reports a runaway descent
def gradientDescent(
    X: Array, y: Array, theta: Array, alpha: float, num_iters: int
) -> tuple[Array, Array]:
    """Take num_iters steps downhill on computeCost, and return theta, J_history.

    One step changes every parameter at once, using the errors from before the step:

        theta_j := theta_j - alpha/m * sum over i of (h_i - y_i) * x_ij

    X is (m, n), with ones in the first column. y is (m,) and theta is (n,).
    J_history is (num_iters,): the cost after each step.
    """
    X, y, theta = as_problem(X, y, theta)  # flat vectors of floats, or a clear error
    check_finite(X=X, y=y, theta=theta)  # library only
    check_settings(alpha=alpha, num_iters=num_iters)  # library only
    start = theta  # library only
    m = len(y)
    J_history = []  # append the cost after each step

    ### BEGIN SOLUTION
    for _ in range(num_iters):
        gradient = X.T @ (X @ theta - y) / m
        theta = theta - alpha * gradient
        J_history.append(computeCost(X, y, theta))
    check_descent(J_history, y, alpha, X=X, start=start)  # library only
    return theta, np.array(J_history)
    ### END SOLUTION

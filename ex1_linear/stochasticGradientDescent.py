import numpy as np

from ex1_linear.computeCost import computeCost
from mlclass import Array, as_problem, check_descent, check_finite, check_settings


@np.errstate(over="ignore", invalid="ignore")  # check_descent reports a runaway descent
def stochasticGradientDescent(
    X: Array, y: Array, theta: Array, alpha: float, num_epochs: int, seed: int = 0
) -> tuple[Array, Array]:
    """Learn from one example at a time, and return theta, J_history.

    An epoch visits every example i once, in shuffled order, and applies the LMS rule:

        theta := theta - alpha * (h_i - y_i) * x_i,   where h_i = theta . x_i

    X is (m, n), with ones in the first column. y is (m,) and theta is (n,).
    J_history is (num_epochs,): the cost on all the examples after each epoch.
    """
    X, y, theta = as_problem(X, y, theta)  # flat vectors of floats, or a clear error
    check_finite(X=X, y=y, theta=theta)  # library only
    check_settings(alpha=alpha, num_epochs=num_epochs)  # library only
    start = theta  # library only
    rng = np.random.default_rng(seed)
    orders = [rng.permutation(len(y)) for _ in range(num_epochs)]  # row numbers for each epoch
    J_history = []  # append the cost after each epoch

    ### BEGIN SOLUTION
    for order in orders:
        for i in order:
            theta = theta - alpha * (X[i] @ theta - y[i]) * X[i]
        J_history.append(computeCost(X, y, theta))
    check_descent(J_history, y, alpha, X=X, start=start, noisy=True)  # library only
    return theta, np.array(J_history)
    ### END SOLUTION

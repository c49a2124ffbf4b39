from ex1_linear.gradientDescent import gradientDescent
from mlclass import Array, as_problem


def gradientDescentMulti(
    X: Array, y: Array, theta: Array, alpha: float, num_iters: int
) -> tuple[Array, Array]:
    """Run gradient descent with any number of features, and return theta, J_history.

        theta_j := theta_j - alpha/m * sum over i of (h_i - y_i) * x_ij,   for every j at once

    X is (m, n), with ones in the first column. y is (m,) and theta is (n,).
    J_history is (num_iters,): the cost after each step.
    A gradientDescent that makes no assumption about n already does this job.
    """
    X, y, theta = as_problem(X, y, theta, finite=True)

    ### BEGIN SOLUTION
    return gradientDescent(X, y, theta, alpha, num_iters)
    ### END SOLUTION

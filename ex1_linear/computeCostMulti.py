from ex1_linear.computeCost import computeCost
from mlclass import Array, as_problem


def computeCostMulti(X: Array, y: Array, theta: Array) -> float:
    """Return the cost J of a linear hypothesis with any number of features.

        J = 1/(2m) * sum over i of (h_i - y_i)^2,   where h_i = theta . x_i

    X is (m, n), with ones in the first column. y is (m,) and theta is (n,).
    A computeCost that makes no assumption about n already does this job.
    """
    X, y, theta = as_problem(X, y, theta)

    ### BEGIN SOLUTION
    return computeCost(X, y, theta)
    ### END SOLUTION

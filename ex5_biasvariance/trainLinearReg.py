import numpy as np

from ex5_biasvariance.linearRegCostFunction import linearRegCostFunction
from mlclass import Array, as_data, fminunc, optimset


def trainLinearReg(X: Array, y: Array, lambda_: float) -> Array:
    """Return the theta that minimises linearRegCostFunction, searching from zeros.

    X is (m, n), with ones in the first column. y is (m,) and theta is (n,).
    If several thetas fit equally well, a search from zeros ends at the shortest of them.
    """
    X, y = as_data(X, y)
    initial_theta = np.zeros(X.shape[1])

    options = optimset("GradObj", "on", "MaxIter", 10_000, "TolFun", 1e-12)
    theta, _, info = fminunc(
        lambda theta: linearRegCostFunction(X, y, theta, lambda_), initial_theta, options
    )
    if info <= 0:
        raise ValueError(
            "trainLinearReg found no minimum: either linearRegCostFunction's gradient does not "
            "match its cost, or the features need featureNormalize"
        )
    return theta

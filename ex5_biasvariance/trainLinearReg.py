from ex5_biasvariance.linearRegCostFunction import linearRegCostFunction
from mlclass import Array, as_data, fit_ridge


def trainLinearReg(X: Array, y: Array, lambda_: float) -> Array:
    """Return the theta that minimises linearRegCostFunction, searching from zeros.

    X is (m, n), with ones in the first column. y is (m,) and theta is (n,).
    If several thetas fit equally well, this is the shortest of them.
    """
    X, y = as_data(X, y)

    def cost(theta: Array) -> tuple[float, Array]:
        return linearRegCostFunction(X, y, theta, lambda_)

    return fit_ridge(cost, X, lambda_)  # like fminunc, with the features' scales evened out

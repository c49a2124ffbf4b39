from ex2_logistic.costFunctionReg import costFunctionReg
from mlclass import Array, as_data, fit_logistic


def trainLogisticReg(X: Array, y: Array, lambda_: float) -> Array:
    """Return the theta that minimises costFunctionReg, searching from zeros.

    X is (m, n), with ones in the first column. y is (m,) and theta is (n,).
    At lambda 0, classes that can be separated have no minimum: the weights just grow, and the
    search ends when the cost has all but stopped falling.
    """
    X, y = as_data(X, y, labels=True)

    def cost(theta: Array) -> tuple[float, Array]:
        return costFunctionReg(theta, X, y, lambda_)

    return fit_logistic(cost, X, lambda_)  # like fminunc, with the features' scales evened out

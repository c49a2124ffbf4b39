import numpy as np

from ex2_logistic.costFunctionReg import costFunctionReg
from mlclass import Array, as_data, fminunc, optimset


def trainLogisticReg(X: Array, y: Array, lambda_: float) -> Array:
    """Return the theta that fminunc reaches on costFunctionReg, searching from zeros.

    X is (m, n), with ones in the first column. y is (m,) and theta is (n,).
    At lambda 0 there may be no minimum: the weights just grow, so the search ends after 400 steps.
    """
    X, y = as_data(X, y, labels=True)

    options = optimset("GradObj", "on", "MaxIter", 20_000 if lambda_ else 400)
    theta, _, info = fminunc(
        lambda theta: costFunctionReg(theta, X, y, lambda_), np.zeros(X.shape[1]), options
    )
    if info <= 0 and lambda_ > 0:  # library only
        raise ValueError(
            f"fminunc found no minimum at lambda = {lambda_:g}: either costFunctionReg's gradient "
            "does not match its cost, or lambda is too small for these features"
        )
    return theta

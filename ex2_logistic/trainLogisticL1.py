from numpy.typing import ArrayLike

from mlclass import Array, fit_l1


def trainLogisticL1(X: ArrayLike, y: ArrayLike, lambda_: float) -> Array:
    """Fit logistic regression with an L1 penalty: return the theta that minimises

        J = -1/m Σ [y_i log(h_i) + (1 - y_i) log(1 - h_i)]  +  (lambda_/m) Σ |theta_j|,

    where h = sigmoid(X @ theta) and the last sum is over j ≥ 1.

    X is (m, n) with its column of ones, y is (m,) with labels 0 and 1, and theta is (n,). The
    larger lambda_ is, the more weights tend to be exactly 0. If the classes can be separated,
    J has no minimum at lambda_ = 0, and that raises ValueError.
    """
    return fit_l1(X, y, lambda_, loss="logistic")

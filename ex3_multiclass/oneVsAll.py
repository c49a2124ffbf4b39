import numpy as np

from ex3_multiclass.lrCostFunction import lrCostFunction
from mlclass import Array, as_classes, fmincg, optimset


def oneVsAll(X: Array, y: Array, num_labels: int, lambda_: float) -> Array:
    """Train a classifier for each class, and return all_theta, which has a row for each.

    Row k minimises lrCostFunction for the question "is the label k?". To minimise a function f,
    which takes theta alone and returns J, grad:

        theta, _, _ = fmincg(f, np.zeros(n + 1), optimset("MaxIter", 50))

    X is (m, n), with no column of ones yet. y is (m,), with labels from 0 to num_labels - 1.
    all_theta is (num_labels, n + 1), with the intercepts in its first column.
    """
    X, y = as_classes(X, y, num_labels)  # a matrix and flat integer labels, or a clear error
    m, n = X.shape

    ### BEGIN SOLUTION
    X = np.column_stack([np.ones(m), X])
    all_theta = np.zeros((num_labels, n + 1))
    for k in range(num_labels):

        def f(theta: Array) -> tuple[float, Array]:
            return lrCostFunction(theta, X, y == k, lambda_)  # noqa: B023 (used within this round)

        all_theta[k], _, _ = fmincg(f, np.zeros(n + 1), optimset("MaxIter", 50))
    return all_theta
    ### END SOLUTION

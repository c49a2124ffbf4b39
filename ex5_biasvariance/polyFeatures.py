import numpy as np

from mlclass import Array, as_vector, check_settings


def polyFeatures(X: Array, p: int) -> Array:
    """Return the powers 1 to p of one feature, a column for each.

        row i = [x_i, x_i^2, ..., x_i^p]

    X is (m,) and the result is (m, p).
    """
    X = as_vector(X, "X")  # a flat vector of floats, or a clear error
    check_settings(p=p)  # library only

    ### BEGIN SOLUTION
    return np.column_stack([X**power for power in range(1, p + 1)])
    ### END SOLUTION

from typing import cast

import numpy as np

from ex3_multiclass.sigmoid import sigmoid  # noqa: F401 (for those who compare probabilities)
from mlclass import Array, as_layers


def predictOneVsAll(all_theta: Array, X: Array) -> Array:
    """Return, for every example, the class whose classifier gives it the highest score.

        p_i = the k for which all_theta[k] . (1, x_i) is largest

    all_theta is (K, n + 1). X is (m, n), with no column of ones yet; one example may be a vector.
    The result is (m,), with integers from 0 to K - 1.
    """
    X, all_theta = as_layers(X, all_theta=all_theta)  # matrices that fit, or a clear error
    m = len(X)

    ### BEGIN SOLUTION
    scores = np.column_stack([np.ones(m), X]) @ all_theta.T  # (m, K)
    return cast(Array, np.argmax(scores, axis=1))
    ### END SOLUTION

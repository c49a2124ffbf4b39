import numpy as np

from mlclass import Array, as_vectors, check_settings


def mapFeature(X1: Array | float, X2: Array | float, degree: int = 6) -> Array:
    """Return every product of powers of two features, up to a total degree.

        1, x1, x2, x1^2, x1 x2, x2^2, x1^3, ..., x1 x2^5, x2^6

    X1 and X2 are (m,), or single numbers. The result is (m, 28) at degree 6.
    """
    X1, X2 = as_vectors(X1, X2, ("X1", "X2"))
    check_settings(degree=degree)  # library only

    columns = [X1 ** (total - j) * X2**j for total in range(degree + 1) for j in range(total + 1)]
    return np.column_stack(columns)

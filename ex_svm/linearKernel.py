from mlclass import Array, as_vectors


def linearKernel(x1: Array, x2: Array) -> float:
    """Return the dot product of two examples, each of shape (n,).

    K(x1, x2) = x1 . x2
    """
    x1, x2 = as_vectors(x1, x2)
    return float(x1 @ x2)

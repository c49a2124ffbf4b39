from numpy.typing import ArrayLike

from mlclass import as_vectors


def linearKernel(x1: ArrayLike, x2: ArrayLike) -> float:
    """Return the dot product of two examples, each of shape (n,).

    K(x1, x2) = x1 · x2
    """
    x1, x2 = as_vectors(x1, x2)
    return float(x1.dot(x2))

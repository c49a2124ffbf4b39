import numpy as np

from mlclass import Array, as_vectors


def gaussianKernel(x1: Array, x2: Array, sigma: float) -> float:
    """Return the similarity of two examples: 1 if they are equal, falling to 0 with distance.

        K(x1, x2) = exp(-||x1 - x2||^2 / (2 sigma^2))

    x1 and x2 are (n,). The larger sigma is, the more slowly the similarity falls.
    """
    x1, x2 = as_vectors(x1, x2)  # flat vectors of floats, or a clear error

    ### BEGIN SOLUTION
    difference = x1 - x2
    squared_distance = difference @ difference
    return float(np.exp(-squared_distance / (2 * sigma**2)))
    ### END SOLUTION

import numpy as np

from mlclass import Array, as_array


def sigmoid(z: Array | float) -> Array:
    """Squash every entry of z into a probability between 0 and 1.

        g(z) = 1 / (1 + e^(-z))

    z is a number, a vector or a matrix. The result has the same shape.
    """
    z = as_array(z, "z")

    ### BEGIN SOLUTION
    with np.errstate(over="ignore"):  # e^(-z) may overflow to infinity; 1/infinity is the right 0
        g: Array = 1 / (1 + np.exp(-z))
    return g
    ### END SOLUTION

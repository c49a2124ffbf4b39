from typing import cast

import numpy as np

from mlclass import Array, as_array


@np.errstate(over="ignore")  # e^(-z) may overflow to infinity, and 1/infinity is the right 0
def sigmoid(z: Array | float) -> Array:
    """Squash every entry of z into a probability between 0 and 1.

        g(z) = 1 / (1 + e^(-z))

    z is a number, a vector or a matrix. The result has the same shape.
    """
    z = as_array(z, "z")  # an array of floats, or a clear error

    ### BEGIN SOLUTION
    return cast(Array, 1 / (1 + np.exp(-z)))
    ### END SOLUTION

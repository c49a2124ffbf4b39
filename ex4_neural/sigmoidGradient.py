from typing import cast

from ex4_neural.sigmoid import sigmoid
from mlclass import Array, as_array


def sigmoidGradient(z: Array | float) -> Array:
    """Return the slope of the sigmoid g at every entry of z.

        g'(z) = g(z) (1 - g(z))

    z is a number, a vector or a matrix. The result has the same shape.
    """
    z = as_array(z, "z")  # an array of floats, or a clear error

    ### BEGIN SOLUTION
    g = sigmoid(z)
    return cast(Array, g * (1 - g))
    ### END SOLUTION

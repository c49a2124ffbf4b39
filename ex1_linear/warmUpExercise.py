import numpy as np

from mlclass import Array


def warmUpExercise() -> Array:
    """Return the 5 x 5 identity matrix: ones on the diagonal and zeros elsewhere."""
    ### BEGIN SOLUTION
    return np.eye(5)
    ### END SOLUTION

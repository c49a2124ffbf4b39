import numpy as np

from mlclass import Array


def debugInitializeWeights(fan_out: int, fan_in: int) -> Array:
    """Return weights that are all different, but the same in every run, for testing.

    The result is (fan_out, fan_in + 1), with sin(1)/10, sin(2)/10, ... down its columns.
    """
    count = fan_out * (fan_in + 1)
    return np.sin(np.arange(1, count + 1)).reshape(fan_in + 1, fan_out).T / 10

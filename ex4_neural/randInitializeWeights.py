import numpy as np

from mlclass import Array, check_settings


def randInitializeWeights(
    L_in: int, L_out: int, epsilon_init: float = 0.12, seed: int = 0
) -> Array:
    """Return random starting weights for a layer that has L_in inputs and L_out units.

    The result is (L_out, L_in + 1): a row for each unit, with its bias first. Every entry is drawn
    evenly from between -epsilon_init and epsilon_init. The same seed gives the same weights.
    """
    check_settings(num_inputs=L_in, num_units=L_out, epsilon_init=epsilon_init)  # library only
    rng = np.random.default_rng(seed)  # draw from this

    ### BEGIN SOLUTION
    return rng.uniform(-epsilon_init, epsilon_init, size=(L_out, L_in + 1))
    ### END SOLUTION

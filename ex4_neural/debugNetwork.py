import numpy as np

from ex4_neural.debugInitializeWeights import debugInitializeWeights
from mlclass import Array


def debugNetwork() -> tuple[Array, int, int, int, Array, Array]:
    """Return nnCostFunction's arguments, all but lambda, for a 3-5-3 network and five examples."""
    Theta1, Theta2 = debugInitializeWeights(5, 3), debugInitializeWeights(3, 5)
    nn_params = np.concatenate([Theta1.ravel(), Theta2.ravel()])
    X, y = debugInitializeWeights(5, 2), np.array([1, 2, 0, 1, 2])
    return nn_params, 3, 5, 3, X, y

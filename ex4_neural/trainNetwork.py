import numpy as np

from ex4_neural.nnCostFunction import nnCostFunction
from mlclass import Array, as_layers, fmincg, optimset


def trainNetwork(
    Theta1: Array, Theta2: Array, X: Array, y: Array, lambda_: float, num_iters: int = 50
) -> tuple[Array, Array]:
    """Return Theta1, Theta2 after num_iters steps of fmincg on nnCostFunction, from those given.

    X is (m, n), with no column of ones. y is (m,), with labels from 0.
    """
    X, Theta1, Theta2 = as_layers(X, Theta1=Theta1, Theta2=Theta2)
    X = np.asfortranarray(X)  # the same numbers, stored so that a column is quicker to add

    def cost(nn_params: Array) -> tuple[float, Array]:
        return nnCostFunction(nn_params, X.shape[1], len(Theta1), len(Theta2), X, y, lambda_)

    start = np.concatenate([Theta1.ravel(), Theta2.ravel()])  # fmincg works on one long vector
    nn_params, _, _ = fmincg(cost, start, optimset("MaxIter", num_iters))
    first, second = np.split(nn_params, [Theta1.size])
    return first.reshape(Theta1.shape), second.reshape(Theta2.shape)

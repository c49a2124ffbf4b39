import numpy as np

from ex4_neural.computeNumericalGradient import computeNumericalGradient
from ex4_neural.debugNetwork import debugNetwork
from ex4_neural.nnCostFunction import nnCostFunction
from mlclass import Array, as_vectors


def checkNNGradients(lambda_: float = 0) -> tuple[Array, Array, float]:
    """Return numgrad, grad, diff: a small network's gradient, by nudging and by backpropagation.

        diff = |numgrad - grad| / |numgrad + grad|

    diff is below 1e-9 if nnCostFunction's gradient is the slope of its cost.
    """
    nn_params, inputs, hidden, outputs, X, y = debugNetwork()

    def cost(params: Array) -> tuple[float, Array]:
        return nnCostFunction(params, inputs, hidden, outputs, X, y, lambda_)

    numgrad = computeNumericalGradient(cost, nn_params)
    _, grad = cost(nn_params)
    numgrad, grad = as_vectors(numgrad, grad, ("numgrad", "nnCostFunction's grad"))
    diff = np.linalg.norm(numgrad - grad) / np.linalg.norm(numgrad + grad)
    return numgrad, grad, float(diff)

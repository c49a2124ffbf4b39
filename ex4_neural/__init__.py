"""Exercise 4: training a neural network by backpropagation."""

from ex4_neural.checkNNGradients import checkNNGradients
from ex4_neural.computeNumericalGradient import computeNumericalGradient
from ex4_neural.debugInitializeWeights import debugInitializeWeights
from ex4_neural.debugNetwork import debugNetwork
from ex4_neural.displayData import displayData
from ex4_neural.nnCostFunction import nnCostFunction
from ex4_neural.predict import predict
from ex4_neural.randInitializeWeights import randInitializeWeights
from ex4_neural.sigmoid import sigmoid
from ex4_neural.sigmoidGradient import sigmoidGradient
from ex4_neural.trainNetwork import trainNetwork

__all__ = [
    "checkNNGradients",
    "computeNumericalGradient",
    "debugInitializeWeights",
    "debugNetwork",
    "displayData",
    "nnCostFunction",
    "predict",
    "randInitializeWeights",
    "sigmoid",
    "sigmoidGradient",
    "trainNetwork",
]

"""Exercise 2: logistic regression."""

from ex2_logistic.costFunction import costFunction
from ex2_logistic.costFunctionReg import costFunctionReg
from ex2_logistic.mapFeature import mapFeature
from ex2_logistic.plotData import plotData
from ex2_logistic.plotDecisionBoundary import plotDecisionBoundary
from ex2_logistic.predict import predict
from ex2_logistic.sigmoid import sigmoid
from ex2_logistic.trainLogisticL1 import trainLogisticL1
from ex2_logistic.trainLogisticReg import trainLogisticReg

__all__ = [
    "costFunction",
    "costFunctionReg",
    "mapFeature",
    "plotData",
    "plotDecisionBoundary",
    "predict",
    "sigmoid",
    "trainLogisticL1",
    "trainLogisticReg",
]

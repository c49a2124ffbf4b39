"""Exercise 1: linear regression."""

from ex1_linear.computeCost import computeCost
from ex1_linear.computeCostMulti import computeCostMulti
from ex1_linear.featureNormalize import featureNormalize
from ex1_linear.gradientDescent import gradientDescent
from ex1_linear.gradientDescentMulti import gradientDescentMulti
from ex1_linear.normalEqn import normalEqn
from ex1_linear.plotData import plotData
from ex1_linear.stochasticGradientDescent import stochasticGradientDescent
from ex1_linear.warmUpExercise import warmUpExercise

__all__ = [
    "computeCost",
    "computeCostMulti",
    "featureNormalize",
    "gradientDescent",
    "gradientDescentMulti",
    "normalEqn",
    "plotData",
    "stochasticGradientDescent",
    "warmUpExercise",
]

"""Exercise 5: regularised linear regression, bias and variance."""

from ex5_biasvariance.featureNormalize import featureNormalize
from ex5_biasvariance.gradientDescentReg import gradientDescentReg
from ex5_biasvariance.learningCurve import learningCurve
from ex5_biasvariance.linearRegCostFunction import linearRegCostFunction
from ex5_biasvariance.normalEqnReg import normalEqnReg
from ex5_biasvariance.plotData import plotData
from ex5_biasvariance.plotErrors import plotErrors
from ex5_biasvariance.plotFit import plotFit
from ex5_biasvariance.polyDesign import polyDesign
from ex5_biasvariance.polyFeatures import polyFeatures
from ex5_biasvariance.trainLasso import trainLasso
from ex5_biasvariance.trainLinearReg import trainLinearReg
from ex5_biasvariance.validationCurve import validationCurve

__all__ = [
    "featureNormalize",
    "gradientDescentReg",
    "learningCurve",
    "linearRegCostFunction",
    "normalEqnReg",
    "plotData",
    "plotErrors",
    "plotFit",
    "polyDesign",
    "polyFeatures",
    "trainLasso",
    "trainLinearReg",
    "validationCurve",
]

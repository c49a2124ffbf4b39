"""The same function as in exercise 2."""

from ex2_logistic.plotData import plotData as plotData

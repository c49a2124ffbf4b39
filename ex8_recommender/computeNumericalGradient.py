"""The same function as in exercise 4."""

from ex4_neural.computeNumericalGradient import computeNumericalGradient as computeNumericalGradient

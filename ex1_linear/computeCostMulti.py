"""The vectorised computeCost already works for any number of features."""

from ex1_linear.computeCost import computeCost

computeCostMulti = computeCost

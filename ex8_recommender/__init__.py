"""Exercise 8: anomaly detection and recommender systems."""

from ex8_recommender.checkCostFunction import checkCostFunction
from ex8_recommender.cofiCostFunc import cofiCostFunc
from ex8_recommender.computeNumericalGradient import computeNumericalGradient
from ex8_recommender.estimateGaussian import estimateGaussian
from ex8_recommender.loadMovieList import loadMovieList
from ex8_recommender.multivariateGaussian import multivariateGaussian
from ex8_recommender.normalizeRatings import normalizeRatings
from ex8_recommender.selectThreshold import selectThreshold
from ex8_recommender.visualizeFit import visualizeFit

__all__ = [
    "checkCostFunction",
    "cofiCostFunc",
    "computeNumericalGradient",
    "estimateGaussian",
    "loadMovieList",
    "multivariateGaussian",
    "normalizeRatings",
    "selectThreshold",
    "visualizeFit",
]

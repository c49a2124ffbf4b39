"""Exercise 7: k-means clustering and principal component analysis."""

from ex7_unsupervised.computeCentroids import computeCentroids
from ex7_unsupervised.displayData import displayData
from ex7_unsupervised.drawLine import drawLine
from ex7_unsupervised.featureNormalize import featureNormalize
from ex7_unsupervised.findClosestCentroids import findClosestCentroids
from ex7_unsupervised.findPalette import findPalette
from ex7_unsupervised.kMeansInitCentroids import kMeansInitCentroids
from ex7_unsupervised.pca import pca
from ex7_unsupervised.plotDataPoints import plotDataPoints
from ex7_unsupervised.plotProgresskMeans import plotProgresskMeans
from ex7_unsupervised.projectData import projectData
from ex7_unsupervised.recoverData import recoverData
from ex7_unsupervised.runkMeans import runkMeans

__all__ = [
    "computeCentroids",
    "displayData",
    "drawLine",
    "featureNormalize",
    "findClosestCentroids",
    "findPalette",
    "kMeansInitCentroids",
    "pca",
    "plotDataPoints",
    "plotProgresskMeans",
    "projectData",
    "recoverData",
    "runkMeans",
]

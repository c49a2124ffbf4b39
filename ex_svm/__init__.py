"""Exercise 6: support vector machines and spam."""

from ex_svm.dataset3Params import dataset3Params
from ex_svm.emailFeatures import emailFeatures
from ex_svm.emailStems import emailStems
from ex_svm.gaussianKernel import gaussianKernel
from ex_svm.getVocabList import getVocabList
from ex_svm.linearKernel import linearKernel
from ex_svm.plotData import plotData
from ex_svm.porterStemmer import porterStemmer
from ex_svm.processEmail import processEmail
from ex_svm.readFile import readFile
from ex_svm.svmMargin import svmMargin
from ex_svm.svmPredict import svmPredict
from ex_svm.svmTrain import svmTrain
from ex_svm.visualizeBoundary import visualizeBoundary
from ex_svm.visualizeBoundaryLinear import visualizeBoundaryLinear
from ex_svm.visualizeMargin import visualizeMargin

__all__ = [
    "dataset3Params",
    "emailFeatures",
    "emailStems",
    "gaussianKernel",
    "getVocabList",
    "linearKernel",
    "plotData",
    "porterStemmer",
    "processEmail",
    "readFile",
    "svmMargin",
    "svmPredict",
    "svmTrain",
    "visualizeBoundary",
    "visualizeBoundaryLinear",
    "visualizeMargin",
]

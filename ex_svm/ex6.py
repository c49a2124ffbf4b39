"""Support vector machines: what C and the Gaussian kernel do to a decision boundary."""

import numpy as np

from ex_svm.dataset3Params import dataset3Params
from ex_svm.gaussianKernel import gaussianKernel
from ex_svm.linearKernel import linearKernel
from ex_svm.plotData import plotData
from ex_svm.svmPredict import svmPredict
from ex_svm.svmTrain import svmTrain
from ex_svm.visualizeBoundary import visualizeBoundary
from ex_svm.visualizeBoundaryLinear import visualizeBoundaryLinear
from mlclass import Lesson, accuracy, run_driver

# Settings to play with
C_small, C_large = 1, 100  # dataset 1: the price of a point on the wrong side of the margin
C, sigma = 1, 0.1  # dataset 2: the same price, and the width of the kernel

AXES = {"xlabel": "Feature x₁", "ylabel": "Feature x₂"}


def main(lesson: Lesson) -> None:
    lesson.part("Dataset 1")
    X1, y1 = lesson.load("ex6data1.mat", features=2, labels=True)
    if ax := lesson.figure("data1", "Dataset 1: a wide gap, and one outlier"):
        plotData(X1, y1)
        ax.set(**AXES)

    lesson.part("A linear SVM", C=[C_small, C_large])
    prices = [C_small, C_large]
    models = [svmTrain(X1, y1, price, linearKernel) for price in prices]
    lesson.report(f"dataset 1, C {C_small:g}, w and b", np.append(models[0].w, models[0].b))
    for price, model in zip(prices, models, strict=True):
        lesson.report(f"dataset 1, C {price:g}, accuracy", accuracy(svmPredict(model, X1), y1))
    if lesson.figure("linear", "A large C gives up the gap to fit the outlier", panels=2):
        for price, model in zip(prices, models, strict=True):
            ax = lesson.panel(f"C = {price:g}")
            visualizeBoundaryLinear(X1, y1, model)
            ax.set(**AXES)

    lesson.part("The Gaussian kernel")
    lesson.say("The similarity of [1, 2, 1] and [0, 4, -1] at sigma 2:")
    lesson.report("gaussian kernel", gaussianKernel(np.array([1, 2, 1]), np.array([0, 4, -1]), 2))

    lesson.part("Dataset 2")
    X2, y2 = lesson.load("ex6data2.mat", features=2, labels=True)
    if ax := lesson.figure("data2", "Dataset 2: no straight line will do"):
        plotData(X2, y2)
        ax.set(**AXES)

    lesson.part("An SVM with the Gaussian kernel", C=C, sigma=sigma)
    model = svmTrain(X2, y2, C, lambda a, b: gaussianKernel(a, b, sigma))
    lesson.report("dataset 2, accuracy", accuracy(svmPredict(model, X2), y2))
    if ax := lesson.figure("boundary2", f"Dataset 2 at C = {C:g}, σ = {sigma:g}"):
        visualizeBoundary(X2, y2, model)
        ax.set(**AXES)

    lesson.part("Dataset 3")
    X3, y3 = lesson.load("ex6data3.mat", features=2, labels=True)
    Xval, yval = lesson.load("ex6data3.mat", "Xval", "yval", features=2, labels=True)
    if ax := lesson.figure("data3", "Dataset 3: the classes overlap"):
        plotData(X3, y3)
        ax.set(**AXES)

    lesson.part("Choosing C and sigma on the validation set")
    best_C, best_sigma = dataset3Params(X3, y3, Xval, yval)
    lesson.report("dataset 3, C and sigma", [best_C, best_sigma])
    model = svmTrain(X3, y3, best_C, lambda a, b: gaussianKernel(a, b, best_sigma))
    lesson.report("dataset 3, validation error", np.mean(svmPredict(model, Xval) != yval))
    if ax := lesson.figure("boundary3", f"Dataset 3 at C = {best_C:g}, σ = {best_sigma:g}"):
        visualizeBoundary(X3, y3, model)
        ax.set(**AXES)


if __name__ == "__main__":
    run_driver(main)

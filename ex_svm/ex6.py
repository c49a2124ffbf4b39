"""Support vector machines: what C and the Gaussian kernel do to a decision boundary."""

import numpy as np

from ex_svm.dataset3Params import dataset3Params
from ex_svm.gaussianKernel import gaussianKernel
from ex_svm.linearKernel import linearKernel
from ex_svm.plotData import plotData
from ex_svm.svmPredict import svmPredict
from ex_svm.svmTrain import svmTrain
from ex_svm.visualizeBoundary import visualizeBoundary
from ex_svm.visualizeMargin import visualizeMargin
from mlclass import Lesson, accuracy, run_driver

# Settings to play with
C_small, C_large = 1, 100  # dataset 1: the price of a point on the wrong side of the margin
C, sigma = 1, 0.1  # dataset 2: the same price, and the width of the kernel

CANDIDATES = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30]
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
            visualizeMargin(X1, y1, model)
            ax.set(**AXES)

    lesson.part("The Gaussian kernel")
    lesson.say("The similarity of [1, 2, 1] and [0, 4, -1] at sigma 2:")
    lesson.report("gaussian kernel", gaussianKernel(np.array([1, 2, 1]), np.array([0, 4, -1]), 2))
    if lesson.figure("kernel", "The Gaussian kernel is a bump round an example", panels=2):
        offsets = np.linspace(-3, 3, 201)
        ax = lesson.panel("Along a line through the example")
        for width in (0.3, 1, 2):
            bump = [gaussianKernel(np.zeros(2), np.array([u, 0]), width) for u in offsets]
            ax.plot(offsets, bump, label=f"σ = {width:g}")
        ax.set(xlabel="Feature x₁", ylabel="Similarity K to the example at (0, 0)")

        ax = lesson.panel("From above, at σ = 1")
        offsets = offsets[::4]
        K = [[gaussianKernel(np.zeros(2), np.array([u, v]), 1) for u in offsets] for v in offsets]
        ax.contourf(offsets, offsets, K, [0.1, 0.4, 0.8, 1], cmap="Oranges", alpha=0.7)
        ax.clabel(ax.contour(offsets, offsets, K, [0.1, 0.4, 0.8], colors="k", linewidths=0.8))
        ax.plot(0, 0, "k+", ms=10)
        ax.set(**AXES, aspect="equal")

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

    lesson.part("Every pair of C and sigma")
    lesson.say("The search again, this time keeping every validation error.")
    if ax := lesson.figure("grid", "Validation error (%) of all 64 pairs"):
        percent = np.zeros((8, 8))
        for i, j in np.ndindex(8, 8):
            C_i, sigma_j = CANDIDATES[i], CANDIDATES[j]
            model = svmTrain(X3, y3, C_i, lambda a, b: gaussianKernel(a, b, sigma_j))  # noqa: B023
            percent[i, j] = 100 - accuracy(svmPredict(model, Xval), yval)
            ax.text(j, i, f"{percent[i, j]:.1f}", ha="center", va="center")
        shades = np.sqrt(percent)  # so that small errors differ visibly too
        ax.imshow(shades, cmap="Greys", vmin=1.5, vmax=12, origin="lower", aspect="auto")
        rows, columns = np.nonzero(percent == percent.min())
        ax.plot(columns, rows, "C3o", ms=34, mfc="none", mew=2)
        ax.set_xticks(range(8), [f"{each:g}" for each in CANDIDATES])
        ax.set_yticks(range(8), [f"{each:g}" for each in CANDIDATES])
        ax.set(xlabel="Width σ (the lowest error is ringed)", ylabel="Price C")


if __name__ == "__main__":
    run_driver(main)

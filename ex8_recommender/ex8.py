"""Anomaly detection: find the servers that behave unlike all the others."""

import numpy as np

from ex8_recommender.estimateGaussian import estimateGaussian
from ex8_recommender.multivariateGaussian import multivariateGaussian
from ex8_recommender.selectThreshold import selectThreshold
from ex8_recommender.visualizeFit import visualizeFit
from mlclass import Lesson, run_driver

LABELS = {"xlabel": "Latency (ms)", "ylabel": "Throughput (mb/s)", "aspect": "equal"}


def main(lesson: Lesson) -> None:
    lesson.part("The data")
    X = lesson.variables("ex8data1.mat", X=("m", 2))
    lesson.say(f"{len(X)} servers, with two measurements each and no labels.")
    if ax := lesson.figure("data", "Most servers behave alike"):
        ax.plot(*X.T, "x", markersize=5, markeredgewidth=1, label="Servers")
        ax.update_datalim([(1, 1), (29, 29)])  # show at least this much
        ax.set(**LABELS)

    lesson.part("Fitting a Gaussian")
    mu, sigma2 = estimateGaussian(X)
    lesson.report("dataset 1, mu", mu)
    lesson.report("dataset 1, sigma2", sigma2)
    p = multivariateGaussian(X, mu, sigma2)
    if ax := lesson.figure("fit", "The density falls fast away from the mean"):
        visualizeFit(X, mu, sigma2)
        ax.set(**LABELS)

    lesson.part("Choosing the threshold")
    Xval, yval = lesson.load("ex8data1.mat", "Xval", "yval", features=2, labels=True)
    epsilon, F1 = selectThreshold(yval, multivariateGaussian(Xval, mu, sigma2))
    lesson.report("dataset 1, epsilon", epsilon, exponent=True)
    lesson.report("dataset 1, F1", F1)
    outliers = np.flatnonzero(p < epsilon)
    lesson.report("dataset 1, outliers", len(outliers))
    lesson.report("dataset 1, outlier rows (0-based)", outliers)
    if ax := lesson.figure("outliers", f"Outliers have a density below ε = {epsilon:.2g}"):
        visualizeFit(X, mu, sigma2)
        ax.plot(*X[outliers].T, "o", color="red", fillstyle="none", markersize=13, label="Outliers")
        ax.set(**LABELS)

    lesson.part("Servers with many features")
    X2 = lesson.variables("ex8data2.mat", X=("m", "n"))
    Xval2, yval2 = lesson.load("ex8data2.mat", "Xval", "yval", features=X2.shape[1], labels=True)
    fit = estimateGaussian(X2)
    p2, pval2 = multivariateGaussian(X2, *fit), multivariateGaussian(Xval2, *fit)
    epsilon, F1 = selectThreshold(yval2, pval2)
    lesson.report("dataset 2, epsilon", epsilon, exponent=True)
    lesson.report("dataset 2, F1", F1)
    lesson.report("dataset 2, outliers", np.sum(p2 < epsilon))

    lesson.part("A better threshold")
    densities, ranks = np.unique(pval2, return_inverse=True)  # in rising order, and their places
    lesson.say(
        f"The densities run from {densities[0]:.0e} to {densities[-1]:.0e}, so even steps leap "
        "over the small ones. Their ranks are evenly spaced: search those instead."
    )
    rank, F1 = selectThreshold(yval2, ranks.astype(float))
    flagged = int(np.sum(np.arange(len(densities)) < rank))
    epsilon = np.append(densities, np.inf)[flagged]  # the least density that is not flagged
    lesson.report("dataset 2, F1 when every density is tried", F1)
    lesson.report("dataset 2, outliers when every density is tried", np.sum(p2 < epsilon))


if __name__ == "__main__":
    run_driver(main)

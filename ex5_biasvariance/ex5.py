"""Bias and variance: the water that leaves a dam, from the change in the reservoir's level."""

import numpy as np

from ex5_biasvariance.featureNormalize import featureNormalize
from ex5_biasvariance.learningCurve import learningCurve
from ex5_biasvariance.linearRegCostFunction import linearRegCostFunction
from ex5_biasvariance.plotData import plotData
from ex5_biasvariance.plotErrors import plotErrors
from ex5_biasvariance.plotFit import plotFit
from ex5_biasvariance.polyDesign import polyDesign
from ex5_biasvariance.polyFeatures import polyFeatures
from ex5_biasvariance.trainLinearReg import trainLinearReg
from ex5_biasvariance.validationCurve import validationCurve
from mlclass import Lesson, run_driver

# Settings to play with
p = 8  # the degree of the polynomial
lambdas = [0, 1]  # the polynomial is fitted once with each of these penalties


def main(lesson: Lesson) -> None:
    lesson.part("The data")
    x, y = lesson.load("ex5data1.mat", "X", "y", features=1)
    xval, yval = lesson.load("ex5data1.mat", "Xval", "yval", features=1)
    xtest, ytest = lesson.load("ex5data1.mat", "Xtest", "ytest", features=1)
    lesson.say(f"{len(y)} examples to train on, {len(yval)} to validate and {len(ytest)} to test.")
    if lesson.figure("data", "Outflow against the change in water level"):
        plotData(x, y)

    lesson.part("Cost and gradient at lambda 1")
    X = np.column_stack([np.ones(len(y)), x])
    Xval = np.column_stack([np.ones(len(yval)), xval])
    J, grad = linearRegCostFunction(X, y, np.ones(2), 1)
    lesson.report("cost at [1, 1]", J)
    lesson.report("gradient at [1, 1]", grad)

    lesson.part("A straight line, at lambda 0")
    theta = trainLinearReg(X, y, 0)
    lesson.report("linear theta", theta)
    if ax := lesson.figure("linear_fit", "A straight line misses the curve"):
        plotData(x, y)
        ax.plot(x, X @ theta, label="Straight line")

    lesson.part("The line's learning curve")
    sizes = np.arange(1, len(y) + 1)
    error_train, error_val = learningCurve(X, y, Xval, yval, 0)
    errors = {"linear curve, train": error_train, "linear curve, validation": error_val}
    lesson.report_table("examples", sizes, errors)
    if lesson.figure("linear_curve", "High bias: both errors stay high"):
        plotErrors(sizes, error_train, error_val, "Training examples")

    lesson.part("Polynomial features", p=p)
    _, mu, sigma = featureNormalize(polyFeatures(x, p))
    X_poly = polyDesign(x, mu, sigma)
    X_poly_val = polyDesign(xval, mu, sigma)
    X_poly_test = polyDesign(xtest, mu, sigma)
    lesson.report("first normalised example", X_poly[0])

    lesson.part("Polynomials and their learning curves", p=p)
    for lambda_ in lambdas:
        lesson.say(f"At lambda {lambda_:g}:")
        theta = trainLinearReg(X_poly, y, lambda_)
        error_train, error_val = learningCurve(X_poly, y, X_poly_val, yval, lambda_)
        name = f"polynomial curve, lambda {lambda_:g}"
        errors = {f"{name}, train": error_train, f"{name}, validation": error_val}
        lesson.report_table("examples", sizes, errors, lambda_=lambda_)
        if lesson.figure(f"polynomial_{lambda_:g}", f"Degree {p}, λ = {lambda_:g}", panels=2):
            ax = lesson.panel("Fit")
            plotData(x, y)
            plotFit(x.min(), x.max(), mu, sigma, theta, p)
            spread = np.ptp(y) or 1  # keep the data in view, however wild the polynomial
            ax.set(ylim=(y.min() - spread / 2, y.max() + spread / 2))

            lesson.panel("Learning curve")
            plotErrors(sizes, error_train, error_val, "Training examples")

    lesson.part("Choosing lambda on the validation set", p=p)
    lambda_vec, error_train, error_val = validationCurve(X_poly, y, X_poly_val, yval)
    errors = {"validation curve, train": error_train, "validation curve, validation": error_val}
    lesson.report_table("lambda", lambda_vec, errors)
    best = lambda_vec[np.argmin(error_val)]
    lesson.report("best lambda", best)
    if ax := lesson.figure("validation_curve", "The best λ has the lowest validation error"):
        plotErrors(np.arange(len(lambda_vec)), error_train, error_val, "Penalty λ")
        ax.set_xticks(range(len(lambda_vec)), [f"{each:g}" for each in lambda_vec])
        lowest = f"Lowest: {np.min(error_val):.2f} at λ = {best:g}"
        ax.plot(np.argmin(error_val), np.min(error_val), "ko", ms=14, mfc="none", label=lowest)

    lesson.part("The test error", p=p)
    theta = trainLinearReg(X_poly, y, best)
    J, _ = linearRegCostFunction(X_poly_test, ytest, theta, 0)
    lesson.report("test error", J)


if __name__ == "__main__":
    run_driver(main)

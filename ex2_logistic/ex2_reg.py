"""Regularised logistic regression: which microchips pass, from two test results."""

import numpy as np

from ex2_logistic.costFunctionReg import costFunctionReg
from ex2_logistic.mapFeature import mapFeature
from ex2_logistic.plotData import plotData
from ex2_logistic.plotDecisionBoundary import plotDecisionBoundary
from ex2_logistic.predict import predict
from ex2_logistic.trainLogisticReg import trainLogisticReg
from mlclass import Lesson, accuracy, run_driver

# Settings to play with
lambda_ = 1  # the strength of the penalty
lambda_small = 0
lambda_large = 100
degree = 6

LABELS = ("Accepted", "Rejected")
AXES = {"xlabel": "Chip test 1 (scaled result)", "ylabel": "Chip test 2 (scaled result)"}


def main(lesson: Lesson) -> None:
    lesson.part("The data")
    tests, y = lesson.load("ex2data2.txt", features=2, labels=True)
    lesson.say(f"{len(y)} microchips, of which {y.sum():.0f} were accepted.")
    if ax := lesson.figure("data", "No straight line separates these chips"):
        plotData(tests, y, LABELS)
        ax.set(**AXES)

    lesson.part("Cost and gradient on polynomial features", degree=degree)
    X = mapFeature(tests[:, 0], tests[:, 1], degree)
    n = X.shape[1]
    lesson.say(f"mapFeature turns the two tests into {n} features, the column of ones included.")
    J, grad = costFunctionReg(np.zeros(n), X, y, 1)
    lesson.report("cost at zeros", J)
    lesson.report("gradient at zeros, first five", grad[:5])
    J, grad = costFunctionReg(np.ones(n), X, y, 10)
    lesson.report("cost at ones, lambda 10", J)
    lesson.report("gradient at ones, lambda 10, first five", grad[:5])

    lesson.part("Fitting", degree=degree, lambda_=lambda_)
    theta = trainLogisticReg(X, y, lambda_)
    J, _ = costFunctionReg(theta, X, y, lambda_)
    lesson.report(f"cost at optimum, lambda {lambda_:g}", J)
    lesson.report(f"accuracy, lambda {lambda_:g}", accuracy(predict(theta, X), y))
    if ax := lesson.figure("boundary", f"The decision boundary at λ = {lambda_:g}"):
        plotDecisionBoundary(theta, X, y, LABELS)
        ax.set(**AXES)

    lesson.part(
        "Too little and too much regularisation",
        degree=degree,
        lambdas=[lambda_small, lambda_, lambda_large],
    )
    lambdas = [lambda_small, lambda_, lambda_large]
    thetas = [trainLogisticReg(X, y, lambda_small), theta, trainLogisticReg(X, y, lambda_large)]
    percent = [accuracy(predict(theta, X), y) for theta in thetas]
    lesson.say(
        f"At lambda {lambda_small:g} the accuracy is {percent[0]:.1f}%. Without a penalty the "
        "weights can grow huge, and bend the boundary to reach single examples."
    )
    lesson.report(f"accuracy, lambda {lambda_large:g}", percent[2])
    if lesson.figure("lambdas", "From overfitting to underfitting", panels=3):
        for i in range(3):
            ax = lesson.panel(f"λ = {lambdas[i]:g}: {percent[i]:.1f}% correct")
            plotDecisionBoundary(thetas[i], X, y, LABELS)
            ax.set(**AXES)


if __name__ == "__main__":
    run_driver(main)

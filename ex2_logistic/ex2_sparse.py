"""Why logistic regression uses the log loss, and how an L1 penalty chooses its features."""

import numpy as np

from ex2_logistic.costFunction import costFunction
from ex2_logistic.mapFeature import mapFeature
from ex2_logistic.plotDecisionBoundary import plotDecisionBoundary
from ex2_logistic.predict import predict
from ex2_logistic.sigmoid import sigmoid
from ex2_logistic.trainLogisticL1 import trainLogisticL1
from ex2_logistic.trainLogisticReg import trainLogisticReg
from mlclass import Lesson, accuracy, run_driver

# Settings to play with
lambda_ = 0.3  # the strength of both penalties
degree = 6

LABELS = ("Accepted", "Rejected")
AXES = {"xlabel": "Chip test 1 (scaled result)", "ylabel": "Chip test 2 (scaled result)"}


def main(lesson: Lesson) -> None:
    lesson.part("Squared error against log loss")
    lesson.say("Both for the model h = sigmoid(theta x), with one weight and four examples.")
    x, y = np.array([0.4, 0.7, 1.0, 4.0]), np.array([1.0, 1.0, 1.0, 0.0])
    weights = np.linspace(-3, 3.5, 131)
    costs = {
        "squared error": np.array([np.mean((sigmoid(w * x) - y) ** 2) / 2 for w in weights]),
        "log loss": np.array([costFunction(np.array([w]), x[:, None], y)[0] for w in weights]),
    }
    # A convex curve never bends downwards: none of its second differences is negative.
    concave = {name: np.diff(J, 2) < 0 for name, J in costs.items()}
    for name in costs:
        lesson.report(f"points at which the {name} bends downwards", concave[name].sum())
    if lesson.figure("convexity", "Only the log loss is convex", panels=2):
        for name, J in costs.items():
            ax = lesson.panel(name.capitalize())
            ax.plot(weights, J, label="Bends upwards")
            bends = np.where(concave[name], J[1:-1], np.nan)
            ax.plot(weights[1:-1], bends, color="tab:red", lw=3, label="Bends downwards")
            ax.set(xlabel="Weight θ", ylabel="Cost J")

    lesson.part("L1 against L2 on the microchips", degree=degree, lambda_=lambda_)
    tests, y = lesson.load("ex2data2.txt", features=2, labels=True)
    X = mapFeature(tests[:, 0], tests[:, 1], degree)
    thetas = {"L1": trainLogisticL1(X, y, lambda_), "L2": trainLogisticReg(X, y, lambda_)}
    kept = {penalty: np.count_nonzero(theta[1:]) for penalty, theta in thetas.items()}
    for penalty, theta in thetas.items():
        lesson.report(f"{penalty}, non-zero weights", kept[penalty])
        lesson.report(f"{penalty}, log loss", costFunction(theta, X, y)[0])
        lesson.report(f"{penalty}, accuracy", accuracy(predict(theta, X), y))
    if lesson.figure("boundaries", f"L1 needs fewer features (λ = {lambda_:g})", panels=2):
        for penalty, theta in thetas.items():
            title = f"{penalty}: {kept[penalty]} of {len(theta) - 1} weights are non-zero"
            ax = lesson.panel(title)
            plotDecisionBoundary(theta, X, y, LABELS)
            ax.set(**AXES)


if __name__ == "__main__":
    run_driver(main)

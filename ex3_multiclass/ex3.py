"""Reading handwritten digits with ten logistic regressions, one for each digit."""

import numpy as np

from ex3_multiclass.displayData import displayData
from ex3_multiclass.lrCostFunction import lrCostFunction
from ex3_multiclass.oneVsAll import oneVsAll
from ex3_multiclass.predictOneVsAll import predictOneVsAll
from mlclass import Lesson, accuracy, run_driver

# Settings to play with
lambda_ = 0.1


def main(lesson: Lesson) -> None:
    lesson.part("The digits")
    X, y = lesson.load("ex3data1.mat", features=400, labels=range(11))
    y = y % 10  # the file has 10 for the digit 0, since Octave counts from 1
    lesson.say(f"{len(y)} pictures of 20 by 20 pixels.")
    if lesson.figure("digits", "Some of the digits", picture=True):
        displayData(X[np.random.default_rng(0).permutation(len(y))[:100]])

    lesson.part("Cost and gradient of a small problem")
    X_small = np.column_stack([np.ones(5), np.arange(1, 16).reshape(3, 5).T / 10])
    y_small = np.array([True, False, True, False, True])
    J, grad = lrCostFunction(np.array([-2.0, -1, 1, 2]), X_small, y_small, 3)
    lesson.report("test cost", J)
    lesson.report("test gradient", grad)

    lesson.part("Training ten classifiers", lambda_=lambda_)
    with lesson.progress("Training", steps=10 * 50):
        all_theta = oneVsAll(X, y, 10, lambda_)
    lesson.say(f"all_theta has shape {all_theta.shape}.")
    if lesson.figure(
        "weights", "The weights: light is for, dark against", panels=(2, 5), picture=True
    ):
        for k in range(10):
            lesson.panel(f"Is it {k}?")
            displayData(all_theta[k, 1:])

    lesson.part("Accuracy on the training set", lambda_=lambda_)
    lesson.report("training accuracy, 50 iterations", accuracy(predictOneVsAll(all_theta, X), y))

    lesson.part("Accuracy on held-out digits", lambda_=lambda_)
    lesson.say(
        "That figure flatters. So we train again, and keep every fifth digit back as a test."
    )
    held = np.arange(len(y)) % 5 == 0
    X_train = np.asfortranarray(X[~held])  # the same numbers, stored so that they multiply faster
    with lesson.progress("Training", steps=10 * 50):
        all_theta_held = oneVsAll(X_train, y[~held], 10, lambda_)
    lesson.report("held-out accuracy", accuracy(predictOneVsAll(all_theta_held, X[held]), y[held]))


if __name__ == "__main__":
    run_driver(main)

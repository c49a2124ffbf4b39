"""Logistic regression: the chance of admission from two exam scores."""

import numpy as np

from ex2_logistic.costFunction import costFunction
from ex2_logistic.plotData import plotData
from ex2_logistic.plotDecisionBoundary import plotDecisionBoundary
from ex2_logistic.predict import predict
from ex2_logistic.sigmoid import sigmoid
from mlclass import Lesson, accuracy, fminunc, optimset, run_driver

# Settings to play with
max_iters = 400
applicant = [45, 85]  # scores in exams 1 and 2

LABELS = ("Admitted", "Not admitted")
AXES = {"xlabel": "Score in exam 1 (points)", "ylabel": "Score in exam 2 (points)"}


def main(lesson: Lesson) -> None:
    lesson.part("The data")
    scores, y = lesson.load("ex2data1.txt", features=2, labels=True)
    lesson.say(f"{len(y)} applicants, of whom {y.sum():.0f} were admitted.")
    if ax := lesson.figure("data", "Admission by exam scores"):
        plotData(scores, y, LABELS)
        ax.set(**AXES)

    lesson.part("The sigmoid and the log loss")
    z = np.linspace(-6, 6, 241)
    h = sigmoid(z)
    lesson.say(f"Scores from -6 to 6 become probabilities from {h[0]:.4f} to {h[-1]:.4f}.")
    if lesson.figure("sigmoid", "From a score to a probability to a cost", panels=2):
        ax = lesson.panel("The sigmoid")
        ax.plot(z, h, "k")
        ax.plot([-6, 0, 0], [0.5, 0.5, 0], ":", color="grey")
        ax.text(0.3, 0.46, "g(0) = 0.5")
        ax.set(xlabel="Score z", ylabel="Probability h = g(z)")
        ax = lesson.panel("The log loss of one example")
        ax.plot(h, -np.log(h), label="If y = 1, it pays -log(h)")
        ax.plot(h, -np.log(1 - h), "--", label="If y = 0, it pays -log(1 - h)")
        ax.set(xlabel="Probability h", ylabel="Cost")

    lesson.part("Cost and gradient")
    X = np.column_stack([np.ones(len(y)), scores])
    J, grad = costFunction(np.zeros(3), X, y)
    lesson.report("cost at zeros", J)
    lesson.report("gradient at zeros", grad)
    lesson.say("At the test theta, [-24, 0.2, 0.2]:")
    J, grad = costFunction(np.array([-24, 0.2, 0.2]), X, y)
    lesson.report("cost at test theta", J)
    lesson.report("gradient at test theta", grad)

    lesson.part("Minimising with fminunc", max_iters=max_iters)
    options = optimset("GradObj", "on", "MaxIter", max_iters)
    theta, J, info = fminunc(lambda t: costFunction(t, X, y), np.zeros(3), options)
    if info <= 0:
        lesson.say("fminunc stopped short of a minimum: too few iterations, or a wrong gradient.")
    lesson.report("cost at optimum", J)
    lesson.report("theta", theta)
    if ax := lesson.figure("boundary", "On the line, admission is as likely as not"):
        plotDecisionBoundary(theta, X, y, LABELS)
        ax.set(**AXES)

    lesson.part("Predicting", max_iters=max_iters, applicant=applicant)
    probability = sigmoid(np.append(1, applicant) @ theta)
    lesson.report(f"probability at {tuple(applicant)}", probability)
    lesson.say("Percentage of the training set that is classified correctly:")
    lesson.report("accuracy", accuracy(predict(theta, X), y))


if __name__ == "__main__":
    run_driver(main)

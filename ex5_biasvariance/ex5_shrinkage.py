"""Shrinkage: three ways to ridge regression, and how the lasso differs from it."""

import numpy as np

from ex5_biasvariance.featureNormalize import featureNormalize
from ex5_biasvariance.gradientDescentReg import gradientDescentReg
from ex5_biasvariance.linearRegCostFunction import linearRegCostFunction
from ex5_biasvariance.normalEqnReg import normalEqnReg
from ex5_biasvariance.plotErrors import plotErrors
from ex5_biasvariance.polyDesign import polyDesign
from ex5_biasvariance.polyFeatures import polyFeatures
from ex5_biasvariance.trainLasso import trainLasso
from ex5_biasvariance.trainLinearReg import trainLinearReg
from mlclass import Lesson, check_descent, run_driver

# Settings to play with
p = 8  # the degree of the polynomial
lambda_ = 1
alpha = 0.1
num_iters = 3000
few = 5  # fewer examples than features
lambda_curve = 0.01  # for the averaged learning curve
draws = 50
seed = 0


def main(lesson: Lesson) -> None:
    lesson.part("The data", p=p)
    x, y = lesson.load("ex5data1.mat", "X", "y", features=1)
    xval, yval = lesson.load("ex5data1.mat", "Xval", "yval", features=1)
    _, mu, sigma = featureNormalize(polyFeatures(x, p))
    X, Xval = polyDesign(x, mu, sigma), polyDesign(xval, mu, sigma)
    m, n = X.shape
    lesson.say(f"The {m} training examples of ex5, with {n} columns: ones, and normalised powers.")

    lesson.part("Descent that shrinks", p=p, lambda_=lambda_, alpha=alpha, num_iters=num_iters)
    lesson.say("Each step multiplies every weight but the intercept by 1 - alpha lambda/m.")
    lesson.report("shrinking factor", 1 - alpha * lambda_ / m)
    theta_descent, J_history = gradientDescentReg(X, y, np.zeros(n), alpha, num_iters, lambda_)
    check_descent(J_history, y, alpha, X=X, start=np.zeros(n), lambda_=lambda_)
    lesson.report("cost after descent", J_history[-1])

    lesson.part("Too few examples for the normal equation", p=p, lambda_=lambda_, few=few)
    XtX = X[:few].T @ X[:few]
    L = np.diag([0] + [1] * (n - 1))
    lesson.say(
        f"On {len(X[:few])} examples: a matrix of {n} columns needs rank {n} for an inverse."
    )
    lesson.report("rank of X'X", np.linalg.matrix_rank(XtX))
    lesson.report("rank of X'X + lambda L", np.linalg.matrix_rank(XtX + lambda_ * L))
    lesson.report("theta on few examples", normalEqnReg(X[:few], y[:few], lambda_))

    lesson.part("Three ways to one minimum", p=p, lambda_=lambda_, alpha=alpha, num_iters=num_iters)
    thetas = {
        "theta, descent": theta_descent,
        "theta, normalEqnReg": normalEqnReg(X, y, lambda_),
        "theta, trainLinearReg": trainLinearReg(X, y, lambda_),
    }
    lesson.report_table("j", range(n), thetas)

    lesson.part("Ridge against lasso", p=p, lambda_=lambda_)
    lesson.say("Ridge makes every weight small. The lasso makes some of them exactly zero.")
    lesson.report("lasso theta", trainLasso(X, y, lambda_))
    penalties = np.logspace(-1, 3, 41)
    if lesson.figure("paths", "How the weights shrink as the penalty grows", panels=2):
        for name, train in {"Ridge (L2)": normalEqnReg, "Lasso (L1)": trainLasso}.items():
            ax = lesson.panel(name)
            path = np.array([train(X, y, penalty) for penalty in penalties])
            ax.plot(np.log10(penalties), path[:, 1:], label=[f"power {j}" for j in range(1, n)])
            ax.sharey(ax.figure.axes[0])
            ax.set_xticks([-1, 0, 1, 2, 3], ["0.1", "1", "10", "100", "1000"])
            ax.set(xlabel="Penalty λ", ylabel="Weight θ")

    lesson.part("An averaged learning curve", p=p, lambda_=lambda_curve, draws=draws, seed=seed)
    rng = np.random.default_rng(seed)
    sizes = np.arange(1, m + 1)
    error_train, error_val = np.zeros((m, draws)), np.zeros((m, draws))
    for draw in range(draws):
        order, order_val = rng.permutation(len(y)), rng.permutation(len(yval))
        for i, size in enumerate(sizes):
            rows, val = order[:size], order_val[:size]
            theta = normalEqnReg(X[rows], y[rows], lambda_curve)
            error_train[i, draw], _ = linearRegCostFunction(X[rows], y[rows], theta, 0)
            error_val[i, draw], _ = linearRegCostFunction(Xval[val], yval[val], theta, 0)
    mean_train, mean_val = error_train.mean(axis=1), error_val.mean(axis=1)
    errors = {"averaged curve, train": mean_train, "averaged curve, validation": mean_val}
    lesson.report_table("examples", sizes, errors)
    if lesson.figure("curve", f"Learning curve at λ = {lambda_curve:g}, mean of {draws} draws"):
        plotErrors(sizes, mean_train, mean_val, "Training examples")


if __name__ == "__main__":
    run_driver(main)

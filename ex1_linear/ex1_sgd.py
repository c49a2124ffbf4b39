"""Stochastic gradient descent: many rough steps per pass over the data, against one exact one."""

import numpy as np

from ex1_linear.computeCost import computeCost
from ex1_linear.gradientDescent import gradientDescent
from ex1_linear.stochasticGradientDescent import stochasticGradientDescent
from mlclass import Lesson, check_descent, run_driver

# Settings to play with
alpha_batch = 0.2
alpha_stochastic = 0.02
num_epochs = 12  # passes over the data
seed = 0  # chooses the shuffles


def main(lesson: Lesson) -> None:
    lesson.part("The data")
    population, y = lesson.load("ex1data1.txt", features=1)
    lesson.say("The cities of ex1, with the population normalised so that the contours are round.")
    X = np.column_stack(
        [np.ones(len(y)), (population - population.mean()) / (population.std() or 1)]
    )
    start = np.zeros(2)

    lesson.part("Batch descent: one step per pass", alpha=alpha_batch, num_epochs=num_epochs)
    theta, J_batch = gradientDescent(X, y, start, alpha_batch, num_epochs)
    check_descent(J_batch, y, alpha_batch, X=X, start=start)
    lesson.report("theta, batch", theta)
    lesson.report_table("pass", range(1, num_epochs + 1), {"batch, cost": J_batch})

    lesson.part(
        "Stochastic descent: one step per example",
        alpha=alpha_stochastic,
        num_epochs=num_epochs,
        seed=seed,
    )
    theta, J_stochastic = stochasticGradientDescent(X, y, start, alpha_stochastic, num_epochs, seed)
    check_descent(J_stochastic, y, alpha_stochastic, X=X, start=start, noisy=True)
    lesson.report("theta, stochastic", theta)
    lesson.report_table("pass", range(1, num_epochs + 1), {"stochastic, cost": J_stochastic})

    lesson.part("The two paths")
    lesson.say("To see where each one goes, take the same steps again, one at a time.")
    batch_path, stochastic_path = [start], [start]
    rng = np.random.default_rng(seed)
    for _ in range(num_epochs):
        theta, _ = gradientDescent(X, y, batch_path[-1], alpha_batch, 1)
        batch_path.append(theta)
        for i in rng.permutation(len(y)):
            theta, _ = stochasticGradientDescent(
                X[[i]], y[[i]], stochastic_path[-1], alpha_stochastic, 1
            )
            stochastic_path.append(theta)

    if lesson.figure("paths", "Stochastic descent wanders, but arrives sooner", panels=2):
        ax = lesson.panel("Paths on the contours of J")
        ax.plot(*np.transpose(stochastic_path), "C1", lw=1, zorder=3, label="Stochastic")
        ax.plot(*np.transpose(batch_path), "C0o-", ms=4, lw=1.5, label="Batch")
        ax.margins(0.15)
        left, right, bottom, top = ax.axis()
        theta0, theta1 = np.linspace(left, right, 40), np.linspace(bottom, top, 40)
        J = [[computeCost(X, y, np.array([t0, t1])) for t0 in theta0] for t1 in theta1]
        ax.contour(theta0, theta1, J, 14, colors="0.8", zorder=0)
        ax.set(xlabel="Intercept θ₀ ($10,000s)", ylabel="Slope θ₁ ($10,000s per deviation)")

        ax = lesson.panel("Cost after each pass")
        ax.plot(np.append(computeCost(X, y, start), J_stochastic), "C1o-", ms=4)
        ax.plot(np.append(computeCost(X, y, start), J_batch), "C0o-", ms=4)
        ax.set(xlabel="Passes over the data", ylabel="Cost J")


if __name__ == "__main__":
    run_driver(main)

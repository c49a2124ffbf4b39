"""Linear regression with one variable: a food truck's profit from the size of its city."""

import numpy as np

from ex1_linear.computeCost import computeCost
from ex1_linear.gradientDescent import gradientDescent
from ex1_linear.plotData import plotData
from ex1_linear.warmUpExercise import warmUpExercise
from mlclass import Lesson, check_descent, run_driver

# Settings to play with
alpha = 0.01  # the learning rate
num_iters = 1500


def main(lesson: Lesson) -> None:
    lesson.part("Warming up")
    A = warmUpExercise()
    print(A)
    lesson.report("sum of the diagonal, and of all entries", [np.trace(A), np.sum(A)])

    lesson.part("The data")
    data, y = lesson.load("ex1data1.txt", features=1)
    population = data[:, 0]
    lesson.say(f"{len(y)} cities: population in 10,000s and profit in $10,000s.")
    if lesson.figure("data", "Larger cities bring more profit"):
        plotData(population, y)

    lesson.part("The cost function")
    X = np.column_stack([np.ones(len(y)), population])
    lesson.report("cost at [0, 0]", computeCost(X, y, np.zeros(2)))
    lesson.report("cost at [-1, 2]", computeCost(X, y, np.array([-1.0, 2.0])))

    lesson.part("Gradient descent", alpha=alpha, num_iters=num_iters)
    theta, J_history = gradientDescent(X, y, np.zeros(2), alpha, num_iters)
    check_descent(J_history, y, alpha, X=X, start=np.zeros(2))
    lesson.report("theta", theta)
    if ax := lesson.figure("fit", "The line that gradient descent finds"):
        plotData(population, y)
        ax.plot(population, X @ theta, label="Linear regression")

    lesson.say("Predicted profit in dollars, by population:")
    for people in (35_000, 70_000):
        x = np.array([1, people / 10_000])
        lesson.report(f"profit at {people:,}", x @ theta * 10_000)

    lesson.part("The shape of the cost")
    theta0, theta1 = np.linspace(-10, 10, 100), np.linspace(-1, 4, 100)
    J = np.array([[computeCost(X, y, np.array([t0, t1])) for t0 in theta0] for t1 in theta1])
    axis_labels = {"xlabel": "Intercept θ₀ ($10,000s)", "ylabel": "Slope θ₁ ($ per person)"}
    if ax := lesson.figure("surface", "The cost is a bowl with one lowest point", three_d=True):
        ax.plot_surface(*np.meshgrid(theta0, theta1), J, cmap="viridis", rcount=25, ccount=25)
        ax.plot(
            theta[0], theta[1], computeCost(X, y, theta), "rx", ms=10, zorder=9, label="The fit"
        )
        ax.set(**axis_labels, zlabel="Cost J")
    if ax := lesson.figure("contours", "Contours of the cost J"):
        contours = ax.contour(theta0, theta1, J, np.logspace(-2, 3, 20), colors="tab:blue")
        contours.set_linewidth(1.2)
        ax.clabel(contours, fmt="%.0f", fontsize=9)
        ax.plot(*theta, "rx", ms=10, label="The fit")
        ax.set(**axis_labels)


if __name__ == "__main__":
    run_driver(main)

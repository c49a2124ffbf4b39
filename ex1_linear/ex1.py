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
alphas_to_compare = [0.002, 0.02, 0.025]  # for the last picture, where a descent may diverge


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
    theta0, theta1 = np.linspace(-9, 3, 70), np.linspace(-0.3, 2.3, 70)
    J = np.array([[computeCost(X, y, np.array([t0, t1])) for t0 in theta0] for t1 in theta1])
    axis_labels = {"xlabel": "Intercept θ₀ ($10,000s)", "ylabel": "Slope θ₁ ($ per person)"}
    if ax := lesson.figure("surface", "The cost is a bowl with one lowest point", three_d=True):
        ax.plot_surface(*np.meshgrid(theta0, theta1), J, cmap="viridis", rcount=25, ccount=25)
        ax.plot(
            theta[0], theta[1], computeCost(X, y, theta), "rx", ms=10, zorder=9, label="The fit"
        )
        ax.set(**axis_labels, zlabel="Cost J", yticks=[0, 1, 2])
    if ax := lesson.figure("contours", "Descent drops into the valley, then creeps along it"):
        levels = J.min() + np.geomspace(0.1, 200, 9)
        contours = ax.contour(theta0, theta1, J, levels, colors="0.7", linewidths=1.2)
        ax.clabel(contours, levels[3:], fmt="%.1f", fontsize=9, colors="0.4")
        stops = [k for k in (1, 2, 3, 4, 5, 10, 100, 300, 600, 1000) if k < num_iters]
        path = {k: gradientDescent(X, y, np.zeros(2), alpha, k)[0] for k in stops}
        path = {0: np.zeros(2), **path, num_iters: theta}
        ax.plot(*np.transpose(list(path.values())), "o-", ms=5, label="θ after so many steps")
        for k in path.keys() & {0, 1, 100, num_iters}:
            ax.annotate(str(k), path[k], (7, 3), textcoords="offset points", color="C0")
        ax.plot(*theta, "rx", ms=10, label="The fit")
        ax.set(**axis_labels)

    lesson.part("The length of the step")
    lesson.say("Five steps on the slope alone. With the intercept held at 0, J is a parabola.")
    if lesson.figure("steps", "Too long a step climbs the far side", panels=len(alphas_to_compare)):
        for rate in alphas_to_compare:
            slopes = [0.0]
            for _ in range(5):
                errors = slopes[-1] * population - y
                slopes.append(slopes[-1] - rate * np.mean(errors * population))
            costs = [computeCost(X, y, np.array([0, t1])) for t1 in slopes]
            span = np.linspace(min(-0.6, *slopes), max(2.2, *slopes), 60)
            parabola = [computeCost(X, y, np.array([0, t1])) for t1 in span]

            ax = lesson.panel(f"α = {rate:g}: J goes from {costs[0]:.3g} to {costs[-1]:.3g}")
            ax.plot(span, parabola, color="0.7", label="The cost")
            ax.plot(slopes, costs, "o-", ms=5, lw=1.5, label="Five steps")
            ax.plot(slopes[0], costs[0], "ks", ms=8, label="Start")
            ax.plot(slopes[-1], costs[-1], "rx", ms=10, label="End")
            ax.set(xlabel=axis_labels["ylabel"], ylabel="Cost J")


if __name__ == "__main__":
    run_driver(main)

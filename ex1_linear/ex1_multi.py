"""Linear regression with several variables: a house's price from its size and bedrooms."""

import numpy as np

from ex1_linear.featureNormalize import featureNormalize
from ex1_linear.gradientDescentMulti import gradientDescentMulti
from ex1_linear.normalEqn import normalEqn
from mlclass import Lesson, check_descent, run_driver

# Settings to play with
alpha = 0.01  # the learning rate
num_iters = 400
alphas_to_compare = [0.01, 0.03, 0.1, 0.3]
house = [1650, 3]  # square feet, bedrooms


def main(lesson: Lesson) -> None:
    lesson.part("The data")
    X_raw, y = lesson.load("ex1data2.txt", features=2)
    ones = np.ones(len(y))
    print("  square feet   bedrooms     price")
    for (size, bedrooms), price in zip(X_raw[:10], y[:10], strict=True):
        print(f"  {size:11g}   {bedrooms:8g}   {price:7.0f}")

    lesson.part("Normalising the features")
    X_norm, mu, sigma = featureNormalize(X_raw)
    lesson.report("mu", mu)
    lesson.report("sigma", sigma)
    X = np.column_stack([ones, X_norm])

    lesson.part("Gradient descent", alpha=alpha, num_iters=num_iters, house=house)
    theta, J_history = gradientDescentMulti(X, y, np.zeros(3), alpha, num_iters)
    check_descent(J_history, y, alpha, X=X, start=np.zeros(3))
    lesson.report("theta, gradient descent", theta)

    steps = np.arange(1, num_iters + 1)
    if ax := lesson.figure("convergence", "The cost falls at every step"):
        ax.plot(steps, J_history, label=f"α = {alpha:g}")
        ax.set(xlabel="Step", ylabel="Cost J (dollars²)")
    if ax := lesson.figure("learning_rates", "A larger learning rate gets there sooner"):
        for rate in alphas_to_compare:
            _, costs = gradientDescentMulti(X, y, np.zeros(3), rate, num_iters)
            check_descent(costs, y, rate, X=X, start=np.zeros(3))
            ax.plot(steps, costs, label=f"α = {rate:g}")
        ax.set(xlabel="Step", ylabel="Cost J (dollars²)")

    # theta was learnt on normalised features, so a new house is normalised the same way.
    lesson.report("price, gradient descent", np.append(1, (house - mu) / sigma) @ theta)

    lesson.part("The normal equation", house=house)
    theta = normalEqn(np.column_stack([ones, X_raw]), y)
    lesson.report("theta, normal equation", theta)
    lesson.report("price, normal equation", np.append(1, house) @ theta)
    lesson.say(
        "The thetas differ because one is for normalised features and one for raw features. The "
        "prices differ only as far as descent stopped short of the minimum, which the normal "
        "equation finds exactly. Try alpha = 0.1, or more steps, and they agree."
    )


if __name__ == "__main__":
    run_driver(main)

"""Training a neural network to read digits, with gradients from backpropagation."""

import numpy as np

from ex4_neural.checkNNGradients import checkNNGradients
from ex4_neural.debugNetwork import debugNetwork
from ex4_neural.displayData import displayData
from ex4_neural.nnCostFunction import nnCostFunction
from ex4_neural.predict import predict
from ex4_neural.randInitializeWeights import randInitializeWeights
from ex4_neural.sigmoidGradient import sigmoidGradient
from ex4_neural.trainNetwork import trainNetwork
from mlclass import Lesson, accuracy, run_driver

# Settings to play with
hidden = 25  # the hidden units of the network that you train
seed = 0  # for its starting weights
lambda_ = 1
num_iters = 50


def main(lesson: Lesson) -> None:
    lesson.part("The digits")
    X, y = lesson.load("ex4data1.mat", features=400, labels=range(11))
    y = y % 10  # the file has 10 for the digit 0, since Octave counts from 1
    lesson.say(f"{len(y)} pictures of 20 by 20 pixels.")
    if lesson.figure("digits", "Some of the digits", picture=True):
        displayData(X[np.random.default_rng(2).permutation(len(y))[:100]])

    lesson.part("The cost of the stored weights")
    Theta1, Theta2 = lesson.variables("ex4weights.mat", Theta1=(25, 401), Theta2=(10, 26))
    Theta2 = np.roll(Theta2, 1, axis=0)  # likewise, the row for 0 is last: move it to the top
    stored = np.concatenate([Theta1.ravel(), Theta2.ravel()])
    lesson.report("cost, lambda 0", nnCostFunction(stored, 400, 25, 10, X, y, 0)[0])

    lesson.part("The cost with its penalty")
    lesson.report("cost, lambda 1", nnCostFunction(stored, 400, 25, 10, X, y, 1)[0])

    lesson.part("The slope of the sigmoid")
    lesson.say("At -1, -0.5, 0, 0.5 and 1:")
    lesson.report("sigmoid gradient", sigmoidGradient(np.array([-1, -0.5, 0, 0.5, 1])))

    lesson.part("Random starting weights", hidden=hidden, seed=seed)
    start1 = randInitializeWeights(400, hidden, seed=2 * seed)
    start2 = randInitializeWeights(hidden, 10, seed=2 * seed + 1)
    for name, start in {"Theta1": start1, "Theta2": start2}.items():
        lesson.say(f"{name} has shape {start.shape}, from {start.min():.3f} to {start.max():.3f}.")

    lesson.part("Checking the gradient")
    numgrad, grad, diff = checkNNGradients(0)
    columns = {"lambda 0, numerical": numgrad, "lambda 0, backpropagation": grad}
    lesson.report_table("entry", range(len(grad)), columns)
    lesson.report("gradient check, lambda 0", diff, exponent=True)

    lesson.part("Checking the gradient with its penalty")
    numgrad, grad, diff = checkNNGradients(3)
    columns = {"lambda 3, numerical": numgrad, "lambda 3, backpropagation": grad}
    lesson.report_table("entry", range(len(grad)), columns)
    lesson.report("gradient check, lambda 3", diff, exponent=True)
    lesson.say("A wrong cost with a gradient to match would pass too, so here are some costs.")
    costs = [nnCostFunction(*debugNetwork(), each)[0] for each in (0, 3)]
    lesson.report("check network, cost at lambda 0 and 3", costs)
    lesson.report("cost, lambda 3", nnCostFunction(stored, 400, 25, 10, X, y, 3)[0])

    lesson.part("Training", hidden=hidden, seed=seed, lambda_=lambda_, num_iters=num_iters)
    with lesson.progress("Training", steps=num_iters):
        Theta1, Theta2 = trainNetwork(start1, start2, X, y, lambda_, num_iters)
    if lesson.figure("hidden_units", "What each hidden unit looks for", picture=True):
        displayData(Theta1[:, 1:])
    p = predict(Theta1, Theta2, X)
    lesson.report(f"training accuracy, {num_iters} iterations", accuracy(p, y))

    lesson.part("Held-out digits", hidden=hidden, seed=seed, lambda_=lambda_, num_iters=num_iters)
    lesson.say(
        "That figure flatters. So we train again, and keep every fifth digit back as a test."
    )
    held = np.arange(len(y)) % 5 == 0
    with lesson.progress("Training", steps=num_iters):
        network = trainNetwork(start1, start2, X[~held], y[~held], lambda_, num_iters)
    lesson.report("held-out accuracy", accuracy(predict(*network, X[held]), y[held]))


if __name__ == "__main__":
    run_driver(main)

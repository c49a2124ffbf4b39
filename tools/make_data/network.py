"""Exercises 3 and 4: the stored weights of a 400-25-10 network that reads the digits."""

import numpy as np

from mlclass import Array
from tools.make_data.calibration import nudge
from tools.make_data.fits import probability, with_ones
from tools.make_data.writing import Variables

# The costs at lambda 0 and 1, which fix the one at lambda 3, and the digits read correctly.
PUBLISHED_COSTS, PUBLISHED_RIGHT = [0.287629165, 0.383769859], 4876
LAMBDA, ITERATIONS = 3, 400


def weights(digits: Variables, seed: int = 0) -> Variables:
    """Return Theta1 and Theta2, whose rows stand for the labels 1 to 10.

    The costs can be nudged to but a count cannot. So this goes back through the steps of the
    training, for the last one that reads the published number of digits once it has been nudged.
    """
    from scipy.optimize import minimize

    X, Y = with_ones(digits["X"]), np.eye(10)[digits["y"].astype(int) - 1]

    def costs(flat: Array) -> list[float]:
        return [_cost(flat, X, Y, lambda_)[0] for lambda_ in (0, 1)]

    def slopes(flat: Array) -> list[Array]:
        return [_cost(flat, X, Y, lambda_)[1] for lambda_ in (0, 1)]

    steps: list[Array] = [np.random.RandomState(seed).uniform(-0.12, 0.12, 25 * 401 + 10 * 26)]
    minimize(
        _cost,
        steps[0],
        (X, Y, LAMBDA),
        jac=True,
        method="L-BFGS-B",
        callback=lambda flat: steps.append(flat.copy()),
        options={"maxiter": ITERATIONS},
    )
    for step in steps[: ITERATIONS // 4 : -1]:
        Theta1, Theta2 = _layers(nudge(step, costs, PUBLISHED_COSTS, slopes))
        scores = with_ones(probability(X @ Theta1.T)) @ Theta2.T
        if np.sum(scores.argmax(axis=1) == Y.argmax(axis=1)) == PUBLISHED_RIGHT:
            return {"Theta1": Theta1, "Theta2": Theta2}
    raise ValueError("no step of this training has the published accuracy; try another seed")


def _layers(flat: Array) -> tuple[Array, Array]:
    return flat[: 25 * 401].reshape(25, 401), flat[25 * 401 :].reshape(10, 26)


def _cost(flat: Array, X: Array, Y: Array, lambda_: float) -> tuple[float, Array]:
    """Return the cost and its gradient, for X with its column of ones and one-hot Y."""
    Theta1, Theta2 = _layers(flat)
    hidden = probability(X @ Theta1.T)
    z = with_ones(hidden) @ Theta2.T
    errors = probability(z) - Y
    hidden_errors = errors @ Theta2[:, 1:] * hidden * (1 - hidden)
    gradient = np.append(hidden_errors.T @ X, errors.T @ with_ones(hidden))

    penalized = flat.copy()
    for layer in _layers(penalized):
        layer[:, 0] = 0
    cost = np.sum(np.logaddexp(0, z) - Y * z) + lambda_ / 2 * penalized @ penalized
    return float(cost / len(X)), (gradient + lambda_ * penalized) / len(X)

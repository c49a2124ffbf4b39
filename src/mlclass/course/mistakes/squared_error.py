"""The ways in which half the mean squared error goes wrong."""

from collections.abc import Callable

import numpy as np

from mlclass.course.wording import Advice, Wording
from mlclass.numerics.arrays import Array

TABLE = Advice(
    "Every y is subtracted from every prediction, in an m-by-m table.",
    python="That happens when a flat vector is subtracted from a column. Keep both flat, of shape "
    "(m,).",
    octave="That happens when a row is subtracted from a column.",
)

# Each takes X, y and theta.
SQUARED_ERROR_MISTAKES: list[tuple[Wording, Callable[[Array, Array, Array], float]]] = [
    (TABLE, lambda X, y, t: np.sum(np.subtract.outer(X @ t, y) ** 2) / (2 * len(y))),
    (TABLE, lambda X, y, t: np.mean(np.subtract.outer(X @ t, y) ** 2) / 2),
    (
        Advice(
            "X and theta are multiplied elementwise. A prediction is a sum over the features.",
            python="The matrix product is written @, not *.",
            octave="The matrix product is written *, not .*.",
        ),
        lambda X, y, t: np.sum((X * t - y[:, None]) ** 2) / (2 * len(y)),
    ),
    (
        "It multiplies by m rather than dividing, so J is m^2 times too large. 1/2*m means "
        "(1/2)*m: the 2m needs brackets.",
        lambda X, y, t: np.sum((X @ t - y) ** 2) / 2 * len(y),
    ),
    (
        "The factor 1/2 is missing: this is the mean squared error, and J is half of that.",
        lambda X, y, t: np.mean((X @ t - y) ** 2),
    ),
    (
        "The division by m is missing, so J is m times too large.",
        lambda X, y, t: np.sum((X @ t - y) ** 2) / 2,
    ),
    (
        "The squared errors are added up, but never divided by 2m.",
        lambda X, y, t: np.sum((X @ t - y) ** 2),
    ),
    (
        "The errors are added up and then squared, so they cancel. Square each one first.",
        lambda X, y, t: np.sum(X @ t - y) ** 2 / (2 * len(y)),
    ),
    (
        "y is added to the prediction. An error is their difference.",
        lambda X, y, t: np.mean((X @ t + y) ** 2) / 2,
    ),
    (
        "Only y is squared. The whole error needs brackets round it.",
        lambda X, y, t: np.mean(X @ t - y**2) / 2,
    ),
    (
        "It uses the length of the error vector, which is the root of the sum of squares.",
        lambda X, y, t: np.sqrt(np.sum((X @ t - y) ** 2)) / (2 * len(y)),
    ),
    ("The errors are not squared.", lambda X, y, t: np.mean(X @ t - y) / 2),
    (
        "It uses the errors' absolute values, not their squares.",
        lambda X, y, t: np.mean(np.abs(X @ t - y)) / 2,
    ),
    (
        Advice(
            "The first example is left out.",
            python="In Python a loop over the examples starts at 0.",
        ),
        lambda X, y, t: np.sum((X @ t - y)[1:] ** 2) / (2 * len(y)),
    ),
    (
        "The last example is left out.",
        lambda X, y, t: np.sum((X @ t - y)[:-1] ** 2) / (2 * len(y)),
    ),
    (
        "Only the last example counts. The total must add up every example's error.",
        lambda X, y, t: (X @ t - y)[-1] ** 2 / (2 * len(y)),
    ),
]

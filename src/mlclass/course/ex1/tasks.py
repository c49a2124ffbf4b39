from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from mlclass.course.draw import Draw
from mlclass.course.kinds import (
    DESIGN,
    EXAMPLES,
    FEATURES,
    NUMBER,
    STEPS,
    TARGETS,
    WEIGHTS,
    count,
    matrix,
    vector,
)
from mlclass.course.mistakes import descent
from mlclass.course.mistakes.squared_error import SQUARED_ERROR_MISTAKES
from mlclass.course.tasks import Part, Pattern, Task
from mlclass.course.wording import Advice, Wording
from mlclass.numerics.arrays import Array

PROBLEM = {"X": DESIGN, "y": TARGETS, "theta": WEIGHTS}
TWO_PARAMETERS = [(3, 2), (5, 2), (12, 2), (1, 2)]
ANY_WIDTH = [(3, 2), (4, 3), (7, 5), (12, 4), (6, 2), (2, 4), (1, 3)]
SETTINGS: dict[str, list[float]] = {
    "alpha": [0.1, 0.07, 0.03, 0.05, 0.04, 0.06, 0.08],
    "num_iters": [2, 6, 25, 9, 4, 3, 5],
}
COST_MISTAKES = [Pattern(text, gives) for text, gives in SQUARED_ERROR_MISTAKES]
FIRST_TWO = "Only the first two parameters are used. It must work for any number of features."


def normalised(X: Array, *, axis: int | None = 0, spread: Callable[..., Any]) -> tuple[Array, ...]:
    mu, sigma = X.mean(axis=axis, keepdims=True), spread(X, axis=axis, keepdims=True)
    return (X - mu) / sigma, mu.ravel(), sigma.ravel()


def rows_normalised(X: Array, ddof: int) -> tuple[Array, ...]:
    """A loop over the columns that picks out rows."""
    n = X.shape[1]
    rows, mu, sigma = normalised(X[:n], axis=1, spread=partial(np.std, ddof=ddof))
    return np.vstack([rows, X[n:]]), mu, sigma


def normalising(
    text: Wording, axis: int | None = 0, spread: Callable[..., Any] = np.std
) -> list[Pattern]:
    """The same mistake with either divisor, m or m - 1."""
    spreads: list[Any] = [spread] if spread is np.ptp else [spread, partial(spread, ddof=1)]
    return [Pattern(text, partial(normalised, axis=axis, spread=each)) for each in spreads]


def stochastic(
    X: Array,
    y: Array,
    theta: Array,
    alpha: float,
    num_epochs: int,
    seed: int,
    *,
    order: Callable[[list[Array], int], Any] = lambda orders, epoch: orders[epoch],
    rate: Callable[[int], float] = lambda m: 1,
    step: descent.Step = descent.plain_step,
    record_before: bool = False,
) -> tuple[Array, Array]:
    rng = np.random.default_rng(seed)
    orders, path = [rng.permutation(len(y)) for _ in range(num_epochs)], [theta]
    for epoch in range(num_epochs):
        for i in order(orders, epoch):
            theta = step(X[[i]], y[[i]], theta, alpha * rate(len(y)))
        path.append(theta)
    recorded = path[:-1] if record_before else path[1:]
    return theta, np.array([descent.cost(X, y, each) for each in recorded])


def shuffling(text: Wording, **fault: Any) -> Pattern:
    return Pattern(text, partial(stochastic, **fault))


TASKS = [
    Task(
        "warmUpExercise",
        {},
        {"A": matrix()},
        (Part(10),),
        lambda: [{}],
        hints=(
            "One function builds an identity matrix of any size.",
            Advice(
                python="It has the same name as in Octave: np.eye. Hand its result back with "
                "return.",
                octave="It is called eye. Store its result in A.",
            ),
        ),
    ),
    Task(
        "computeCost",
        PROBLEM,
        {"J": NUMBER},
        (Part(40),),
        lambda: Draw(1).problems(TWO_PARAMETERS),
        hints=(
            "Work in three steps: a prediction for every example, the errors, then one number.",
            Advice(
                "One matrix product makes all m predictions at once.",
                python="It is X @ theta. (* is elementwise.)",
                octave="It is X * theta.",
            ),
            Advice(
                python="Subtract y, square with ** 2, add up with np.sum, and divide by (2 * m).",
                octave="Subtract y, square with .^ 2, add up with sum, and divide by (2 * m).",
            ),
        ),
        mistakes=COST_MISTAKES,
    ),
    Task(
        "gradientDescent",
        descent.TAKES | {"num_iters": count(STEPS)},
        descent.RETURNS,
        (Part(50),),
        lambda: Draw(2).problems(TWO_PARAMETERS, **SETTINGS),
        hints=(
            "Loop num_iters times. Each time, find all the errors first, and only then change "
            "theta.",
            Advice(
                "Entry j of the gradient weights each error by column j of X.",
                python="X.T @ errors does that for every j at once.",
                octave="X' * errors does that for every j at once.",
            ),
            Advice(
                python="Write theta = theta - ..., since -= would change the caller's array. Then "
                "append computeCost of the new theta to J_history, and return both after the loop.",
                octave="Subtract alpha / m times that product from theta, before the line that "
                "stores the cost.",
            ),
        ),
        mistakes=descent.DESCENT_MISTAKES,
        uses=("computeCost",),
        placeholder=descent.STANDING_STILL,
    ),
    Task(
        "featureNormalize",
        {"X": matrix(EXAMPLES, FEATURES)},
        {"X_norm": matrix(EXAMPLES, FEATURES), "mu": vector(FEATURES), "sigma": vector(FEATURES)},
        (Part(0),),
        lambda: [
            {"X": Draw(m).numbers(m, n, size=9) * 10 ** np.arange(n)}
            for m, n in [(3, 2), (6, 4), (9, 3), (3, 5), (4, 1)]
        ],
        hints=(
            "Each column is one feature, and gets its own mean and standard deviation.",
            Advice(
                python="np.mean and np.std work column by column with axis=0. Octave's std is "
                "ddof=1.",
                octave="mean(X) and std(X) work column by column, and each gives a row.",
            ),
            "Subtracting a row of n entries from an m-by-n matrix subtracts it from every row, and "
            "dividing works alike.",
            Advice(
                "Give a constant column sigma 1 before you divide.",
                python="np.all(X == X[0], axis=0) marks those columns.",
                octave="all(X == X(1, :)) marks those columns.",
            ),
        ),
        mistakes=[
            *normalising(
                "The mean and deviation are taken over the whole array. Each column needs its own.",
                axis=None,
            ),
            *normalising(
                "The mean and deviation are taken along the rows. Each column needs its own.",
                axis=1,
            ),
            *(
                Pattern(
                    "Only mu is divided by sigma: the subtraction needs brackets.",
                    lambda X, ddof=ddof: (X - X.mean(0) / X.std(0, ddof=ddof), 0, 0),
                    output="X_norm",
                )
                for ddof in (0, 1)
            ),
            *(
                Pattern(
                    Advice(
                        "Rows are normalised where columns should be.",
                        python="X[j] is row j. Column j is X[:, j].",
                        octave="X(j, :) is row j. Column j is X(:, j).",
                    ),
                    partial(rows_normalised, ddof=ddof),
                )
                for ddof in (0, 1)
            ),
            *normalising("It uses the variance, not the standard deviation.", spread=np.var),
            *normalising("It uses the range, not the standard deviation.", spread=np.ptp),
            Pattern(
                "It centres X, but does not scale it.",
                lambda X: (X - X.mean(0), 0, 0),
                output="X_norm",
            ),
        ],
        also_right=[
            Pattern(
                Advice(
                    "Your sigma divides by m, where the course's divides by m - 1, so the driver's "
                    "numbers will differ slightly from the expected ones.",
                    python="NumPy divides by m - 1 with ddof=1.",
                    octave="The 1 in std(X, 1) chooses that divisor, not a dimension.",
                ),
                partial(normalised, spread=np.std),
            )
        ],
    ),
    Task(
        "computeCostMulti",
        PROBLEM,
        {"J": NUMBER},
        (Part(0),),
        lambda: Draw(3).problems(ANY_WIDTH),
        hints=(
            "The formula is computeCost's. Only the number of columns of X is different.",
            "If your computeCost uses a matrix product, and names no single entry of theta, the "
            "same code works.",
        ),
        mistakes=[
            *COST_MISTAKES,
            Pattern(FIRST_TWO, lambda X, y, theta: descent.cost(X[:, :2], y, theta[:2])),
        ],
        uses=("computeCost",),
        widens="computeCost",
    ),
    Task(
        "gradientDescentMulti",
        descent.TAKES | {"num_iters": count(STEPS)},
        descent.RETURNS,
        (Part(0),),
        lambda: Draw(4).problems(ANY_WIDTH, **SETTINGS),
        hints=(
            "The rule is gradientDescent's, for every parameter.",
            Advice(
                python="X.T @ errors has one entry per parameter, however many there are.",
                octave="X' * errors has one entry per parameter, however many there are.",
            ),
        ),
        mistakes=descent.DESCENT_MISTAKES,
        uses=("computeCost", "gradientDescent", "computeCostMulti"),
        widens="gradientDescent",
        placeholder=descent.STANDING_STILL,
    ),
    Task(
        "normalEqn",
        {"X": DESIGN, "y": TARGETS},
        {"theta": WEIGHTS},
        (Part(0),),
        lambda: Draw(5).problems(ANY_WIDTH[:5]),
        hints=(
            "No loop and no alpha: write the formula as one line of matrix algebra.",
            Advice(
                python="The transpose is X.T, the matrix product is @, and the pseudo-inverse is "
                "np.linalg.pinv.",
                octave="The transpose is X', the matrix product is *, and the pseudo-inverse is "
                "pinv.",
            ),
        ),
        mistakes=[
            Pattern(
                Advice(
                    "X'X is inverted entry by entry.",
                    python="1/A and A ** -1 are not the inverse of a matrix.",
                    octave="1 ./ A and A .^ -1 are not the inverse of a matrix.",
                ),
                lambda X, y: 1 / (X.T @ X) @ X.T @ y,
            ),
            Pattern("X'X is never inverted.", lambda X, y: X.T @ X @ X.T @ y),
        ],
        tolerance=1e-6,
    ),
    Task(
        "stochasticGradientDescent",
        descent.TAKES | {"num_epochs": count(), "seed": count()},
        descent.RETURNS,
        (Part(0),),
        lambda: Draw(6).problems(
            ANY_WIDTH[:3], alpha=[0.1, 0.05, 0.02], num_epochs=[2, 3, 6], seed=[0, 5, 11]
        ),
        hints=(
            "There are two loops: over the lists in orders, and over the row numbers i in each.",
            "Inside, the error of example i alone is X[i] @ theta - y[i]. There is no "
            "sum, and no 1/m.",
            "Update theta after every example, but append to J_history only after every epoch.",
        ),
        mistakes=[
            shuffling(
                "The step is divided by m. It uses one example, so there is nothing to average.",
                rate=lambda m: 1 / m,
            ),
            shuffling(
                "The examples are visited in their stored order. Follow the shuffles in orders.",
                order=lambda orders, epoch: sorted(orders[0]),
            ),
            shuffling(
                "Every epoch uses the first shuffle. Each has its own in orders.",
                order=lambda orders, epoch: orders[0],
            ),
            shuffling(descent.UPHILL, rate=lambda m: -1),
            shuffling(descent.NOT_SIMULTANEOUS, step=descent.one_by_one),
            shuffling(descent.RECORDED_EARLY, record_before=True),
            Pattern(
                "This is batch descent: one step per epoch. Update theta after every example.",
                lambda X, y, theta, alpha, epochs, seed: descent.descend(
                    X, y, theta, alpha, epochs
                ),
            ),
            Pattern(
                "J_history has an entry per example. It should have one per epoch.",
                fits=lambda case, got: got["J_history"].size == len(case["y"]) * case["num_epochs"],
                output="J_history",
            ),
        ],
        uses=("computeCost",),
        extra=True,
    ),
]

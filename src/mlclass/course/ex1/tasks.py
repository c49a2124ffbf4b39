from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import ex1_linear as solutions
from mlclass.course.mistakes import descent
from mlclass.course.mistakes.squared_error import SQUARED_ERROR_MISTAKES
from mlclass.course.tasks import Draw, Part, Pattern, Task
from mlclass.numerics.arrays import Array

TWO_PARAMETERS = [(3, 2), (5, 2), (12, 2)]
ANY_WIDTH = [(3, 2), (4, 3), (7, 5), (12, 4)]
STEPS: dict[str, list[float]] = {"alpha": [0.1, 0.07, 0.03, 0.05], "num_iters": [2, 6, 25, 9]}
COST_MISTAKES = [Pattern(text, gives) for text, gives in SQUARED_ERROR_MISTAKES]
FIRST_TWO = "Only the first two parameters are used. It must work for any number of features."


def normalised(X: Array, *, axis: int | None = 0, spread: Callable[..., Any]) -> tuple[Array, ...]:
    mu, sigma = X.mean(axis=axis, keepdims=True), spread(X, axis=axis, keepdims=True)
    return (X - mu) / sigma, mu.ravel(), sigma.ravel()


def normalising(
    text: str, axis: int | None = 0, spread: Callable[..., Any] = np.std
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


def shuffling(text: str, **fault: Any) -> Pattern:
    return Pattern(text, partial(stochastic, **fault))


TASKS = [
    Task(
        "warmUpExercise",
        solutions.warmUpExercise,
        ("A",),
        (Part(10),),
        lambda: [{}],
        hints=(
            "NumPy has a function that builds an identity matrix of any size.",
            "It has the same name as in Octave: np.eye. Hand its result back with return.",
        ),
        mistakes=[
            Pattern(
                "It is all zeros, like a placeholder: no ones on the diagonal.",
                lambda: np.zeros((5, 5)),
            ),
            Pattern("It is all ones. Only the diagonal should be.", lambda: np.ones((5, 5))),
        ],
    ),
    Task(
        "computeCost",
        solutions.computeCost,
        ("J",),
        (Part(40),),
        lambda: Draw(1).problems(TWO_PARAMETERS),
        hints=(
            "Work in three steps: a prediction for every example, the errors, then one number.",
            "The matrix product X @ theta is all m predictions at once. (* is elementwise.)",
            "Subtract y, square with ** 2, add up with np.sum, and divide by (2 * m).",
        ),
        mistakes=COST_MISTAKES,
    ),
    Task(
        "gradientDescent",
        solutions.gradientDescent,
        ("theta", "J_history"),
        (Part(50),),
        lambda: Draw(2).problems(TWO_PARAMETERS, **STEPS),
        hints=(
            "Loop num_iters times. Each time, find all the errors first, and only then "
            "change theta.",
            "Entry j of the gradient weights each error by column j of X. X.T @ errors does that "
            "for every j at once.",
            "Write theta = theta - ..., since -= would change the caller's array. Then append "
            "computeCost of the new theta to J_history, and return both after the loop.",
        ),
        mistakes=descent.DESCENT_MISTAKES,
        uses=("computeCost",),
    ),
    Task(
        "featureNormalize",
        solutions.featureNormalize,
        ("X_norm", "mu", "sigma"),
        (Part(0),),
        lambda: [
            {"X": Draw(m).numbers(m, n, size=9) * 10 ** np.arange(n)}
            for m, n in [(3, 2), (6, 4), (9, 3)]
        ],
        hints=(
            "Each column is one feature, and gets its own mean and standard deviation.",
            "np.mean and np.std work column by column with axis=0. Octave's std is ddof=1.",
            "Subtracting a vector of n entries from an (m, n) matrix subtracts it from every row, "
            "and dividing works alike.",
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
            Pattern(
                "The statistics have one entry per example: they are taken along the rows. Each "
                "column needs its own.",
                raises=r"shapes \((\d+),\d+\) \(\1,\)",
            ),
            *(
                Pattern(
                    "Only mu is divided by sigma: the subtraction needs brackets.",
                    lambda X, ddof=ddof: (X - X.mean(0) / X.std(0, ddof=ddof), 0, 0),
                    output="X_norm",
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
                "Your sigma divides by m (ddof=0). Octave divides by m - 1 (ddof=1), so the "
                "driver's numbers will differ slightly from the expected ones.",
                partial(normalised, spread=np.std),
            )
        ],
    ),
    Task(
        "computeCostMulti",
        solutions.computeCostMulti,
        ("J",),
        (Part(0),),
        lambda: Draw(3).problems(ANY_WIDTH),
        hints=(
            "The formula is computeCost's. Only the number of columns of X is different.",
            "If your computeCost uses X @ theta, not theta[0] and theta[1], the same code works.",
        ),
        mistakes=[
            *COST_MISTAKES,
            Pattern(FIRST_TWO, lambda X, y, theta: descent.cost(X[:, :2], y, theta[:2])),
        ],
        uses=("computeCost",),
    ),
    Task(
        "gradientDescentMulti",
        solutions.gradientDescentMulti,
        ("theta", "J_history"),
        (Part(0),),
        lambda: Draw(4).problems(ANY_WIDTH, **STEPS),
        hints=(
            "The rule is gradientDescent's, for every j from 0 to n - 1.",
            "X.T @ errors has one entry per parameter, however many there are.",
        ),
        mistakes=descent.DESCENT_MISTAKES,
        uses=("computeCost", "gradientDescent", "computeCostMulti"),
    ),
    Task(
        "normalEqn",
        solutions.normalEqn,
        ("theta",),
        (Part(0),),
        lambda: [{"X": case["X"], "y": case["y"]} for case in Draw(5).problems(ANY_WIDTH)],
        hints=(
            "No loop and no alpha: write the docstring's formula as one line of matrix algebra.",
            "The transpose is X.T, the matrix product is @, and the pseudo-inverse is "
            "np.linalg.pinv.",
        ),
        mistakes=[
            Pattern(
                "X'X is inverted entry by entry. 1/A and A ** -1 are not the inverse of a matrix.",
                lambda X, y: 1 / (X.T @ X) @ X.T @ y,
            ),
            Pattern("X'X is never inverted.", lambda X, y: X.T @ X @ X.T @ y),
            Pattern(
                "It returns all that np.linalg.lstsq does. Only the first of those "
                "results is theta.",
                raises="tuple of items",
            ),
        ],
        tolerance=1e-6,
    ),
    Task(
        "stochasticGradientDescent",
        solutions.stochasticGradientDescent,
        ("theta", "J_history"),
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
                fits=lambda case, theta, J: J.size == len(case["y"]) * case["num_epochs"],
                output="J_history",
            ),
        ],
        uses=("computeCost",),
        extra=True,
    ),
]

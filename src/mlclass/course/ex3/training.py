"""Judge oneVsAll by the cost that each row reaches, so that any optimiser will do."""

import pickle
from collections.abc import Callable
from functools import cache

import numpy as np

from ex3_multiclass import lrCostFunction, sigmoid
from mlclass.course.draw import Draw
from mlclass.course.kinds import Case
from mlclass.course.tasks import Pattern, Results
from mlclass.course.wording import Advice, Wording
from mlclass.numerics.arrays import Array

ALLOWED_EXCESS = 1e-3  # of a row's cost over the minimum
ALLOWED_IF_ABSENT = 0.02  # a class without examples has no minimum: its cost only tends to 0


def training_cases() -> list[Case]:
    """The third and last lack a class. The fourth needs more than 10 iterations, but not 50."""
    draw = Draw(32)
    return [
        {"X": X, "y": np.resize(y, len(X)), "num_labels": num_labels, "lambda_": lambda_}
        for X, y, num_labels, lambda_ in [
            (draw.numbers(4, 1), [0, 2, 1, 2], 3, 2.0),
            (draw.numbers(3, 4), [1, 0, 1], 2, 0.7),
            (draw.numbers(7, 2), [2, 0, 1, 0], 4, 3.0),
            (
                np.round(Draw(0).numbers(14, 5) * [1.5, 1, 0.5, 0.5, 0.3] + 0.5, 1),
                [1, 2, 0, 2],
                3,
                0.08,
            ),
            (draw.numbers(13, 2), [3, 9, 0, 7, 1, 10, 5, 2, 8, 6, 4], 11, 1.5),
            (draw.numbers(5, 3), [1, 0], 3, 5.0),
        ]
    ]


def minima(X: Array, y: Array, num_labels: int, lambda_: float) -> Array:
    """oneVsAll's result by Newton's method, which is quicker on these cases and needs no SciPy."""
    X, all_theta = _with_ones({"X": X}), np.zeros((num_labels, X.shape[1] + 1))
    penalty = np.diag([0] + [lambda_] * (X.shape[1] - 1))
    for k, theta in enumerate(all_theta):
        for _ in range(20):
            h = sigmoid(X @ theta)
            slope = X.T @ (h - (y == k)) + penalty @ theta
            if np.abs(slope).max() < 1e-8:
                break
            theta -= np.linalg.solve(X.T * (h * (1 - h)) @ X + penalty, slope)
    return all_theta


@cache
def _minima(case: bytes) -> Array:
    return minima(**pickle.loads(case))


def reaches_the_minimum(case: Case, results: Results) -> Wording | None:
    X, y, lambda_ = _with_ones(case), case["y"], case["lambda_"]
    for k, (row, best) in enumerate(
        zip(results["all_theta"], _minima(pickle.dumps(case)), strict=True)
    ):
        cost, least, start = (
            lrCostFunction(t, X, y == k, lambda_)[0] for t in (row, best, 0 * row)
        )
        if cost - least <= (ALLOWED_EXCESS if k in y else ALLOWED_IF_ABSENT):
            continue
        found = f"has a cost of {cost:.5f}, but the minimum is {least:.5f}."
        if not row.any():
            found = "is all zeros, as if it were never trained."
        elif cost - least < (start - least) / 4:
            found += " That is most of the way there. The minimum takes up to 50 iterations."
        return Advice(python=f"Row {k} {found}", octave=f"Row {k + 1} {found}")
    return None


def _with_ones(case: Case) -> Array:
    return np.column_stack([np.ones(len(case["X"])), case["X"]])


def trained(
    text: Wording,
    targets: Callable[[Array, int], Array] = np.equal,
    design: Callable[[Case], Array] = _with_ones,
    lambda_: float | None = None,
) -> Pattern:
    """Every row is at the minimum of another problem than the one that was set."""

    def fits(case: Case, results: Results) -> bool:
        penalty = case["lambda_"] if lambda_ is None else lambda_
        return all(
            np.abs(lrCostFunction(row, design(case), targets(case["y"], k), penalty)[1]).max()
            < 2e-3
            for k, row in enumerate(results["all_theta"])
        )

    return Pattern(text, fits=fits)


def _is_one_step(case: Case, results: Results) -> bool:
    """Is every row a multiple, and the same one, of its gradient at zeros?"""
    X, rows = _with_ones(case), results["all_theta"]
    slopes = (0.5 - np.eye(case["num_labels"])[case["y"]]).T @ X
    return bool(
        rows.any() and np.allclose(rows, slopes * np.sum(rows * slopes) / np.sum(slopes**2))
    )


TRAINING_MISTAKES = [
    Pattern(
        "Every row is the same, so the class makes no difference to the result.",
        fits=lambda case, results: (
            results["all_theta"].shape == (case["num_labels"], case["X"].shape[1] + 1)
            and np.allclose(results["all_theta"], results["all_theta"][0])
        ),
    ),
    Pattern(
        "Each row is just the first gradient, or one step along it. The minimum takes many "
        "steps, which an optimiser such as fmincg makes.",
        fits=_is_one_step,
    ),
    trained(
        Advice(
            "Each row is trained for the next class, so the first class has no classifier.",
            python="Labels run from 0 to num_labels - 1 here, and row k is for label k.",
        ),
        lambda y, k: y == k + 1,
    ),
    trained(
        Advice(
            "Each row is trained for the class before, so the last class has no classifier.",
            octave="Labels run from 1 to num_labels, and row k is for label k.",
        ),
        lambda y, k: y == k - 1,
    ),
    trained("Yes and no are swapped: the target is 1 where the label is k.", np.not_equal),
    trained(
        "It trains without the column of ones, so the rows have no intercept.",
        design=lambda case: case["X"],
    ),
    trained(
        "The column of ones comes last. It goes first, where the penalty leaves it out.",
        design=lambda case: np.roll(_with_ones(case), -1, axis=1),
    ),
    *(
        trained(f"It always trains with a lambda of {fixed}. Pass on the argument.", lambda_=fixed)
        for fixed in (0, 0.1, 1)
    ),
    Pattern(
        "The optimiser's starting point must be a flat vector, np.zeros(n + 1), not a column.",
        raises="must only have one dimension",
    ),
    Pattern(
        "lrCostFunction returns a cost and a gradient, which SciPy's minimize must be told with "
        "jac=True.",
        raises="must return a scalar value",
    ),
    Pattern(
        "lrCostFunction is called once, and its result is handed to the optimiser. That needs a "
        "function to call many times, such as `lambda theta: lrCostFunction(theta, ...)`.",
        raises="'tuple' object is not callable",
    ),
]

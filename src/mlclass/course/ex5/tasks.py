from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ex5_biasvariance import linearRegCostFunction, normalEqnReg, polyFeatures
from mlclass.course.draw import Draw
from mlclass.course.kinds import (
    DESIGN,
    EXAMPLES,
    NUMBER,
    STEPS,
    TARGETS,
    WEIGHTS,
    Case,
    count,
    gradient,
    matrix,
    vector,
)
from mlclass.course.mistakes.descent import DESCENT_MISTAKES, RETURNS, TAKES, cost, descent
from mlclass.course.mistakes.penalties import penalty_mistakes
from mlclass.course.mistakes.squared_error import SQUARED_ERROR_MISTAKES
from mlclass.course.tasks import Part, Pattern, Results, Task
from mlclass.course.wording import Advice, Wording
from mlclass.numerics.arrays import Array

SPLIT = {"X": DESIGN, "y": TARGETS, "Xval": matrix(), "yval": vector(per_example=True)}
SHAPES = [(2, 3), (5, 4), (7, 2), (10, 5), (6, 3), (1, 2), (1, 4)]
PENALTIES = [3.0, 0.7, 0.0, 12.0, 0.0, 0.4, 2.5]
LAMBDAS = np.array([0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10])


def splits(seed: int, lambdas: list[float] | None = None) -> list[Case]:
    draw = Draw(seed)
    return [
        {"X": draw.design(m, n), "y": draw.numbers(m, size=4)}
        | {"Xval": draw.design(k, n), "yval": draw.numbers(k, size=4)}
        | ({"lambda_": lambdas[i]} if lambdas else {})
        for i, (m, k, n) in enumerate([(3, 4, 2), (6, 8, 3), (5, 3, 2)])
    ]


def in_the_loss(text: Wording, output: str, wrong: Callable[[Array, Array, Array], Any]) -> Pattern:
    """A mistake in the unpenalised part of linearRegCostFunction."""

    def gives(X: Array, y: Array, theta: Array, lambda_: float) -> tuple[Any, Any]:
        penalty = linearRegCostFunction(X, X @ theta, theta, lambda_)  # no errors, so all penalty
        return (wrong(X, y, theta) + penalty[output == "grad"],) * 2

    return Pattern(text, gives, output=output)


def errors(
    X: Array,
    y: Array,
    Xval: Array,
    yval: Array,
    fits: list[tuple[int, float]],
    *,
    train: Callable[[int, float], tuple[int | None, float]] = lambda size, lam: (size, lam),
    score: Callable[[int, float], tuple[int | None, float]] = lambda size, lam: (size, 0),
    validate: Callable[[int, float], tuple[int | None, float]] = lambda size, lam: (None, 0),
) -> tuple[Array, Array]:
    """Both errors for each (size, lambda). Each handle picks its step's rows and lambda."""
    found = []
    for fit in fits:
        (a, lambda_a), (b, lambda_b), (c, lambda_c) = train(*fit), score(*fit), validate(*fit)
        theta = normalEqnReg(X[:a], y[:a], lambda_a)
        found.append(
            (cost(X[:b], y[:b], theta, lambda_b), cost(Xval[:c], yval[:c], theta, lambda_c))
        )
    error_train, error_val = np.transpose(found)
    return error_train, error_val


def learning(X: Array, y: Array, Xval: Array, yval: Array, lambda_: float, **fault: Any) -> Any:
    return errors(X, y, Xval, yval, [(size + 1, lambda_) for size in range(len(y))], **fault)


def validation(X: Array, y: Array, Xval: Array, yval: Array, **fault: Any) -> Any:
    return LAMBDAS, *errors(X, y, Xval, yval, [(len(y), each) for each in LAMBDAS], **fault)


def curve_mistakes(curve: Callable[..., Any]) -> list[Pattern]:
    """What goes wrong in both curves."""
    return [
        Pattern(
            "The errors include the penalty. lambda is for training only: measure errors with 0.",
            partial(
                curve, score=lambda size, lam: (size, lam), validate=lambda size, lam: (None, lam)
            ),
        ),
        Pattern(
            "The models are trained without the penalty. Train with lambda; measure errors with 0.",
            partial(curve, train=lambda size, lam: (size, 0)),
        ),
    ]


def shifted(case: Case, got: Results) -> bool:
    """Is it the right curve, one place late or without its last entry?"""
    right = learning(*case.values())[1][:-1]
    return bool(np.allclose(got["error_val"][-len(right) :], right, atol=1e-4))


def is_averaged(case: Case, got: Results) -> bool:
    """However the examples are drawn, one is fitted exactly, and all m give the same model."""
    error_train, _ = learning(*case.values())
    same_shape = got["error_train"].shape == got["error_val"].shape == error_train.shape
    ends = np.allclose(got["error_train"][[0, -1]], error_train[[0, -1]], atol=1e-4)
    return bool(same_shape and ends and np.all(got["error_val"] > 0))


EMPTY_START = Advice(
    "The subsets start empty, or stop short of all m examples. Their sizes must run from 1 to m.",
    python="X[:i] has i rows.",
)


def powers(text: Wording, column: Callable[[Array, int, int], Array]) -> Pattern:
    return Pattern(text, lambda X, p: np.column_stack([column(X, j, p) for j in range(1, p + 1)]))


def ridge(text: Wording, penalty: Callable[[Array, int], Array]) -> Pattern:
    """normalEqnReg with another matrix in place of L."""

    def gives(X: Array, y: Array, lambda_: float) -> Array:
        L = np.diag(np.sign(np.arange(X.shape[1], dtype=float)))
        return np.asarray(np.linalg.pinv(X.T @ X + lambda_ * penalty(L, len(y))) @ X.T @ y)

    return Pattern(text, gives)


TASKS = [
    Task(
        "linearRegCostFunction",
        {"X": DESIGN, "y": TARGETS, "theta": WEIGHTS, "lambda_": NUMBER},
        {"J": NUMBER, "grad": gradient(WEIGHTS, of="J", by="theta")},
        (Part(25, "cost", ("J",)), Part(25, "gradient", ("grad",))),
        lambda: Draw(21).problems(SHAPES, lambda_=PENALTIES),
        hints=(
            Advice(
                "This is exercise 1's cost and gradient, plus exercise 2's penalty.",
                python="To check the cost before you have the gradient, return J, None.",
            ),
            Advice(
                python="With errors = X @ theta - y, the cost needs the sum of their squares and "
                "the gradient needs X.T @ errors.",
                octave="With errors = X * theta - y, the cost needs the sum of their squares and "
                "the gradient needs X' * errors.",
            ),
            Advice(
                python="The penalty uses theta[1:] only, and goes into grad[1:] only.",
                octave="The penalty uses theta(2:end) only, and goes into grad(2:end) only.",
            ),
        ),
        mistakes=[
            *penalty_mistakes(
                lambda X, y, theta, lambda_: (
                    theta,
                    len(y),
                    lambda_,
                    *linearRegCostFunction(X, y, theta, 0),
                )
            ),
            *(in_the_loss(text, "J", wrong) for text, wrong in SQUARED_ERROR_MISTAKES),
            in_the_loss("The gradient lacks its 1/m.", "grad", lambda X, y, t: X.T @ (X @ t - y)),
            in_the_loss(
                "The gradient has the wrong sign: the residual is h - y, not y - h.",
                "grad",
                lambda X, y, t: X.T @ (y - X @ t) / len(y),
            ),
        ],
    ),
    Task(
        "learningCurve",
        SPLIT | {"lambda_": NUMBER},
        {"error_train": TARGETS, "error_val": TARGETS},
        (Part(20),),
        lambda: splits(22, [2.0, 0.5, 0.0]),
        hints=(
            "Loop over the sizes 1 to m. For each, train on that many rows with trainLinearReg.",
            Advice(
                "The training error is measured on just those rows, and the validation error on "
                "all of Xval.",
                python="They are X[:size] and y[:size].",
                octave="They are X(1:i, :) and y(1:i).",
            ),
            Advice(
                "An error is linearRegCostFunction's cost at lambda 0, which leaves out the "
                "penalty.",
                python="[0] picks the cost out of the pair.",
            ),
        ),
        mistakes=[
            *curve_mistakes(learning),
            Pattern(EMPTY_START, raises=r"\bX is empty"),
            Pattern(EMPTY_START, fits=shifted),
            Pattern(
                "The training error is measured on all of X. Use only the examples that this "
                "model was trained on.",
                partial(learning, score=lambda size, lam: (None, 0)),
            ),
            Pattern(
                "The validation set is cut short too. Always use the whole of it.",
                partial(learning, validate=lambda size, lam: (size, 0)),
            ),
            Pattern(
                "Every model is trained on all of X. Each should see only its first examples.",
                partial(learning, train=lambda size, lam: (None, lam)),
            ),
        ],
        allowed=[
            Pattern(
                "This is the handout's optional version, averaged over random draws. Only the ends "
                "of its training curve can be checked, and those are right.",
                fits=is_averaged,
                random=True,
            )
        ],
        uses=("linearRegCostFunction",),
        quick=learning,
        tolerance=1e-4,  # room for another optimiser
        slow_imports=("scipy.optimize",),
    ),
    Task(
        "polyFeatures",
        {"X": TARGETS, "p": count()},
        {"X_poly": matrix(EXAMPLES)},
        (Part(10),),
        lambda: [
            {"X": Draw(m).numbers(m, size=3), "p": p}
            for m, p in [(2, 3), (5, 2), (4, 8), (1, 4), (3, 1)]
        ],
        hints=(
            "The first column is X itself, the second is X squared, and so on up to the power p.",
            Advice(
                python="X ** j is one column. range(1, p + 1) gives the powers, and "
                "np.column_stack joins a list of columns.",
                octave="X .^ j is column j. Store it in X_poly(:, j), for j from 1 to p.",
            ),
        ),
        mistakes=[
            powers(
                "The powers run from 0 to p - 1, so the first column is constant. They should run "
                "from 1 to p.",
                lambda X, j, p: X ** (j - 1),
            ),
            powers("The powers are in falling order.", lambda X, j, p: X ** (p + 1 - j)),
            powers(
                "It multiplies by j where it should raise to the power j.", lambda X, j, p: X * j
            ),
            powers("Every column has the power p.", lambda X, j, p: X**p),
            Pattern(
                Advice("The power p is missing.", python="range(1, p) stops before p."),
                lambda X, p: polyFeatures(X, p)[:, :-1],
            ),
            Pattern(
                "There is a column of ones, the power 0. The powers start at 1.",
                lambda X, p: np.vander(X, p + 1, increasing=True),
            ),
        ],
    ),
    Task(
        "validationCurve",
        SPLIT,
        {"lambda_vec": vector(), "error_train": vector(), "error_val": vector()},
        (Part(20),),
        lambda: splits(23),
        hints=(
            "It is like learningCurve, but the loop is over lambda_vec and always trains "
            "on all of X.",
            "Pass the loop's lambda to trainLinearReg, and 0 to linearRegCostFunction.",
        ),
        mistakes=curve_mistakes(validation),
        uses=("linearRegCostFunction", "learningCurve"),
        quick=validation,
        tolerance=1e-4,
        slow_imports=("scipy.optimize",),
    ),
    Task(
        "gradientDescentReg",
        TAKES | {"num_iters": count(STEPS), "lambda_": NUMBER},
        RETURNS,
        (Part(0),),
        lambda: Draw(24).problems(
            SHAPES,
            alpha=[0.1, 0.07, 0.03, 0.05, 0.04, 0.06, 0.08],
            num_iters=[2, 6, 25, 9, 4, 3, 5],
            lambda_=PENALTIES,
        ),
        hints=(
            "Start from exercise 1's gradientDescent. Only the update and the recorded "
            "cost change.",
            "Make a vector of factors: 1 for the intercept, 1 - alpha * lambda_ / m for the rest.",
            "Find the unpenalised gradient from the old theta. The new theta is the factors times "
            "the old one, less alpha times that gradient.",
        ),
        mistakes=[
            descent(
                "The intercept is shrunk too. Its factor should be 1.", penalty=lambda t, m: t / m
            ),
            descent("Nothing shrinks: lambda has no effect on theta.", penalty=lambda t, m: 0 * t),
            descent(
                "The shrinking factor lacks its division by m.",
                penalty=lambda t, m: np.append(0, t[1:]),
            ),
            descent(
                "The weights shrink twice, as when the factor is combined with a gradient that "
                "already has the penalty in it.",
                penalty=lambda t, m: np.append(0, 2 * t[1:] / m),
            ),
            descent(
                "J_history leaves out the penalty. Record the cost that is being minimised.",
                record=lambda X, y, theta, lambda_: cost(X, y, theta),
            ),
            *DESCENT_MISTAKES,
        ],
        uses=("linearRegCostFunction",),
        extra=True,
    ),
    Task(
        "normalEqnReg",
        {"X": DESIGN, "y": TARGETS, "lambda_": NUMBER},
        {"theta": WEIGHTS},
        (Part(0),),
        lambda: Draw(25).problems(SHAPES, lambda_=PENALTIES),
        hints=(
            "Build L first: np.eye(n), with its top left entry set to 0.",
            "np.linalg.solve(A, b) is inverse(A) @ b, only more accurate.",
        ),
        mistakes=[
            ridge(
                "The intercept is penalised too. L needs a 0 in its top left corner.",
                lambda L, m: np.eye(len(L)),
            ),
            ridge("The penalty is missing: lambda has no effect.", lambda L, m: 0 * L),
            ridge(
                "lambda is divided by m. The m has cancelled out of this formula.",
                lambda L, m: L / m,
            ),
            ridge(
                "lambda is multiplied by m. The m has cancelled out of this formula.",
                lambda L, m: L * m,
            ),
            ridge(
                "lambda is added to every entry of X'X. It belongs on the diagonal only.",
                lambda L, m: np.ones_like(L),
            ),
        ],
        tolerance=1e-6,
        extra=True,
    ),
]

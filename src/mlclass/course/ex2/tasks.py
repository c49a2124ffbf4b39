from collections.abc import Callable
from typing import Any

import numpy as np

import ex2_logistic as solutions
from ex2_logistic import sigmoid
from mlclass.course.draw import Draw
from mlclass.course.kinds import (
    ARRAY,
    DESIGN,
    NUMBER,
    TARGETS,
    WEIGHTS,
    Case,
    gradient,
)
from mlclass.course.mistakes.penalties import penalty_mistakes
from mlclass.course.tasks import Part, Pattern, Task
from mlclass.course.wording import Advice, Wording
from mlclass.numerics.arrays import Array

PROBLEM = {"theta": WEIGHTS, "X": DESIGN, "y": TARGETS}
COST = {"J": NUMBER, "grad": gradient(WEIGHTS, of="J", by="theta")}

Formula = Callable[[Array, Array, Array], Any]  # of X, y and the scores z


def problems(seed: int, lambdas: list[float] | None = None) -> list[Case]:
    """Scores stay moderate, so that the textbook log loss is accurate."""
    draw = Draw(seed)
    return [
        {"theta": draw.numbers(n, size=0.9), "X": draw.design(m, n), "y": np.resize([1.0, 0, 1], m)}
        | ({"lambda_": lambdas[i]} if lambdas else {})
        for i, (m, n) in enumerate([(2, 3), (5, 4), (7, 3), (10, 5), (6, 2), (1, 4)])
    ]


def losses(y: Array, z: Array) -> Array:
    return np.asarray(np.logaddexp(0, z) - y * z)


def slope(X: Array, y: Array, z: Array) -> Array:
    return np.asarray(X.T @ (sigmoid(z) - y) / len(y))


def logistic(text: Wording, J: Formula | None = None, grad: Formula | None = None) -> list[Pattern]:
    """A mistake in the unpenalised part, for costFunction and for costFunctionReg."""

    def gives(theta: Array, X: Array, y: Array, lambda_: float = 0) -> tuple[Any, Any]:
        weights, z = np.append(0, theta[1:]), X @ theta
        return (
            J and J(X, y, z) + lambda_ / (2 * len(y)) * weights @ weights,
            grad and grad(X, y, z) + lambda_ / len(y) * weights,
        )

    return [Pattern(text, gives, output=name) for name, f in {"J": J, "grad": grad}.items() if f]


LOGISTIC_MISTAKES = [
    *logistic(
        "The cost is negative: the leading minus is missing. Logs of probabilities are below 0.",
        J=lambda X, y, z: -np.mean(losses(y, z)),
    ),
    *logistic(
        "The loss has the wrong sign for the examples with y = 0. The minus applies to both terms.",
        J=lambda X, y, z: np.mean((2 * y - 1) * losses(y, z)),
    ),
    *logistic(
        "The loss has the wrong sign for the examples with y = 1. The minus applies to both terms.",
        J=lambda X, y, z: np.mean((1 - 2 * y) * losses(y, z)),
    ),
    *logistic(
        "The two terms are swapped: log(h) goes with y = 1, and log(1 - h) with y = 0.",
        J=lambda X, y, z: np.mean(losses(1 - y, z)),
    ),
    *logistic(
        "Only the examples with y = 1 count: the term with 1 - y is missing.",
        J=lambda X, y, z: np.mean(y * losses(y, z)),
    ),
    *logistic(
        "It has 1 - log(h) where it needs log(1 - h).",
        J=lambda X, y, z: np.mean(y * losses(y, z) - (1 - y) * (1 - np.log(sigmoid(z)))),
    ),
    *logistic(
        "The division by m is missing.",
        J=lambda X, y, z: np.sum(losses(y, z)),
        grad=lambda X, y, z: slope(X, y, z) * len(y),
    ),
    *logistic(
        "It divides by 2m, as linear regression does. The log loss has no 1/2.",
        J=lambda X, y, z: np.mean(losses(y, z)) / 2,
        grad=lambda X, y, z: slope(X, y, z) / 2,
    ),
    *logistic(
        "The logarithms are to base 10. They should be natural ones.",
        J=lambda X, y, z: np.mean(losses(y, z)) / np.log(10),
    ),
    *logistic(
        "This is the squared error. Logistic regression uses the log loss.",
        J=lambda X, y, z: np.mean((sigmoid(z) - y) ** 2) / 2,
    ),
    *logistic(
        Advice(
            "Every h is paired with every y, in an m-by-m table.",
            python="That happens when a column is combined with a flat vector. Keep both flat, of "
            "shape (m,).",
            octave="That happens when a column is combined with a row.",
        ),
        J=lambda X, y, z: np.sum(losses(y[:, None], z)) / len(y),
    ),
    *logistic(
        "The gradient is built from the raw score theta . x. It needs h, the sigmoid "
        "of that score.",
        grad=lambda X, y, z: X.T @ (z - y) / len(y),
    ),
    *logistic(
        "The gradient has the wrong sign: the residual is h - y, not y - h.",
        grad=lambda X, y, z: -slope(X, y, z),
    ),
]


def predicting(text: Wording, rule: Callable[[Array], Array]) -> Pattern:
    return Pattern(text, lambda theta, X: rule(X @ theta))


def predict_cases() -> list[Case]:
    """The first has scores of 0.25, 0, -1 and 2: each common mistake trips on one of them."""
    tricky = {"theta": np.array([-1, 0.5]), "X": np.array([[1, 2.5], [1, 2], [1, 0], [1, 6]])}
    draw = Draw(14)
    random = [
        {"theta": draw.numbers(n), "X": draw.design(m, n)} for m, n in [(9, 3), (40, 4), (1, 3)]
    ]
    clear = [c | {"X": c["X"][np.abs(c["X"] @ c["theta"]) > 0.001]} for c in random]
    close = {"theta": np.array([0.1, -0.1]), "X": np.array([[1, 0.9], [1, 1.1], [1, 1.0]])}
    return [tricky, *clear, close]


TASKS = [
    Task(
        "sigmoid",
        {"z": ARRAY},
        {"g": ARRAY},
        (Part(5),),
        lambda: [
            {"z": 1.5},
            {"z": np.array([-2.0, 0.0, 0.7])},
            {"z": Draw(11).numbers(2, 3, size=9)},
            {"z": Draw(12).numbers(3, 3, size=9)},
        ],
        hints=(
            "Write the formula as you would for one number, with operations that work on every "
            "entry.",
            Advice(
                "Mind the minus, and the brackets.",
                python="Use np.exp: math.exp takes single numbers only.",
                octave="Divide with ./, since / is the division of matrices.",
            ),
        ),
        mistakes=[
            Pattern(
                "The curve is mirrored: the minus in the exponent is missing.",
                lambda z: sigmoid(-z),
            ),
            Pattern(
                "The denominator lacks its brackets: 1/1 + a means (1/1) + a.",
                lambda z: 1 + np.exp(-z),
            ),
            Pattern(
                "The denominator subtracts where it should add.", lambda z: 1 / (1 - np.exp(-z))
            ),
            Pattern(
                "It handles only a single number, but z may be an array. The math module, float() "
                "and `if` take one number; NumPy's functions work on every entry at once.",
                raises="converted to Python scalars|truth value of an array",
            ),
            Pattern(
                "It counts on the length or the shape of z, which may be a single number, a vector "
                "or a matrix. NumPy's functions take all three, with no loop.",
                raises="unsized object|0-d array|float.*(not iterable|has no len)|tuple index",
            ),
            Pattern(
                "z may be a plain number, which has no .shape or .size. np.shape(z) takes "
                "anything.",
                raises="'float' object has no attribute '(shape|size|ndim)'",
            ),
        ],
    ),
    Task(
        "costFunction",
        PROBLEM,
        COST,
        (Part(30, "cost", ("J",)), Part(30, "gradient", ("grad",))),
        lambda: problems(13),
        hints=(
            Advice(
                "Begin with a probability for every example.",
                python="That is h = sigmoid(X @ theta). To check the cost before you have the "
                "gradient, return J, None.",
                octave="That is h = sigmoid(X * theta).",
            ),
            Advice(
                "Build both terms entry by entry, then take the mean, and remember the minus.",
                python="The first is y * np.log(h).",
                octave="The first is y .* log(h).",
            ),
            Advice(
                "The gradient has the same form as in linear regression, with the errors taken "
                "from the new h.",
                python="It is X.T @ errors / m.",
                octave="It is X' * errors / m.",
            ),
            Advice(
                "Where h rounds to 0 or 1 its log is infinite, which the grader does not test.",
                python="With z = X @ theta, -np.logaddexp(0, -z) is log(h) and -np.logaddexp(0, z) "
                "is log(1 - h), and both stay finite.",
            ),
        ),
        mistakes=LOGISTIC_MISTAKES,
        uses=("sigmoid",),
    ),
    Task(
        "predict",
        {"theta": WEIGHTS, "X": DESIGN},
        {"p": TARGETS},
        (Part(5),),
        predict_cases,
        hints=(
            "Find every example's probability, as in costFunction, and compare it with 0.5.",
            "Comparing an array with a number compares every entry. Exactly 0.5 must give 1.",
        ),
        mistakes=[
            predicting(
                "It compares the raw score theta . x with 0.5. That threshold is for the "
                "probability, the sigmoid of the score.",
                lambda z: z >= 0.5,
            ),
            predicting(
                Advice(
                    "A probability of exactly 0.5 gives 0, but should give 1. A strict > does "
                    "that.",
                    python="So does rounding: NumPy rounds a half to the even number.",
                ),
                lambda z: z > 0,
            ),
            predicting("It returns the probabilities. Turn each into a class, 0 or 1.", sigmoid),
            predicting("The classes are the wrong way round.", lambda z: z < 0),
            predicting("The classes are the wrong way round.", lambda z: z <= 0),
        ],
        uses=("sigmoid",),
    ),
    Task(
        "costFunctionReg",
        PROBLEM | {"lambda_": NUMBER},
        COST,
        (Part(15, "cost", ("J",)), Part(15, "gradient", ("grad",))),
        lambda: problems(15, [3.0, 0.7, 0.0, 12.0, 0.0, 2.5]),
        hints=(
            "Call costFunction for the unpenalised J and grad, and then add the penalty to each.",
            Advice(
                python="theta[1:] is every weight but the intercept. Do not set theta[0] to 0: "
                "that would change the caller's array.",
                octave="theta(2:end) is every weight but the intercept.",
            ),
            Advice(
                "J gains lambda / (2 * m) times the sum of the squared weights.",
                python="grad[1:] gains lambda_ / m times the weights.",
                octave="grad(2:end) gains lambda / m times the weights.",
            ),
        ),
        mistakes=[
            *penalty_mistakes(
                lambda theta, X, y, lambda_: (
                    theta,
                    len(y),
                    lambda_,
                    *solutions.costFunction(theta, X, y),
                )
            ),
            *LOGISTIC_MISTAKES,
            Pattern(
                Advice(
                    "The intercept is set to 0 before the predictions are made. It stays out of "
                    "the penalty only.",
                    python="(`a = theta` makes no copy: changing a changes theta.)",
                ),
                lambda theta, X, y, lambda_: solutions.costFunctionReg(
                    np.append(0, theta[1:]), X, y, lambda_
                ),
            ),
        ],
        uses=("sigmoid", "costFunction"),
    ),
]

"""cofiCostFunc, in its four stages. Y is 0 where there is no rating, as in the course."""

from collections.abc import Callable, Iterator
from itertools import product
from types import SimpleNamespace
from typing import Any

import numpy as np

from mlclass.course.draw import Draw
from mlclass.course.kinds import (
    FEATURES,
    NUMBER,
    Block,
    Case,
    Size,
    count,
    gradient,
    matrix,
    unrolled,
)
from mlclass.course.tasks import Part, Pattern, Task
from mlclass.course.wording import Advice, Wording
from mlclass.numerics.arrays import Array

MOVIES = Size("num_movies", "movie", "movies")
USERS = Size("num_users", "user", "users")
PARAMS = unrolled(
    lambda case: [
        Block("X", (case["num_movies"], case["num_features"])),
        Block("Theta", (case["num_users"], case["num_features"])),
    ]
)

# Each table of ratings, with None for no rating, and its number of features. Once the mean is
# taken off, a rating can be 0.
TABLES: list[tuple[list[list[Any]], int]] = [
    ([[5, None, 2], [None, 4, 1]], 2),
    ([[3, 1], [None, 5], [4, None], [2, 2]], 3),
    ([[1, None, 4], [5, 2, None], [None, 3, 3]], 2),
    ([[0, -1.5, None, 2], [None, 0.5, 1, None], [-2, None, 0, 1]], 1),
    (
        [
            [4, None, 1, None],
            [None, None, None, None],
            [2, None, 5, 3],
            [None, None, 2, 4],
            [1, None, None, 5],
        ],
        3,
    ),
    ([[None, 0, 1.5], [-1, 2, None]], 4),
]


def problems() -> list[Case]:
    draw, cases = Draw(82), []
    for table, n in TABLES:
        Y = np.array(table, dtype=float)
        sizes = {"num_users": Y.shape[1], "num_movies": len(Y), "num_features": n}
        ratings = {"Y": np.nan_to_num(Y), "R": np.isfinite(Y).astype(float)}
        cases.append({"params": draw.numbers(sum(Y.shape) * n)} | ratings | sizes)
    lambdas = [3.0, 0.7, 1.5, 6.0, 0.4, 2.5]
    penalised = [case | {"lambda_": each} for case, each in zip(cases, lambdas, strict=True)]
    return [case | {"lambda_": 0.0} for case in cases] + penalised


def plain(case: Case) -> bool:
    return bool(case["lambda_"] == 0)


def penalised(case: Case) -> bool:
    return not plain(case)


# Takes the names in `_terms`. Gives a number for J, or the two matrices of the gradient.
Term = Callable[[Any], Any]


def _terms(params: Array, Y: Array, R: Array, num_users: int, *sizes: int) -> Any:
    X, Theta = np.split(params.reshape(-1, sizes[-1]), [len(Y)])
    return SimpleNamespace(X=X, Theta=Theta, Y=Y, R=R, H=X @ Theta.T, E=R * (X @ Theta.T - Y))


def _slopes(t: Any, E: Array) -> tuple[Array, Array]:
    return E @ t.Theta, E.T @ t.X


def _squares(*matrices: Array) -> float:
    return float(sum(np.sum(each**2) for each in matrices) / 2)


LOSS: dict[str, Term] = {"J": lambda t: _squares(t.E), "grad": lambda t: _slopes(t, t.E)}
PENALTY: dict[str, Term] = {"J": lambda t: _squares(t.X, t.Theta), "grad": lambda t: (t.X, t.Theta)}
NO_PENALTY: dict[str, Term] = {"J": lambda t: 0, "grad": lambda t: (0 * t.X, 0 * t.Theta)}


def _pattern(
    text: Wording, output: str, loss: Term, penalty: Term, over: Term = lambda t: 1
) -> Pattern:
    def flat(value: Any) -> Any:
        return value if output == "J" else np.concatenate([np.ravel(each) for each in value])

    def gives(*arguments: Any) -> tuple[Any, Any]:
        t = _terms(*arguments[:-1])
        return ((flat(loss(t)) + arguments[-1] * flat(penalty(t))) / over(t),) * 2

    return Pattern(text, gives, output=output)


def in_the_loss(text: Wording, **terms: Term) -> Iterator[Pattern]:
    """A mistake in the unpenalised part of J or grad, before the penalty is written or after."""
    for output, loss in terms.items():
        yield _pattern(text, output, loss, PENALTY[output])
        yield _pattern(text, output, loss, NO_PENALTY[output])


def in_the_penalty(text: Wording, **terms: Term) -> Iterator[Pattern]:
    for output, penalty in terms.items():
        yield _pattern(text, output, LOSS[output], penalty)


def with_errors(text: Wording, errors: Term) -> Iterator[Pattern]:
    return in_the_loss(text, J=lambda t: _squares(errors(t)), grad=lambda t: _slopes(t, errors(t)))


def weighted(text: Wording, of_X: Term, of_Theta: Term) -> Iterator[Pattern]:
    """Each parameter's penalty is multiplied by its entry of a weight."""
    return in_the_penalty(
        text,
        J=lambda t: (np.sum(of_X(t) * t.X**2) + np.sum(of_Theta(t) * t.Theta**2)) / 2,
        grad=lambda t: (of_X(t) * t.X, of_Theta(t) * t.Theta),
    )


def divided(words: str, by: Term) -> Iterator[Pattern]:
    """Earlier exercises divide by m."""
    advice = f"is divided by the number of {words}. Nothing in this exercise is divided by a count."
    yield from weighted(f"The penalty {advice}", lambda t: 1 / by(t), lambda t: 1 / by(t))
    for output, penalties in product(LOSS, (PENALTY, NO_PENALTY)):
        yield _pattern(f"It {advice}", output, LOSS[output], penalties[output], by)


def rearranged(text: Wording, move: Callable[[Array, Array], Any]) -> Iterator[Pattern]:
    """The right gradient, with or without its penalty, laid out wrongly."""
    for penalty in (PENALTY["grad"], NO_PENALTY["grad"]):
        yield _pattern(
            text,
            "grad",
            lambda t: move(*LOSS["grad"](t)),
            lambda t, penalty=penalty: move(*penalty(t)),  # type: ignore[misc]
        )


def but_the_first(t: Any) -> Array:
    return np.asarray(np.arange(t.X.shape[1]) > 0)


TWO_ORDERS = (
    "params is read in one order and grad is unrolled in the other: one by rows, and one by "
    "columns. Use the same order for both."
)
IN_A_LOOP = "The penalty is added inside a loop, so many times over. Add it once, after the loops."

MISTAKES = [
    *in_the_penalty("The penalty is missing: lambda has no effect.", **NO_PENALTY),
    *weighted("Theta is not penalised. Both X and Theta are.", lambda t: 1, lambda t: 0),
    *weighted("X is not penalised. Both X and Theta are.", lambda t: 0, lambda t: 1),
    *(
        pattern
        for of_X, of_Theta in [
            (but_the_first, but_the_first),
            (lambda t: 1, but_the_first),
        ]
        for pattern in weighted(
            "A first column is left out of the penalty. There is no intercept here, so every "
            "parameter is penalised.",
            of_X,
            of_Theta,
        )
    ),
    *weighted(
        "The first rows are left out of the penalty. Every parameter is penalised.",
        lambda t: np.arange(len(t.X))[:, None] > 0,
        lambda t: np.arange(len(t.Theta))[:, None] > 0,
    ),
    *weighted("The penalty is subtracted. It should be added.", lambda t: -1, lambda t: -1),
    *weighted(IN_A_LOOP, lambda t: t.R.sum(axis=1)[:, None], lambda t: t.R.sum(axis=0)[:, None]),
    *weighted(IN_A_LOOP, lambda t: len(t.Theta), lambda t: len(t.X)),
    *(
        pattern
        for times in (
            lambda t: t.R.sum(),
            lambda t: t.R.size,
            lambda t: len(t.X),
            lambda t: len(t.Theta),
        )
        for pattern in weighted(IN_A_LOOP, times, times)
    ),
    *in_the_penalty(
        "The cost's penalty is twice too large: its 1/2 is missing.",
        J=lambda t: 2 * _squares(t.X, t.Theta),
    ),
    *in_the_penalty(
        "The parameters in the penalty are not squared.",
        J=lambda t: (t.X.sum() + t.Theta.sum()) / 2,
    ),
    *in_the_penalty(
        "The penalty squares totals. Square each parameter, and then add up.",
        J=lambda t: _squares(t.X.sum(), t.Theta.sum()),
    ),
    *in_the_penalty(
        "The gradient's penalty is half what it should be. The 1/2 cancels on differentiating.",
        grad=lambda t: (t.X / 2, t.Theta / 2),
    ),
    *in_the_penalty(
        "The gradient's penalty uses the squared parameters. It needs their derivative.",
        grad=lambda t: (t.X**2, t.Theta**2),
    ),
    *with_errors(
        "Movies that a user has not rated count too. The error there must be 0: use R.",
        lambda t: t.H - t.Y,
    ),
    *with_errors(
        "A rating of 0 is taken for no rating. Only R says what is rated: once a movie's mean is "
        "taken off, a rating can be 0.",
        lambda t: (t.Y != 0) * t.E,
    ),
    *with_errors(
        "Ratings of 0 or less are left out. Only R says what is rated: once a movie's mean is "
        "taken off, a rating can be 0 or negative.",
        lambda t: (t.Y > 0) * t.E,
    ),
    *in_the_loss("The cost's 1/2 is missing.", J=lambda t: 2 * _squares(t.E)),
    *in_the_loss("The errors are not squared.", J=lambda t: t.E.sum() / 2),
    *in_the_loss(
        "The errors are added up before they are squared. Square each one first.",
        J=lambda t: _squares(t.E.sum()),
    ),
    *in_the_loss(
        "The gradient has the wrong sign: an error is the prediction less the rating.",
        grad=lambda t: _slopes(t, -t.E),
    ),
    *in_the_loss(
        "The gradient is half what it should be. The cost's 1/2 cancels on differentiating.",
        grad=lambda t: _slopes(t, t.E / 2),
    ),
    *in_the_loss(
        "The gradient uses the squared errors. It needs the errors themselves.",
        grad=lambda t: _slopes(t, t.E**2),
    ),
    *in_the_loss(
        "Each row of the gradient is added up to one number. Each feature has its own entry.",
        grad=lambda t: [0 * each + each.sum(axis=1)[:, None] for each in _slopes(t, t.E)],
    ),
    *divided("ratings", lambda t: t.R.sum()),
    *divided("movies", lambda t: len(t.X)),
    *divided("users", lambda t: len(t.Theta)),
    *rearranged(TWO_ORDERS, lambda X, Theta: (X.T, Theta.T)),
    *rearranged(TWO_ORDERS, lambda *both: [each.reshape(each.shape[::-1]).T for each in both]),
    *rearranged(
        "Theta's gradient comes first. X's must, as in params.", lambda X, Theta: (Theta, X)
    ),
]

FILTERING_TASK = Task(
    "cofiCostFunc",
    {
        "params": PARAMS,
        "Y": matrix(MOVIES, USERS),
        "R": matrix(MOVIES, USERS),
        "num_users": count(USERS),
        "num_movies": count(MOVIES),
        "num_features": count(FEATURES),
        "lambda_": NUMBER,
    },
    {"J": NUMBER, "grad": gradient(PARAMS, of="J", by="params")},
    (
        Part(20, "cost", ("J",), plain),
        Part(30, "gradient", ("grad",), plain),
        Part(10, "cost's penalty", ("J",), penalised),
        Part(10, "gradient's penalty", ("grad",), penalised),
    ),
    problems,
    hints=(
        Advice(
            "Write it in four stages, and check each: the cost, the gradient, and then the "
            "penalty of each. One matrix product gives every prediction.",
            python="That is X @ Theta.T. Until you have the gradient, return J, None.",
            octave="That is X * Theta'.",
        ),
        "Take Y from the predictions, and multiply by R, entry by entry. That table of errors, "
        "movies by users, is 0 where there is no rating. The cost is half the sum of its squares.",
        "X's gradient is the errors times Theta, and Theta's is the transposed errors times X. "
        "The shapes allow no other way.",
        Advice(
            "The penalty adds lambda/2 times the sum of all squared parameters to J, lambda X to "
            "X's gradient and lambda Theta to Theta's.",
            python="np.concatenate([X_grad.ravel(), Theta_grad.ravel()]) unrolls the two.",
        ),
    ),
    mistakes=MISTAKES,
    situations={
        "a rating is 0, which only R tells from no rating": lambda case: bool(
            np.any(case["R"] * (case["Y"] == 0))
        ),
        "a movie or a user has no ratings": lambda case: not case["R"].any(axis=0).all(),
    },
)

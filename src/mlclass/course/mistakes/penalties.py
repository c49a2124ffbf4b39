"""The ways in which a cost with an L2 penalty goes wrong, whatever the loss is."""

from collections.abc import Callable

import numpy as np

from mlclass.course.tasks import Pattern
from mlclass.course.wording import Advice, Wording
from mlclass.numerics.arrays import Array

# Takes a task's arguments, and returns theta, m, lambda, and the unpenalised cost and gradient.
Unpack = Callable[..., tuple[Array, int, float, float, Array]]
Term = Callable[[Array, int], Array | float]  # of theta and m; lambda is the factor


def _only(theta: Array, keep: slice) -> Array:
    kept = np.zeros(len(theta))
    kept[keep] = theta[keep]
    return kept


def _weights(theta: Array) -> Array:
    return _only(theta, slice(1, None))


def penalty_mistakes(unpack: Unpack) -> list[Pattern]:
    def mistake(
        text: Wording, cost: Term | None = None, gradient: Term | None = None
    ) -> list[Pattern]:
        """One pattern for each output that this mistake can show in."""

        def gives(*arguments: Array) -> tuple[Array | float, Array]:
            theta, m, lambda_, J, grad = unpack(*arguments)
            return (
                J + lambda_ * (cost(theta, m) if cost else 0),
                grad + lambda_ * (gradient(theta, m) if gradient else 0),
            )

        terms = {"J": cost, "grad": gradient}
        return [Pattern(text, gives, output=output) for output, term in terms.items() if term]

    def penalising(
        text: Wording, chosen: Callable[[Array], Array], scale: int = 0
    ) -> list[Pattern]:
        return mistake(
            text,
            lambda t, m: np.sum(chosen(t) ** 2) / 2 * float(m) ** (scale - 1),
            lambda t, m: chosen(t) * float(m) ** (scale - 1),
        )

    return [
        *mistake("The penalty is missing: lambda has no effect.", lambda t, m: 0, lambda t, m: 0),
        *penalising(
            Advice(
                "The intercept is penalised too.",
                python="The penalty starts at theta[1].",
                octave="The penalty starts at theta(2).",
            ),
            lambda t: t,
        ),
        *penalising(
            Advice(
                "The second entry of theta is exempt from the penalty, in place of the intercept.",
                python="Index 1 is exempt, as in Octave, but in Python the intercept is index 0.",
                octave="The intercept is theta(1).",
            ),
            lambda t: t - _only(t, slice(1, 2)),
        ),
        *penalising(
            Advice(
                "The penalty leaves out the first weight as well as the intercept.",
                python="It starts at index 2, as in Octave, but in Python the intercept is index "
                "0.",
                octave="Only theta(1) is left out.",
            ),
            lambda t: _only(t, slice(2, None)),
        ),
        *penalising(
            "Only one entry, the first weight, is penalised. Every weight but the intercept should "
            "be.",
            lambda t: _only(t, slice(1, 2)),
        ),
        *penalising(
            "Only one entry, the last, is penalised. Every weight but the intercept should be.",
            lambda t: _only(t, slice(-1, None)),
        ),
        *penalising(
            "The last weight is not penalised.",
            lambda t: _only(t, slice(1, -1)),
        ),
        *penalising(
            "The penalty is m times too large: it is added once per example inside the loop, or "
            "it is not divided by m.",
            _weights,
            scale=1,
        ),
        *penalising(
            "The penalty is m^2 times too large: it is multiplied by m rather than divided. Check "
            "the brackets round 2m.",
            _weights,
            scale=2,
        ),
        *penalising("The penalty is divided by m twice.", _weights, scale=-1),
        *mistake(
            "The penalty is subtracted. It should be added.",
            lambda t, m: -np.sum(t[1:] ** 2) / (2 * m),
            lambda t, m: -_weights(t) / m,
        ),
        *mistake(
            "The penalty squares the total of the weights. Square each weight, and then add up.",
            lambda t, m: np.sum(t[1:]) ** 2 / (2 * m),
        ),
        *mistake(
            "The penalty squares the total of theta, intercept included. Square each weight but "
            "the intercept, and then add up.",
            lambda t, m: np.sum(t) ** 2 / (2 * m),
        ),
        *mistake(
            "The weights in the penalty are not squared.", lambda t, m: np.sum(t[1:]) / (2 * m)
        ),
        *mistake(
            "The cost's penalty is twice too large: its 1/2 is missing.",
            lambda t, m: np.sum(t[1:] ** 2) / m,
        ),
        *mistake(
            "The gradient's penalty is half what it should be. The 1/2 cancels on differentiating.",
            gradient=lambda t, m: _weights(t) / (2 * m),
        ),
        *mistake(
            "The gradient's penalty adds up the weights. Each entry needs its own weight only.",
            gradient=lambda t, m: _weights(np.ones(len(t))) * np.sum(t[1:]) / m,
        ),
        *mistake(
            "The gradient's penalty uses the squared weights. It needs their derivative.",
            gradient=lambda t, m: _weights(t) ** 2 / m,
        ),
    ]

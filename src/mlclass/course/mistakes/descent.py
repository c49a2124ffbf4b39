"""The ways in which gradient descent goes wrong, for every exercise that has one."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from mlclass.course.kinds import (
    DESIGN,
    NUMBER,
    STEPS,
    TARGETS,
    WEIGHTS,
    Case,
    vector,
)
from mlclass.course.tasks import Pattern, Results
from mlclass.course.wording import Advice, Wording
from mlclass.numerics.arrays import Array

Step = Callable[[Array, Array, Array, float], Array]


def cost(X: Array, y: Array, theta: Array, lambda_: float = 0) -> float:
    return float(np.sum((X @ theta - y) ** 2) + lambda_ * np.sum(theta[1:] ** 2)) / (2 * len(y))


def plain_step(X: Array, y: Array, theta: Array, alpha: float) -> Array:
    return np.asarray(theta - alpha / len(y) * (X.T @ (X @ theta - y)))


def one_by_one(X: Array, y: Array, theta: Array, alpha: float) -> Array:
    theta = theta.copy()
    for j in range(len(theta)):
        theta[j] = plain_step(X, y, theta, alpha)[j]
    return theta


def descend(
    X: Array,
    y: Array,
    theta: Array,
    alpha: float,
    num_iters: int,
    lambda_: float = 0,
    *,
    step: Step = plain_step,
    rate: Callable[[int], float] = lambda m: 1,
    steps: Callable[[int], int] = lambda num_iters: num_iters,
    penalty: Callable[[Array, int], Array] = lambda theta, m: np.append(0, theta[1:]) / m,
    record: Callable[..., float] = cost,
    record_before: bool = False,
) -> tuple[Array, Array]:
    """Batch descent, with a handle on each thing that students get wrong."""
    m, path = len(y), [theta]
    for _ in range(steps(num_iters)):
        shrinkage = alpha * lambda_ * penalty(path[-1], m)
        path.append(step(X, y, path[-1], alpha * rate(m)) - shrinkage)
    recorded = path[:-1] if record_before else path[1:]
    return path[-1], np.array([record(X, y, each, lambda_) for each in recorded])


def descent(text: Wording, **fault: Any) -> Pattern:
    return Pattern(text, partial(descend, **fault))


def _starts_early(case: Case, got: Results) -> bool:
    arguments = list(case.values())
    start = cost(*arguments[:3], *arguments[5:])
    return bool(np.allclose(got["J_history"], np.append(start, descend(*arguments)[1])))


NOT_SIMULTANEOUS = (
    "The parameters are not updated simultaneously: the error is computed again after the first "
    "one has changed. Every parameter's step must use the same, old theta."
)
UPHILL = (
    "It walks uphill, so the cost rises: either the step is added to theta, or the residual is "
    "reversed (y - h in place of h - y)."
)
RECORDED_EARLY = "J_history records the cost before theta is updated. It should be the cost after."

TAKES = {"X": DESIGN, "y": TARGETS, "theta": WEIGHTS, "alpha": NUMBER}
RETURNS = {"theta": WEIGHTS, "J_history": vector(STEPS)}
STANDING_STILL = partial(descend, rate=lambda m: 0)  # as the course's stub does

DESCENT_MISTAKES = [
    descent(NOT_SIMULTANEOUS, step=one_by_one),
    descent(
        Advice(
            "It takes one step too few.",
            python="Octave's 1:n includes n, but Python's range(1, n) stops before n, and so runs "
            "n - 1 times.",
            octave="Check the loop's range.",
        ),
        steps=lambda n: n - 1,
    ),
    descent("It takes one step too many: check the loop's range.", steps=lambda n: n + 1),
    descent(
        "It takes a single step, however many are asked for.",
        steps=lambda n: 1,
    ),
    descent(UPHILL, rate=lambda m: -1),
    descent("The step lacks its 1/m, so it is m times too long.", rate=lambda m: m),
    descent(
        "The step is half as long as it should be. The cost's 1/2 cancels on differentiating.",
        rate=lambda m: 1 / 2,
    ),
    descent(
        "The step is twice as long as it should be. The 2 from differentiating the square "
        "cancels with the cost's 1/2.",
        rate=lambda m: 2,
    ),
    descent("The step is divided by m twice.", rate=lambda m: 1 / m),
    descent(
        "The gradient is summed to one number, so every parameter moves by the same amount. Add "
        "up over the examples only.",
        step=lambda X, y, theta, alpha: theta - alpha / len(y) * np.sum(X.T @ (X @ theta - y)),
    ),
    descent(
        "Every parameter gets the same step. Each error must be weighted by the feature that "
        "belongs to that parameter.",
        step=lambda X, y, theta, alpha: theta - alpha * np.mean(X @ theta - y),
    ),
    descent(RECORDED_EARLY, record_before=True),
    Pattern(
        "J_history begins with the cost before the first step. It should have one entry per step.",
        fits=_starts_early,
        output="J_history",
    ),
]

"""Time the cost functions beside the bare NumPy expressions of their formulas."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from ex1_linear import computeCost
from ex2_logistic import costFunction, costFunctionReg
from ex5_biasvariance import linearRegCostFunction
from mlclass import Array
from tools.benchmark.timing import print_table, race

M = 1_000_000


def squared(X: Array, y: Array, theta: Array) -> Any:
    errors = X @ theta - y
    return errors @ errors / (2 * M)


def ridge(X: Array, y: Array, theta: Array) -> Any:
    errors, weights = X @ theta - y, np.append(0, theta[1:])
    return (errors @ errors + weights @ weights) / (2 * M), (X.T @ errors + weights) / M


def logistic(X: Array, y: Array, theta: Array, lambda_: float = 0) -> Any:
    """The textbook form, which gives NaN where the sigmoid saturates."""
    h, weights = 1 / (1 + np.exp(-(X @ theta))), np.append(0, theta[1:])
    loss = np.sum(-y * np.log(h) - (1 - y) * np.log(1 - h))
    return (loss + lambda_ * weights @ weights / 2) / M, (X.T @ (h - y) + lambda_ * weights) / M


PAIRS: dict[str, tuple[Callable[..., Any], Callable[..., Any]]] = {
    "computeCost": (computeCost, squared),
    "linearRegCostFunction": (lambda X, y, t: linearRegCostFunction(X, y, t, 1), ridge),
    "costFunction": (lambda X, y, t: costFunction(t, X, y), logistic),
    "costFunctionReg": (
        lambda X, y, t: costFunctionReg(t, X, y, 1),
        lambda X, y, t: logistic(X, y, t, 1),
    ),
}


def run(data: Path) -> None:
    header = ["A million rows", "Columns", "Time", "Bare NumPy", "Ratio"]
    print_table(header, (_row(name, n) for name in PAIRS for n in (3, 28)))


def _row(name: str, n: int) -> list[str]:
    rng = np.random.default_rng(n)
    arguments = rng.normal(size=(M, n)), rng.integers(2, size=M) * 1.0, rng.normal(size=n) / n
    function, formula = PAIRS[name]
    ours, bare = race(
        {"ours": lambda: function(*arguments), "bare": lambda: formula(*arguments)}
    ).values()
    np.testing.assert_allclose(np.r_[ours.result], np.r_[bare.result], rtol=1e-9)
    times = [f"{1000 * timed.seconds:.1f} ms" for timed in (ours, bare)]
    return [name, str(n), *times, f"{ours.seconds / bare.seconds:.2f}"]

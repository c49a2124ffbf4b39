"""Time trainLasso and trainLogisticL1 beside scikit-learn's solvers for the same objectives.

Each scikit-learn solver runs at the loosest tolerance that brings its objective within 1e-8 of
ours, and on the memory layout that it prefers. Only its best single fit counts.
If all run out of patience first, the row says "unfinished" and its speed-up is a lower bound.
"""

import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Lasso, LassoLars, LogisticRegression

from ex2_logistic.mapFeature import mapFeature
from ex2_logistic.trainLogisticL1 import trainLogisticL1
from ex5_biasvariance.trainLasso import trainLasso
from mlclass import Array, load
from tools.benchmark.timing import print_table, race

SHAPES = [(100_000, 200), (3000, 1000)]
AGREEMENT = 1e-8
TOLERANCES = [10.0**-digits for digits in range(1, 13)]
PATIENCE = 3.0  # seconds: a solver that takes longer is not tried at a tighter tolerance


@dataclass
class Problem:
    name: str
    X: Array
    y: Array
    lambda_: float
    logistic: bool

    def objective(self, theta: Array) -> float:
        scores = self.X @ theta
        if self.logistic:
            losses = np.logaddexp(0, scores) - self.y * scores
        else:
            losses = (scores - self.y) ** 2 / 2
        return float(losses.sum() + self.lambda_ * np.abs(theta[1:]).sum()) / len(self.y)


@dataclass
class Attempt:
    name: str
    solve: Callable[[], Array]
    seconds: float
    theta: Array
    gap: float  # its objective less ours


def run(data: Path, seed: int) -> None:
    """Print a table for the course's data and one for each shape of drawn problems."""
    header = ["Problem", "lambda", "Non-zero", "mlclass", "scikit-learn", "Its fastest solver"]
    header += ["Speed-up", "Objectives differ by", "Same zeros"]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # the objective is checked instead
        print_table(header, map(compare, course_problems(data)))
        for m, n in SHAPES:
            print_table(header, map(compare, large_problems(m, n, seed)))


def course_problems(data: Path) -> Iterator[Problem]:
    dam: Any = load(data / "ex5data1.mat")
    powers = dam["X"] ** np.arange(1, 9)
    powers = (powers - powers.mean(axis=0)) / powers.std(axis=0, ddof=1)
    X = np.column_stack([np.ones(len(powers)), powers])
    for lambda_ in (0.01, 1):
        yield Problem(f"Lasso, dam, {len(X)} x 8", X, dam["y"].ravel(), lambda_, logistic=False)
    chips: Any = load(data / "ex2data2.txt")
    X = mapFeature(chips[:, 0], chips[:, 1])
    for lambda_ in (0.01, 1):
        yield Problem(f"Logistic, chips, {len(X)} x 27", X, chips[:, 2], lambda_, logistic=True)


def large_problems(m: int, n: int, seed: int) -> Iterator[Problem]:
    rng = np.random.default_rng(seed)
    for kind, correlation in (("independent", 0.0), ("correlated", 0.5)):
        X = np.sqrt(1 - correlation) * rng.standard_normal((m, n + 1))
        X += np.sqrt(correlation) * rng.standard_normal((m, 1))
        X[:, 0] = 1
        for useful, lambda_ in ((n // 20, m / 100), (n, m / 10_000)):
            scores = 0.5 + X[:, 1 : useful + 1] @ rng.normal(0, 2 / np.sqrt(useful), useful)
            y = scores + rng.standard_normal(m)
            yield Problem(f"Lasso, {kind}, {m:,} x {n}", X, y, lambda_, logistic=False)
            y = (scores + rng.logistic(size=m) > 0).astype(float)
            yield Problem(f"Logistic, {kind}, {m:,} x {n}", X, y, lambda_, logistic=True)


def compare(problem: Problem) -> list[str]:
    """Race mlclass against the scikit-learn solvers that reach its objective."""
    train = trainLogisticL1 if problem.logistic else trainLasso
    ours = partial(train, problem.X, problem.y, problem.lambda_)
    theta = ours()
    attempts = tune(problem, problem.objective(theta))
    agreeing = [attempt for attempt in attempts if attempt.gap <= AGREEMENT]
    quickest = min(agreeing or attempts, key=lambda attempt: attempt.seconds)
    rivals = {a.name: a for a in agreeing if a.seconds < 2 * quickest.seconds + 0.01}
    times = race({"mlclass": ours} | {name: rival.solve for name, rival in rivals.items()})
    mine = times["mlclass"].seconds
    for name, rival in rivals.items():
        rival.seconds = min(rival.seconds, times[name].seconds)
    fastest = min(rivals.values(), key=lambda rival: rival.seconds, default=quickest)
    theirs, over = fastest.seconds, "" if rivals else "over "
    return [
        problem.name,
        f"{problem.lambda_:g}",
        str(np.count_nonzero(theta[1:])),
        f"{1000 * mine:,.2f} ms",
        f"{over}{1000 * theirs:,.2f} ms",
        fastest.name if rivals else f"{fastest.name}, unfinished",
        f"{over}{theirs / mine:.1f}x",
        f"{abs(fastest.gap):.0e}",
        "yes" if np.array_equal(theta == 0, fastest.theta == 0) else "no",
    ]


def tune(problem: Problem, target: float) -> list[Attempt]:
    """Tighten each solver's tolerance until it agrees or is too slow; return its last attempt."""
    attempts, patience = [], PATIENCE
    for name, solver in solvers(problem).items():
        for tolerance in TOLERANCES:
            solve = partial(solver, tolerance)
            start = time.perf_counter()
            theta = solve()
            seconds = time.perf_counter() - start
            gap = problem.objective(theta) - target
            if gap < -AGREEMENT:
                raise RuntimeError(f"{problem.name}: {name} beats mlclass's objective by {-gap:g}")
            if gap <= AGREEMENT or seconds > patience:
                break
        attempts.append(Attempt(name, solve, seconds, theta, gap))
        if gap <= AGREEMENT:
            patience = min(patience, seconds + 0.1)
    return attempts


def solvers(problem: Problem) -> dict[str, Callable[[float], Array]]:
    """Return scikit-learn's solvers, each as a function from a tolerance to theta."""
    by_row = np.ascontiguousarray(problem.X[:, 1:])

    def fit(model: Any, features: Array) -> Array:
        model.fit(features, problem.y)
        return np.append(model.intercept_, model.coef_)

    if problem.logistic:
        model = partial(
            LogisticRegression, l1_ratio=1, C=1 / problem.lambda_, max_iter=10**6, random_state=0
        )
        # liblinear penalises the intercept, unless its column is made very large.
        liblinear = partial(model, solver="liblinear", intercept_scaling=1e4)
        return {
            "liblinear": lambda tol: fit(liblinear(tol=tol), by_row),
            "saga": lambda tol: fit(model(solver="saga", tol=tol), by_row),
        }
    by_column = np.asfortranarray(by_row)
    alpha = problem.lambda_ / len(problem.y)
    lasso = partial(Lasso, alpha, max_iter=10**6)
    return {
        "LassoLars": lambda _: fit(LassoLars(alpha), by_row),
        "Lasso, precompute": lambda tol: fit(lasso(precompute=True, tol=tol), by_column),
        "Lasso": lambda tol: fit(lasso(tol=tol), by_column),
    }

"""svmTrain, svmPredict and dataset3Params beside LIBSVM (scikit-learn's SVC) and oneDAL."""

import tracemalloc
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.datasets import make_classification, make_moons
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC, LinearSVC

from ex_svm import dataset3Params, gaussianKernel, linearKernel, svmPredict, svmTrain
from mlclass import Array, SvmModel, load
from tools.benchmark.timing import Timed, print_table, race

PEERS = {"LIBSVM": SVC}
if find_spec("sklearnex"):
    import sklearnex.svm

    PEERS["oneDAL"] = sklearnex.svm.SVC

SHAPES = [  # rows, features, C, sigma (None for the linear kernel)
    (2_000, 20, 100, None),
    (2_000, 2_000, 1, None),
    (5_000, 300, 0.1, None),
    (10_000, 2, 10, None),
    (10_000, 50, 0.1, None),
    (50_000, 5, 0.1, None),
    (2_000, 2_000, 10, 30),
    (3_000, 30, 100, 5),
    (5_000, 500, 1, 15),
    (10_000, 2, 1, 0.5),
    (10_000, 2, 100, 0.5),
    (10_000, 50, 1, 5),
    (10_000, 200, 0.1, 10),
    (20_000, 10, 10, 2),
    (50_000, 2, 1, 0.5),
    (50_000, 20, 1, 3),
]


@dataclass
class Problem:
    """A training set with its settings, and further rows to predict."""

    name: str
    X: Array
    y: Array
    new: Array
    C: float
    sigma: float | None

    def __str__(self) -> str:
        kernel = f"sigma {self.sigma:g}" if self.sigma else "linear"
        return f"{self.name}, C {self.C:g}, {kernel}"

    def train(self) -> SvmModel:
        if sigma := self.sigma:
            return svmTrain(self.X, self.y, self.C, lambda a, b: gaussianKernel(a, b, sigma))
        return svmTrain(self.X, self.y, self.C, linearKernel)

    def train_peer(self, peer: Any) -> Any:
        kernel = {"gamma": 0.5 / self.sigma**2} if self.sigma else {"kernel": "linear"}
        return peer(C=self.C, tol=1e-3, **kernel).fit(self.X, self.y)

    def objective(self, rows: Array, beta: Array) -> float:
        """Return the dual objective of the multipliers beta = alpha * y on these rows."""
        S = self.X[rows]
        if self.sigma:
            parts = np.array_split(S, len(S) // 1000 + 1)
            sums = np.concatenate([rbf_kernel(P, S, 0.5 / self.sigma**2) @ beta for P in parts])
        else:
            sums = S @ (beta @ S)
        return float(np.abs(beta).sum() - beta @ sums / 2)


def run(data: Path) -> None:
    """Print the tables."""
    predictions: list[list[str]] = []
    header = ["Ours (s)", *(f"{name} (s)" for name in PEERS), "Speed-up on the faster peer"]
    print_table(
        ["svmTrain", *header, "Objective against LIBSVM's", "LinearSVC (s), another problem"],
        (_train_and_predict(problem, predictions) for problem in _large_problems(data)),
    )
    print_table(["svmPredict", *header, "Same labels as LIBSVM"], predictions)
    print_table(["Small sets", "Ours (ms)", "LIBSVM (ms)", "Ours / LIBSVM"], _small_sets(data))
    print_table(["svmTrain and svmPredict", "Peak memory beyond the data (MB)"], _memory())


def _synthetic(m: int, n: int, C: float, sigma: float | None) -> Problem:
    """Two noisy moons in the plane; overlapping clusters, on standardised features, above it."""
    total = m + (5000 if n < 500 else 2000)
    if n == 2:
        X, y = make_moons(total, noise=0.3, random_state=m)
    else:
        X, y = make_classification(total, n, n_informative=min(n - 2, 20), random_state=m)
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    return Problem(f"{m:,} x {n:,}", X[:m], y[:m], X[m:], C, sigma)


def _large_problems(data: Path) -> Iterator[Problem]:
    train, test = load(data / "spamTrain.mat"), load(data / "spamTest.mat")
    for C, sigma in [(0.1, None), (1, 10)]:
        yield Problem("spam", train["X"], train["y"].ravel(), test["Xtest"], C, sigma)
    for shape in SHAPES:
        yield _synthetic(*shape)


def _train_and_predict(problem: Problem, predictions: list[list[str]]) -> list[str]:
    """Return the problem's row of the training table, and add its row to `predictions`."""
    trained = race(
        {"ours": problem.train}
        | {name: partial(problem.train_peer, peer) for name, peer in PEERS.items()}
    )
    difference = _require_same_objective(problem, trained)
    other = ""
    if not problem.sigma:
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            fit = partial(LinearSVC(C=problem.C, loss="hinge").fit, problem.X, problem.y)
            other = f"{race({'other': fit})['other'].seconds:.3g}"

    predicted = race(
        {"ours": partial(svmPredict, trained["ours"].result, problem.new)}
        | {name: partial(trained[name].result.predict, problem.new) for name in PEERS}
    )
    same = np.mean(predicted["ours"].result == predicted["LIBSVM"].result)
    _require(same >= 0.995, f"{problem}: only {same:.2%} of the labels are LIBSVM's")
    predictions.append([str(problem), *_times(predicted), f"{same:.2%}"])
    return [str(problem), *_times(trained), f"{difference:+.0e}", other]


def _small_sets(data: Path) -> Iterator[list[str]]:
    def row(name: str, timed: dict[str, Timed]) -> list[str]:
        ours, peer = timed["ours"].seconds, timed["LIBSVM"].seconds
        return [name, f"{1000 * ours:.3g}", f"{1000 * peer:.3g}", f"{ours / peer:.2f}"]

    for number, C, sigma in [(1, 1, None), (1, 100, None), (2, 1, 0.1), (3, 1, 0.1)]:
        found = load(data / f"ex6data{number}.mat")
        problem = Problem(f"dataset {number}", found["X"], found["y"].ravel(), found["X"], C, sigma)
        timed = race({"ours": problem.train, "LIBSVM": partial(problem.train_peer, SVC)})
        _require_same_objective(problem, timed)
        yield row(f"svmTrain, {problem}", timed)

    sets = found["X"], found["y"].ravel(), found["Xval"], found["yval"].ravel()
    timed = race({"ours": partial(dataset3Params, *sets), "LIBSVM": partial(_libsvm_grid, *sets)})
    _require(timed["ours"].result == timed["LIBSVM"].result, "dataset3Params chooses another pair")
    yield row("dataset3Params", timed)


def _libsvm_grid(X: Array, y: Array, Xval: Array, yval: Array) -> tuple[float, float]:
    values = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30]
    return min(
        (np.sum(SVC(C=C, gamma=0.5 / sigma**2).fit(X, y).predict(Xval) != yval), C, sigma)
        for C in values
        for sigma in values
    )[1:]


def _memory() -> Iterator[list[str]]:
    for shape in [(50_000, 5, 0.1, None), (50_000, 2, 1, 0.5), (50_000, 100, 1, 7)]:
        problem = _synthetic(*shape)
        tracemalloc.start()
        svmPredict(problem.train(), problem.new)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield [str(problem), f"{peak / 1e6:.0f}"]


def _times(timed: dict[str, Timed]) -> list[str]:
    speedup = min(timed[name].seconds for name in PEERS) / timed["ours"].seconds
    return [*(f"{one.seconds:.3g}" for one in timed.values()), f"{speedup:.1f}x"]


def _require_same_objective(problem: Problem, trained: dict[str, Timed]) -> float:
    """Return by what share our dual objective exceeds LIBSVM's."""
    model, peer = trained["ours"].result, trained["LIBSVM"].result
    ours = problem.objective(model.support, model.alphas * model.y)
    difference = ours / problem.objective(peer.support_, peer.dual_coef_[0]) - 1
    _require(abs(difference) < 1e-4, f"{problem}: the objective is {difference:+.1e} off LIBSVM's")
    return difference


def _require(agreed: bool, otherwise: str) -> None:
    if not agreed:
        raise SystemExit(f"The answers disagree. {otherwise}")

"""svmTrain, svmPredict and dataset3Params beside LIBSVM (scikit-learn's SVC) and oneDAL."""

import tracemalloc
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

from ex_svm import dataset3Params, svmPredict, svmTrain
from mlclass import Array, SvmModel, load
from tools.benchmark.svm_problems import Problem, draw, gaussian, linear
from tools.benchmark.timing import print_table, race

PEERS = {"LIBSVM": SVC}
if find_spec("sklearnex"):
    import sklearnex.svm

    PEERS["oneDAL"] = sklearnex.svm.SVC

LONG = 0.1  # seconds


def run(data: Path, seed: int) -> None:
    """Print a row for each problem, and then the speed-ups of each group of drawn problems."""
    groups: dict[str, list[float]] = defaultdict(list)
    problems = sorted(draw(seed), key=lambda problem: (problem.kernel, len(problem.X)))
    times = [f"{name} (s)" for name in ("Ours", *PEERS)]
    header = ["Support vectors", *times, "svmTrain's speed-up", "svmPredict's"]
    print_table([f"Seed {seed}", *header], (_compare(problem, groups) for problem in problems))
    print_table(
        ["Speed-up on the faster peer", "Problems", "Geometric mean", "Worst"],
        (
            [name, str(len(ratios)), f"{geometric_mean(ratios):.1f}x", f"{min(ratios):.2f}x"]
            for name, ratios in sorted(groups.items())
        ),
    )
    print_table(
        ["The course's sets", *header],
        (_compare(problem, defaultdict(list)) for problem in _course_problems(data)),
    )
    print(_search(data))

    largest = max(problems, key=lambda problem: len(problem.X) * problem.X.size)
    tracemalloc.start()
    svmPredict(svmTrain(largest.X, largest.y, largest.C, largest.function), largest.new)
    print(f"{largest}: {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB beyond the data.\n")
    tracemalloc.stop()


def _course_problems(data: Path) -> Iterator[Problem]:
    for name, C, kernel in [
        ("ex6data1", 1, linear()),
        ("ex6data2", 1, gaussian(0.1)),
        ("spamTrain", 0.1, linear()),
    ]:
        found = load(data / f"{name}.mat")
        yield Problem(name, found["X"], found["y"].ravel(), found["X"][:1000], C, *kernel)


def _compare(problem: Problem, groups: dict[str, list[float]]) -> list[str]:
    """Return the problem's row of the table, and add its speed-ups to their groups."""
    X, y = problem.X, problem.y
    trained = race(
        {"ours": partial(svmTrain, X, y, problem.C, problem.function)}
        | {
            name: partial(peer(C=problem.C, tol=1e-3, **problem.settings).fit, X, y)
            for name, peer in PEERS.items()
        },
        repeats=3,
    )
    model = trained["ours"].result
    predicted = race(
        {"ours": partial(svmPredict, model, problem.new)}
        | {name: partial(trained[name].result.predict, problem.new) for name in PEERS},
        repeats=1,
    )
    _require_right_answers(problem, model, predicted["ours"].result, trained["LIBSVM"].result)

    peer = min(trained[name].seconds for name in PEERS)
    training = peer / trained["ours"].seconds
    predicting = min(predicted[name].seconds for name in PEERS) / predicted["ours"].seconds
    size = f"{LONG} s or more" if peer >= LONG else f"under {LONG} s"
    groups["svmTrain"].append(training)
    groups[f"svmTrain, where that peer takes {size}"].append(training)
    if problem.kernel in ("polynomial", "tanh"):
        groups["svmTrain, polynomial and tanh"].append(training)
    groups["svmPredict, " + ("linear" if model.linear else "other kernels")].append(predicting)
    times = [f"{timed.seconds:.3g}" for timed in trained.values()]
    return [str(problem), f"{len(model.X):,}", *times, f"{training:.1f}x", f"{predicting:.1f}x"]


def _require_right_answers(problem: Problem, model: SvmModel, labels: Array, peer: Any) -> None:
    """Check the labels and some rows' KKT conditions from scratch, and the objective."""
    beta = model.alphas * model.y
    scores = _sums(problem, problem.new, model.X, beta) + model.b
    _require(np.array_equal(labels, scores >= 0), f"{problem}: a label has the wrong sign")

    rows, alphas = slice(None, None, len(problem.X) // 2000 + 1), np.zeros(len(problem.X))
    alphas[model.support] = model.alphas
    scores = _sums(problem, problem.X[rows], model.X, beta) + model.b
    beyond = (2.0 * problem.y[rows] - 1) * scores - 1
    wrong = np.append(-beyond[alphas[rows] < problem.C], beyond[alphas[rows] > 0]).max()
    _require(wrong < 1e-3, f"{problem}: a KKT condition is off by {wrong:.1e}")

    if problem.kernel != "tanh":  # which is not convex, and may have several such points
        ours, theirs = (
            np.abs(weights).sum() - weights @ _sums(problem, vectors, vectors, weights) / 2
            for vectors, weights in [(model.X, beta), (peer.support_vectors_, peer.dual_coef_[0])]
        )
        _require(ours > (1 - 1e-4) * theirs, f"{problem}: objective {ours}, but LIBSVM's {theirs}")


def _sums(problem: Problem, X: Array, vectors: Array, weights: Array) -> Array:
    settings = dict(problem.settings)
    values = partial(pairwise_kernels, Y=vectors, metric=settings.pop("kernel"), **settings)
    return np.concatenate([values(part) @ weights for part in np.array_split(X, len(X) // 500 + 1)])


def _search(data: Path) -> str:
    found = load(data / "ex6data3.mat")
    sets = found["X"], found["y"].ravel(), found["Xval"], found["yval"].ravel()
    timed = race({"ours": partial(dataset3Params, *sets), "LIBSVM": partial(_libsvm_grid, *sets)})
    ours, peer = timed.values()
    _require(ours.result == peer.result, "dataset3Params chooses another pair")
    return f"dataset3Params: {ours.seconds:.3g} s, and {peer.seconds:.3g} s on LIBSVM."


def _libsvm_grid(X: Array, y: Array, Xval: Array, yval: Array) -> tuple[float, float]:
    values = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30]
    return min(
        (np.sum(SVC(C=C, gamma=0.5 / sigma**2).fit(X, y).predict(Xval) != yval), C, sigma)
        for C in values
        for sigma in values
    )[1:]


def _require(agreed: bool, otherwise: str) -> None:
    if not agreed:
        raise SystemExit(f"The answers disagree. {otherwise}")

"""No result depends on a column's units: every solver against an exact or 80-digit solve."""

from pathlib import Path

import numpy as np
import pytest

import exact
from ex1_linear import computeCost, normalEqn
from ex2_logistic import costFunctionReg, mapFeature, sigmoid, trainLogisticL1, trainLogisticReg
from ex5_biasvariance import linearRegCostFunction, normalEqnReg, trainLasso, trainLinearReg
from mlclass import fit_logistic, fit_ridge, fmincg, fminunc, load

BUNDLED = Path(__file__).parents[2] / "data"
YEARS = np.arange(1990.0, 2025)
CUBIC = YEARS[:, None] ** np.arange(4), ((YEARS - 2007) / 10) ** 3


def by_fminunc(f, n, gradient="on"):
    theta, _, info = fminunc(f, np.zeros(n), {"GradObj": gradient})
    if info <= 0:
        raise ValueError("no minimum")
    return theta


def by_fmincg(f, n):
    theta, _, iterations = fmincg(f, np.zeros(n), {"MaxIter": 1000})
    if iterations == 1000:
        raise ValueError("no minimum")
    return theta


def searching(search, *options):
    def train(X, y, lambda_):
        return search(lambda t: linearRegCostFunction(X, y, t, lambda_), X.shape[1], *options)

    return train


SHORTEST = {
    "normal equations": lambda X, y, lam: normalEqnReg(X, y, lam) if lam else normalEqn(X, y),
    "normalEqnReg": normalEqnReg,
    "trainLinearReg": trainLinearReg,
}
LINEAR = SHORTEST | {
    "fminunc": searching(by_fminunc),
    "fminunc without a gradient": searching(by_fminunc, "off"),
    "fmincg": searching(by_fmincg),
}


@pytest.mark.parametrize("seed", range(1000, 1016))
def test_linear_solvers_reach_the_exact_minimum(seed):
    X, score, rng = exact.awkward(seed)
    y = (score + 0.2 * rng.normal(size=len(X)) + rng.choice([0, 1e4])) * 10.0 ** rng.integers(-8, 9)
    lambda_ = [0, 0.01, 0, 1][seed % 4]
    lowest = exact.squared_cost(X, y, exact.ridge(X, y, lambda_), lambda_)
    for name, train in LINEAR.items():
        assert exact.squared_cost(X, y, train(X, y, lambda_), lambda_) <= lowest * (1 + 1e-6), name


@pytest.mark.parametrize("seed", range(1000, 1012))
def test_the_lasso_reaches_the_exact_minimum(seed):
    X, score, rng = exact.awkward(seed, kinds=1)
    y, lambda_ = score + 0.2 * rng.normal(size=len(X)), [0, 0.01, 1][seed % 3]
    cost = exact.squared_cost(X, y, trainLasso(X, y, lambda_), l1=lambda_)
    assert cost <= exact.lowest_lasso_cost(X, y, lambda_) * (1 + 1e-6)


@pytest.mark.parametrize("seed", range(1000, 1012))
def test_logistic_solvers_reach_the_minimum(seed):
    X, score, rng = exact.awkward(seed)
    y, lambda_ = (score + rng.logistic(size=len(X)) > 0) * 1.0, [0, 0.01, 0, 1][seed % 4]
    thetas = [
        trainLogisticReg(X, y, lambda_),
        by_fminunc(lambda t: costFunctionReg(t, X, y, lambda_), X.shape[1]),
        *([] if lambda_ else [trainLogisticL1(X, y, 0)]),
    ]
    lowest = exact.lowest_log_cost(X, y, lambda_)
    assert [exact.log_cost(X, y, t, lambda_) for t in thetas] == pytest.approx(
        [lowest] * len(thetas), abs=1e-7
    )


@pytest.mark.parametrize("train", [*LINEAR.values(), trainLasso], ids=[*LINEAR, "trainLasso"])
@pytest.mark.parametrize(
    ("start", "span", "degree"), [(1.7e9, 3600, 3), (1.7e12, 6e4, 2), (1990, 34, 7), (1e15, 100, 1)]
)
def test_what_rounding_hides_is_admitted(train, start, span, degree):
    place = np.random.default_rng(0).uniform(size=40)
    X = (start + span * place[:, None]) ** np.arange(degree + 1)
    with pytest.raises((ValueError, RuntimeWarning), match=r"no minimum|did not converge"):
        train(X, np.cos(degree * np.pi * place), 0)


@pytest.mark.parametrize("seed", range(1000, 1016))
def test_dependent_columns_give_the_shortest_theta(seed):
    X, y, _ = exact.awkward(seed)
    m, n = X.shape
    X, y = [
        (np.c_[X, np.eye(3)[np.arange(m) % 3]], y + np.arange(m) % 3),
        (np.c_[X, X[:, -1], 2 * X[:, 1]], y),
        (np.c_[X, np.zeros(m), np.full(m, 7)], y),
        (X[: n - 1], y[: n - 1]),
    ][seed % 4]
    sizes = np.abs(X).max(axis=0)
    wanted = exact.ridge(X, y, 0).astype(float)
    for train in SHORTEST.values():
        errors = train(X, y, 0) - wanted
        assert np.linalg.norm(errors) <= 1e-5 * np.linalg.norm(wanted)
        assert np.abs(errors * sizes).max() <= 1e-5 * np.abs(wanted * sizes).max()


@pytest.mark.parametrize("name", LINEAR)
def test_a_dummy_for_every_class_is_no_obstacle(name):
    rng = np.random.default_rng(0)
    X = np.c_[np.ones(35), YEARS, rng.uniform(1e5, 9e5, 35), np.eye(3)[np.arange(35) % 3]]
    y = rng.normal(size=35)
    lowest = exact.squared_cost(X, y, exact.ridge(X, y, 0))
    assert exact.squared_cost(X, y, LINEAR[name](X, y, 0)) == pytest.approx(lowest, rel=1e-8)


def test_a_rate_beside_a_squared_price():
    rng = np.random.default_rng(0)
    price, rate = rng.uniform(1e5, 9e5, 1000), rng.uniform(0, 0.1, 1000)
    X, y = np.c_[np.ones(1000), price, price**2, rate], 40 * rate + price / 2e5
    assert normalEqnReg(X, y, 0.01)[3] == pytest.approx(39.5, abs=0.1)


def test_a_cubic_in_the_year():
    X, y = CUBIC
    assert computeCost(X, y, normalEqn(X, y)) < 1e-12
    for seed in range(5):
        noisy = y + 0.2 * np.random.default_rng(seed).normal(size=len(y))
        lowest = exact.squared_cost(X, noisy, exact.ridge(X, noisy, 0))
        assert computeCost(X, noisy, LINEAR["fminunc"](X, noisy, 0)) == pytest.approx(lowest)


@pytest.mark.parametrize("lambda_", [0, 1, 100])
def test_sixth_powers_of_exam_marks(lambda_):
    marks = load(BUNDLED / "ex2data1.txt")
    X, y = mapFeature(marks[:, 0], marks[:, 1]), marks[:, 2]
    assert exact.log_cost(X, y, trainLogisticReg(X, y, lambda_), lambda_) < 1e-9  # separable


def test_a_textbook_log_loss_that_overflows_reaches_the_minimum_too():
    chips = load(BUNDLED / "ex2data2.txt")
    X, y = mapFeature(chips[:, 0], chips[:, 1]), chips[:, 2]

    def textbook(theta):
        h = sigmoid(X @ theta)
        return np.mean(-y * np.log(h) - (1 - y) * np.log(1 - h)), X.T @ (h - y) / len(y)

    cost = exact.log_cost(X, y, fit_logistic(textbook, X, 0))
    assert cost == pytest.approx(exact.log_cost(X, y, trainLogisticL1(X, y, 0)), abs=1e-8)


def test_the_trainers_minimise_the_cost_that_they_are_given():
    X, y = np.c_[np.ones(4), [1.0, 2, 3, 5]], np.array([3.0, 4, 4, 7])

    def all_penalised(t):
        return (np.sum((X @ t - y) ** 2) + 50 * t @ t) / 8, (X.T @ (X @ t - y) + 50 * t) / 4

    wanted = np.linalg.solve(X.T @ X + 50 * np.eye(2), X.T @ y)
    assert fit_ridge(all_penalised, X, 50) == pytest.approx(wanted, rel=1e-5)
    for wrong in (lambda t: -linearRegCostFunction(X, y, t, 1)[1], lambda t: all_penalised(t)[1]):
        with pytest.raises(ValueError, match="gradient does not match the cost"):
            fit_ridge(lambda t, g=wrong: (linearRegCostFunction(X, y, t, 1)[0], g(t)), X, 1)

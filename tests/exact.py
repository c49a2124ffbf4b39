"""Awkward features, and their minimisers in exact or 80-digit arithmetic."""

from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import product

import numpy as np

fractions = np.vectorize(Fraction, otypes=[object])
decimals = np.vectorize(Decimal, otypes=[object])

# The lowest and highest value of a feature, and how many of its powers doubles can tell apart.
FEATURES = {
    "year": (1990, 2024, 3),
    "price": (1e5, 9e5, 3),
    "rate": (0, 0.1, 3),
    "nanometres in metres": (4e-7, 7e-7, 2),
    "charge in coulombs": (-5e-19, 5e-19, 2),
    "milliseconds over a year": (1.7e12, 1.73e12, 2),
    "seconds over an hour": (1.7e9, 1.7e9 + 3600, 1),
}


def awkward(seed, features=FEATURES, kinds=2, m=40):
    """Return ones and powers of features in raw units, and a score that depends on them all."""
    rng = np.random.default_rng(seed)
    columns, score = [np.ones(m)], np.zeros(m)
    for name in rng.choice(list(features), kinds):
        low, high, most = features[name]
        place = rng.uniform(-1, 1, m)
        for power in range(1, rng.integers(1, most + 1) + 1):
            columns.append((low + (high - low) * (place + 1) / 2) ** power)
            score += rng.normal() * place**power
    return np.column_stack(columns), score, rng


def solve(A, b):
    """Some solution of A x = b, by elimination in the arithmetic of the entries."""
    rows, pivots = np.column_stack([A, b]), []
    for column in range(A.shape[1]):
        done = len(pivots)
        found = [row for row in range(done, len(rows)) if rows[row, column] != 0]
        if found:
            rows[[done, found[0]]] = rows[[found[0], done]]
            pivot = rows[done] / rows[done, column]
            rows = rows - np.outer(rows[:, column], pivot)
            rows[done] = pivot
            pivots.append(column)
    x = np.zeros(A.shape[1], dtype=object)
    x[pivots] = rows[: len(pivots), -1]
    return x


def ridge(X, y, lambda_):
    """The shortest minimiser, which is the one in the range of the Hessian."""
    X, y = fractions(X), fractions(y)
    hessian = X.T @ X + np.diag([0] + [Fraction(lambda_)] * (X.shape[1] - 1))
    return hessian @ solve(hessian @ hessian, X.T @ y)


def squared_cost(X, y, theta, lambda_=0, l1=0):
    theta = fractions(theta)
    errors, weights = fractions(X) @ theta - fractions(y), theta[1:]
    penalty = Fraction(lambda_) * (weights @ weights) / 2 + Fraction(l1) * sum(abs(weights))
    return float((errors @ errors / 2 + penalty) / len(y))


def lowest_lasso_cost(X, y, lambda_):
    """Try every pattern of signs: with the right one, the minimum is one linear solve."""
    gram, moments = fractions(X).T @ fractions(X), fractions(X).T @ fractions(y)
    costs = []
    for signs in product((-1, 0, 1), repeat=X.shape[1] - 1):
        used, pull = np.array([1, *signs]) != 0, Fraction(lambda_) * np.array([0, *signs], object)
        theta = np.zeros(len(used), dtype=object)
        theta[used] = solve(gram[used][:, used], (moments - pull)[used])
        if all(theta[1:] * signs >= 0):
            costs.append(squared_cost(X, y, theta, l1=lambda_))
    return min(costs)


def log_cost(X, y, theta, lambda_=0):
    with localcontext(prec=80):
        theta = decimals(theta)
        scores = (decimals(X) @ theta).astype(float)
        penalty = lambda_ * float(theta[1:] @ theta[1:]) / 2
    return (np.logaddexp(0, (1 - 2 * y) * scores).sum() + penalty) / len(y)


def lowest_log_cost(X, y, lambda_):
    """Newton's method, with the step halved until it descends."""
    with localcontext(prec=80):
        A, theta = decimals(X), decimals(np.zeros(X.shape[1]))
        penalty = decimals(np.append(0.0, np.full(len(theta) - 1, float(lambda_))))
        cost = log_cost(X, y, theta, lambda_)
        for _ in range(200):
            h = np.array([1 / (1 + (-score).exp()) for score in A @ theta])
            hessian = (A.T * (h * (1 - h))) @ A + np.diag(penalty)
            step = solve(hessian, A.T @ (h - decimals(y)) + penalty * theta)
            while (lower := log_cost(X, y, theta - step, lambda_)) > cost:
                step = step / 2
            if cost - lower <= 1e-13 * cost + 1e-25:
                return lower
            theta, cost = theta - step, lower
    raise AssertionError("the oracle did not converge")

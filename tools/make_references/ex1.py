"""Exercise 1, from closed forms and scikit-learn."""

from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression, SGDRegressor
from sklearn.metrics import mean_squared_error
from sklearn.preprocessing import add_dummy_feature, scale

from mlclass import Array
from mlclass.files.sources import Source


def table(source: Source, name: str) -> tuple[Array, Array]:
    data = np.loadtxt(source.find(name), delimiter=",")
    return data[:, :-1], data[:, -1]


def half_mse(X: Array, y: Array, theta: Any) -> float:
    return float(mean_squared_error(y, X @ theta) / 2)


def after_steps(X: Array, y: Array, alpha: float, steps: int, lambda_: float = 0) -> Array:
    """Descent from zeros multiplies the distance to the minimum by I - alpha H at each step."""
    m, n = X.shape
    hessian = (X.T @ X + lambda_ * np.diag([0] + [1] * (n - 1))) / m
    best = np.linalg.solve(hessian, X.T @ y / m)
    return np.asarray(best - np.linalg.matrix_power(np.eye(n) - alpha * hessian, steps) @ best)


def ex1(source: Source) -> dict[str, Any]:
    x, y = table(source, "ex1data1.txt")
    X = add_dummy_feature(x)
    theta = after_steps(X, y, 0.01, 1500)
    return {
        "sum of the diagonal, and of all entries": [5, 5],
        "cost at [0, 0]": half_mse(X, y, [0, 0]),
        "cost at [-1, 2]": half_mse(X, y, [-1, 2]),
        "theta": theta,
        "profit at 35,000": theta @ [10_000, 35_000],
        "profit at 70,000": theta @ [10_000, 70_000],
    }


def ex1_multi(source: Source) -> dict[str, Any]:
    X, y = table(source, "ex1data2.txt")
    mu, sigma = X.mean(axis=0), X.std(axis=0, ddof=1)
    theta = after_steps(add_dummy_feature((X - mu) / sigma), y, 0.01, 400)
    fit = LinearRegression().fit(X, y)
    return {
        "mu": mu,
        "sigma": sigma,
        "theta, gradient descent": theta,
        "price, gradient descent": theta[0] + ([1650, 3] - mu) / sigma @ theta[1:],
        "theta, normal equation": [fit.intercept_, *fit.coef_],
        "price, normal equation": fit.predict([[1650, 3]])[0],
    }


def ex1_sgd(source: Source) -> dict[str, Any]:
    x, y = table(source, "ex1data1.txt")
    X = add_dummy_feature(scale(x))
    batch = [after_steps(X, y, 0.2, steps) for steps in range(1, 13)]
    sgd = SGDRegressor(
        penalty=None, fit_intercept=False, shuffle=False, learning_rate="constant", eta0=0.02
    )
    rng = np.random.default_rng(0)
    orders = [rng.permutation(len(y)) for _ in range(12)]
    stochastic = [sgd.partial_fit(X[order], y[order]).coef_.copy() for order in orders]
    found: dict[str, Any] = {}
    for name, path in {"batch": batch, "stochastic": stochastic}.items():
        found |= {f"theta, {name}": path[-1], f"{name}, cost": [half_mse(X, y, t) for t in path]}
    return found

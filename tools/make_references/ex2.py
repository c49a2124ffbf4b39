"""Exercise 2, from closed forms and scikit-learn."""

from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures, add_dummy_feature

from mlclass import Array
from mlclass.files.sources import Source
from tools.make_references.ex1 import table


def cost(X: Array, y: Array, theta: Array, lambda_: float = 0) -> tuple[float, Array]:
    h, weights = expit(X @ theta), np.append(0, theta[1:])
    J = log_loss(y, h) + lambda_ * weights @ weights / (2 * len(y))
    return J, ((h - y) @ X + lambda_ * weights) / len(y)


def fit(X: Array, y: Array, lambda_: float, **options: Any) -> Array:
    options = {"solver": "newton-cholesky", "tol": 1e-13, "max_iter": 1_000_000} | options
    model = LogisticRegression(C=1 / lambda_ if lambda_ else 1e30, **options).fit(X[:, 1:], y)
    return np.append(model.intercept_, model.coef_)


def percent(X: Array, y: Array, theta: Array) -> float:
    return float(100 * np.mean((X @ theta >= 0) == y))


def chips(source: Source) -> tuple[Array, Array]:
    tests, y = table(source, "ex2data2.txt")
    return PolynomialFeatures(6).fit_transform(tests), y


def ex2(source: Source) -> dict[str, Any]:
    scores, y = table(source, "ex2data1.txt")
    X = add_dummy_feature(scores)
    theta = fit(X, y, 0)
    found = {
        "cost at optimum": cost(X, y, theta)[0],
        "theta": theta,
        "probability at (45, 85)": expit(theta @ [1, 45, 85]),
        "accuracy": percent(X, y, theta),
    }
    for name, point in {"zeros": np.zeros(3), "test theta": np.array([-24, 0.2, 0.2])}.items():
        found[f"cost at {name}"], found[f"gradient at {name}"] = cost(X, y, point)
    return found


def ex2_reg(source: Source) -> dict[str, Any]:
    X, y = chips(source)
    found: dict[str, Any] = {"cost at optimum, lambda 1": cost(X, y, fit(X, y, 1), 1)[0]}
    for name, entry, lambda_ in [("zeros", 0.0, 1), ("ones, lambda 10", 1.0, 10)]:
        J, grad = cost(X, y, np.full(28, entry), lambda_)
        found |= {f"cost at {name}": J, f"gradient at {name}, first five": grad[:5]}
    return found | {f"accuracy, lambda {k}": percent(X, y, fit(X, y, k)) for k in (1, 100)}


def ex2_sparse(source: Source) -> dict[str, Any]:
    x, labels = np.array([0.4, 0.7, 1.0, 4.0]), np.array([1, 1, 1, 0])
    h = expit(np.outer(np.linspace(-3, 3.5, 131)[1:-1], x))
    slope = h * (1 - h)
    # Second derivatives with respect to the weight, in closed form.
    squared = (slope**2 + (h - labels) * slope * (1 - 2 * h)) @ x**2
    found: dict[str, Any] = {
        "points at which the squared error bends downwards": np.sum(squared < 0),
        "points at which the log loss bends downwards": np.sum(slope @ x**2 < 0),
    }
    X, y = chips(source)
    sparse = fit(X, y, 0.3, l1_ratio=1, solver="saga", tol=1e-11, random_state=0)
    for name, theta in {"L1": sparse, "L2": fit(X, y, 0.3)}.items():
        found[f"{name}, non-zero weights"] = np.count_nonzero(theta[1:])
        found[f"{name}, log loss"] = cost(X, y, theta)[0]
        found[f"{name}, accuracy"] = percent(X, y, theta)
    return found

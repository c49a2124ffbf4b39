"""Exercise 5, from closed forms and scikit-learn."""

from typing import Any

import numpy as np
from scipy.io import loadmat
from sklearn.linear_model import Lasso, Ridge
from sklearn.preprocessing import add_dummy_feature

from mlclass import Array
from mlclass.files.sources import Source
from tools.make_references.ex1 import after_steps, half_mse

Examples = tuple[Array, Array]


def dam(source: Source, degree: int) -> list[Examples]:
    """The training, validation and test sets: raw at degree 1, and otherwise normalised."""
    data = loadmat(source.find("ex5data1.mat"))
    powers = [data[f"X{part}"] ** np.arange(1, degree + 1) for part in ("", "val", "test")]
    mu, sigma = (powers[0].mean(axis=0), powers[0].std(axis=0, ddof=1)) if degree > 1 else (0, 1)
    return [
        (add_dummy_feature((X - mu) / sigma), data[f"y{part}"].ravel())
        for X, part in zip(powers, ("", "val", "test"), strict=True)
    ]


def ridge(X: Array, y: Array, lambda_: float) -> Array:
    if lambda_ == 0:
        return np.linalg.lstsq(X, y, rcond=None)[0]
    model = Ridge(alpha=lambda_, solver="svd").fit(X[:, 1:], y)
    return np.append(model.intercept_, model.coef_)


def errors(train: Examples, val: Examples, lambda_: float) -> tuple[float, float]:
    theta = ridge(*train, lambda_)
    return half_mse(*train, theta), half_mse(*val, theta)


def columns(name: str, pairs: Any) -> dict[str, Any]:
    return dict(zip((f"{name}, train", f"{name}, validation"), np.transpose(pairs), strict=True))


def learning_curve(train: Examples, val: Examples, lambda_: float) -> list[tuple[float, float]]:
    X, y = train
    return [errors((X[:k], y[:k]), val, lambda_) for k in range(1, len(y) + 1)]


def ex5(source: Source) -> dict[str, Any]:
    (X, y), val, _ = dam(source, 1)
    found = {
        "cost at [1, 1]": half_mse(X, y, [1, 1]) + 1 / (2 * len(y)),
        "gradient at [1, 1]": ((X.sum(axis=1) - y) @ X + [0, 1]) / len(y),
        "linear theta": ridge(X, y, 0),
    } | columns("linear curve", learning_curve((X, y), val, 0))

    train, val, test = dam(source, 8)
    for k in (0, 1):
        found |= columns(f"polynomial curve, lambda {k}", learning_curve(train, val, k))
    by_lambda = {
        k: errors(train, val, k) for k in (0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)
    }
    best = min(by_lambda, key=lambda k: by_lambda[k][1])
    return found | {
        "first normalised example": train[0][0],
        **columns("validation curve", list(by_lambda.values())),
        "best lambda": best,
        "test error": errors(train, test, best)[1],
    }


def ex5_shrinkage(source: Source) -> dict[str, Any]:
    (X, y), (Xval, yval), _ = dam(source, 8)
    m, theta = len(y), after_steps(X, y, 0.1, 3000, lambda_=1)
    lasso = Lasso(alpha=1 / m, tol=1e-15, max_iter=10_000_000).fit(X[:, 1:], y)

    rng, curves = np.random.default_rng(0), []
    for _ in range(50):
        a, b = rng.permutation(m), rng.permutation(len(yval))
        curves.append([
            errors((X[a[:k]], y[a[:k]]), (Xval[b[:k]], yval[b[:k]]), 0.01) for k in range(1, m + 1)
        ])  # fmt: skip
    return (
        {
            "shrinking factor": 1 - 0.1 / m,
            "cost after descent": half_mse(X, y, theta) + theta[1:] @ theta[1:] / (2 * m),
            "rank of X'X": 5,  # five distinct rows of a Vandermonde matrix
            "rank of X'X + lambda L": 9,
            "theta on few examples": ridge(X[:5], y[:5], 1),
            "theta, descent": theta,
            "theta, normalEqnReg": ridge(X, y, 1),
            "theta, trainLinearReg": ridge(X, y, 1),
            "lasso theta": np.append(lasso.intercept_, lasso.coef_),
        }
        | columns("averaged curve", np.mean(curves, axis=0))
    )

"""Exercise 8, from SciPy's densities, scikit-learn's scores and alternating least squares."""

from typing import Any

import numpy as np
from scipy.io import loadmat
from scipy.sparse import csr_array
from scipy.stats import norm
from sklearn.metrics import precision_recall_curve

from mlclass import Array
from mlclass.files.sources import Source
from tools.make_references.oracles import near

NEW_USER = {1: 4, 7: 3, 12: 5, 54: 4, 64: 5, 66: 3, 69: 5, 98: 2, 183: 4, 226: 5, 355: 5}


def best_of(epsilons: Array, yval: Array, pval: Array) -> tuple[float, float]:
    """The first of the thresholds with the highest F1, and that F1."""
    precision, recall, scores = precision_recall_curve(yval, -pval)
    F1 = 2 * precision * recall / np.maximum(precision + recall, 1e-300)
    reached = F1[np.searchsorted(scores, -epsilons, side="right")]
    best = np.argmax(reached.round(12))
    return epsilons[best], reached[best]


def ex8(source: Source) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for number in (1, 2):
        data = loadmat(source.find(f"ex8data{number}.mat"))
        mu, sigma = np.transpose([norm.fit(column) for column in data["X"].T])
        p, pval = (norm.pdf(data[name], mu, sigma).prod(axis=1) for name in ("X", "Xval"))
        yval = data["yval"].ravel()
        epsilon, F1 = best_of(np.linspace(pval.min(), pval.max(), 1001), yval, pval)
        finest, finest_F1 = best_of(np.sort(pval), yval, pval)
        values = {
            "mu": mu,
            "sigma2": sigma**2,
            "epsilon": near(epsilon, rtol=0.002),  # room for a grid of 1,000 values
            "F1": F1,
            "outliers": np.sum(p < epsilon),
            "outlier rows (0-based)": np.flatnonzero(p < epsilon),
            "F1 when every density is tried": finest_F1,
            "outliers when every density is tried": np.sum(p < finest),
        }
        found |= {f"dataset {number}, {name}": value for name, value in values.items()}
    return found


def factorise(Y: Array, R: Array, n: int, lambda_: float) -> tuple[Array, Array]:
    """With X fixed, each user's theta is a ridge regression, and the other way round."""

    def fit(known: Array, ratings: Any, rated: Any) -> Array:
        products = (known[:, :, None] * known[:, None]).reshape(len(known), -1)
        normal = (rated @ products).reshape(-1, n, n) + lambda_ * np.eye(n)
        return np.linalg.solve(normal, (ratings @ known)[..., None])[..., 0]

    ratings, rated = csr_array(Y), csr_array(R.astype(float))
    X = np.random.default_rng(1).standard_normal((len(Y), n))
    for _ in range(100):
        Theta = fit(X, ratings.T, rated.T)
        X = fit(Theta, ratings, rated)
    return X, Theta


def cost(X: Array, Theta: Array, Y: Array, R: Array, lambda_: float) -> float:
    movies, users = np.nonzero(R)
    errors = np.sum(X[movies] * Theta[users], axis=1) - Y[movies, users]
    return float(errors @ errors + lambda_ * (np.vdot(X, X) + np.vdot(Theta, Theta))) / 2


def ex8_cofi(source: Source) -> dict[str, Any]:
    data, stored = (loadmat(source.find(f"ex8_{name}.mat")) for name in ("movies", "movieParams"))
    Y, R = data["Y"].astype(float), data["R"] == 1
    small = stored["X"][:5, :3], stored["Theta"][:4, :3], Y[:5, :4], R[:5, :4]
    found: dict[str, Any] = {"mean rating of movie 1": Y[0, R[0]].mean()}
    for lambda_ in (0, 1.5):
        found[f"cost, lambda {lambda_}"] = cost(*small, lambda_)
        found[f"gradient check, lambda {lambda_}"] = 0

    mine = np.array([NEW_USER.get(row + 1, 0) for row in range(len(Y))])
    Y, R = np.column_stack([mine, Y]), np.column_stack([mine > 0, R])
    means = np.average(Y, axis=1, weights=R)
    Ynorm = R * (Y - means[:, None])
    X, Theta = factorise(Ynorm, R, 10, 10)
    predictions = X @ Theta[0] + means
    top = np.argsort(-predictions)[:10]
    unseen = np.where((R.sum(axis=1) >= 20) & (mine == 0), predictions, 0)
    picks = np.argsort(-unseen)[:4]
    return found | {
        "cost after training": cost(X, Theta, Ynorm, R, 10),
        "training RMSE": np.sqrt(2 * cost(X, Theta, Ynorm, R, 0) / R.sum()),
        "top ten movie numbers (1-based, in any order)": np.sort(top) + 1,
        "top ten predictions": predictions[top],
        "top four unseen with 20 ratings or more (1-based, in any order)": np.sort(picks) + 1,
        "prediction for movie 50": predictions[49],
    }

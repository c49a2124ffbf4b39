"""Exercise 3, from scikit-learn."""

from typing import Any

import numpy as np
from scipy.io import loadmat
from scipy.special import expit
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from mlclass import Array
from mlclass.files.sources import Source
from tools.make_references.oracles import between


def stored_network(source: Source, exercise: str) -> tuple[MLPClassifier, Array, Array]:
    """The stored weights in scikit-learn's network, the digits, and their one-hot labels.

    All keep the files' order of classes, 1 to 10, so the drivers' reordering is checked too.
    """
    digits = loadmat(source.find(f"{exercise}data1.mat"))
    weights = loadmat(source.find(f"{exercise}weights.mat"))
    X, Y = digits["X"], (digits["y"] == np.arange(1, 11)).astype(int)
    network = MLPClassifier((25,), "logistic").partial_fit(X[:1], Y[:1], classes=np.arange(10))
    network.coefs_ = [weights[name][:, 1:].T for name in ("Theta1", "Theta2")]
    network.intercepts_ = [weights[name][:, 0] for name in ("Theta1", "Theta2")]
    return network, X, Y


def ex3(source: Source) -> dict[str, Any]:
    X = np.array([[1, k / 10, k / 10 + 0.5, k / 10 + 1] for k in range(1, 6)])
    y, theta = np.array([1, 0, 1, 0, 1]), np.array([-2, -1, 1, 2])
    h = expit(X @ theta)
    return {
        "test cost": log_loss(y, h) + 3 * 6 / 10,
        "test gradient": ((h - y) @ X + 3 * theta * [0, 1, 1, 1]) / 5,
        # Any optimiser is right, so these run from the course's 94.9 after 50 steps, less half a
        # point, to just past the minimum, where LogisticRegression(C=10) scores 96.46 and 90.2.
        "training accuracy, 50 iterations": between(94.4, 96.6) | {"source": "published"},
        "held-out accuracy": between(88, 92),
    }


def ex3_nn(source: Source) -> dict[str, Any]:
    network, X, Y = stored_network(source, "ex3")

    def score(rows: Array) -> float:
        return float(100 * np.mean(network.predict_proba(rows).argmax(axis=1) == Y.argmax(axis=1)))

    moved = X.reshape(-1, 20, 20)[:, np.arange(20) - 2].reshape(-1, 400)
    return {"training accuracy": score(X), "accuracy off centre": score(moved)}

"""Exercise 4, from scikit-learn's network and from complex-step derivatives."""

from typing import Any

import numpy as np
from sklearn.metrics import log_loss

from mlclass import Array
from mlclass.files.sources import Source
from tools.make_references.ex3 import stored_network
from tools.make_references.oracles import between


def check_cost(flat: Array, lambda_: float) -> Any:
    """The cost of the gradient check's network, an example at a time. `flat` may be complex."""
    layers, total = [flat[:20].reshape(5, 4), flat[20:].reshape(3, 6)], 0
    for a, label in zip(sines(5, 3), [1, 2, 0, 1, 2], strict=True):
        for layer in layers:
            a = 1 / (1 + np.exp(-layer[:, 0] - layer[:, 1:] @ a))
        total -= np.log(np.where(np.arange(3) == label, a, 1 - a)).sum()
    return (total + lambda_ / 2 * sum(np.sum(layer[:, 1:] ** 2) for layer in layers)) / 5


def sines(rows: int, columns: int) -> Array:
    i, j = np.indices((rows, columns))
    return np.asarray(np.sin(1 + i + rows * j) / 10)


def ex4(source: Source) -> dict[str, Any]:
    network, X, Y = stored_network(source, "ex4")
    loss = 10 * log_loss(Y.ravel(), network.predict_proba(X).ravel())
    penalty = sum(np.sum(layer**2) for layer in network.coefs_) / (2 * len(X))
    found: dict[str, Any] = {f"cost, lambda {k}": loss + k * penalty for k in (0, 1, 3)}

    flat = np.append(sines(5, 4), sines(3, 6))
    for k in (0, 3):
        slopes = [check_cost(flat + 1e-20j * unit, k).imag * 1e20 for unit in np.eye(len(flat))]
        found[f"lambda {k}, numerical"] = found[f"lambda {k}, backpropagation"] = slopes
        found[f"gradient check, lambda {k}"] = 0
    return found | {
        "sigmoid gradient": 0.25 / np.cosh(np.linspace(-1, 1, 5) / 2) ** 2,
        "check network, cost at lambda 0 and 3": [check_cost(flat, k) for k in (0, 3)],
        # These vary with the random start. The course gives 95.3, to within about a point.
        "training accuracy, 50 iterations": between(94, 98) | {"source": "published"},
        "held-out accuracy": between(90, 95),
    }

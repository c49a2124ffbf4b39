"""SVM problems drawn from a seed, so that the solver cannot be tuned to the ones that are timed."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.svm import SVC

from ex_svm import gaussianKernel, linearKernel
from mlclass import Array

KERNELS = 12 * ["Gaussian"] + 6 * ["linear"] + 3 * ["polynomial"] + 3 * ["tanh"]
NEW_ROWS = 2000  # to predict
Kernel = tuple[Callable[[Array, Array], float], dict[str, Any]]  # ours, and scikit-learn's settings

# What keeps a run short. None of these looks at a time.
MOST_SIZE = 2e10  # rows² x features
MOST_PENALTY = 1e5  # rows x C
MOST_WORK = 6e9  # rows x support vectors x (features + 25)


@dataclass
class Problem:
    """A training set, further rows to predict, and the settings as ours and the peers take them."""

    kernel: str
    X: Array
    y: Array
    new: Array
    C: float
    function: Callable[[Array, Array], float]
    settings: dict[str, Any]

    def __str__(self) -> str:
        return f"{self.kernel}, {len(self.X):,} x {self.X.shape[1]:,}, C {self.C:.2g}"


def draw(seed: int) -> Iterator[Problem]:
    """Yield a problem for each of KERNELS. Together they cover every setting's range evenly."""
    rng = np.random.default_rng(seed)
    count = len(KERNELS)
    slices = np.column_stack([rng.permutation(count) for _ in range(7)])
    shares = (slices + rng.random(slices.shape)) / count  # a Latin hypercube
    for kernel, (rows, features, penalty, shape, *look) in zip(KERNELS, shares, strict=True):
        m = round(_between(500, 50_000, rows))
        n = round(_between(2, min(2000, MOST_SIZE / m**2), features))
        C = _between(0.1, min(100, MOST_PENALTY / m), penalty)
        X, y = _examples(rng, m + NEW_ROWS, n, *look)
        function, settings = _kernel(kernel, shape)
        if (most := MOST_WORK / (n + 25)) < m * m:  # a pilot shows the share of support vectors
            pilot = SVC(C=C, **settings).fit(X[:1500], y[:1500])
            m = min(m, round(math.sqrt(most * 1500 / len(pilot.support_))))
        yield Problem(kernel, X[:m], y[:m], X[-NEW_ROWS:], C, function, settings)


def _between(low: float, high: float, share: float) -> float:
    return float(low * (high / low) ** share)


def _examples(
    rng: np.random.Generator, m: int, n: int, noise: float, gap: float, decay: float
) -> tuple[Array, Array]:
    """Return normal features, of total variance 1, on the two sides of a wavy boundary.

    Noise blurs the boundary and flips some labels. In half of the problems a gap parts the sides,
    which leaves few support vectors. In two thirds the features' scales fall off, as they do along
    the principal axes of correlated data.
    """
    X = rng.normal(size=(m, n))
    side = X[:, 0] + 0.7 * np.sin(2 * X[:, 1])
    apart = max(0, 2 * gap - 1) * np.sign(side)
    X[:, 0] += apart
    blur = _between(0.03, 1, noise)
    y = (side + apart + blur * rng.normal(size=m) > 0) ^ (rng.random(m) < blur**2 / 10)
    X *= np.arange(1, n + 1) ** -max(0, 1.5 * decay - 0.5)
    return X / math.sqrt(X.var(axis=0).sum()), y.astype(int)


def _kernel(name: str, shape: float) -> Kernel:
    """Return the kernel as a student would write it, and as scikit-learn's settings."""
    if name == "Gaussian":
        return gaussian(_between(0.17, 1.5, shape))
    if name == "polynomial":
        degree = 2 + int(3 * shape)
        settings = {"kernel": "poly", "gamma": 0.5, "coef0": 1, "degree": degree}
        return lambda a, b: (a @ b / 2 + 1) ** degree, settings
    if name == "tanh":
        gamma = _between(0.05, 1, shape)
        settings = {"kernel": "sigmoid", "gamma": gamma, "coef0": -0.5}
        return lambda a, b: np.tanh(gamma * (a @ b) - 0.5), settings
    return linear()


def gaussian(sigma: float) -> Kernel:
    return lambda a, b: gaussianKernel(a, b, sigma), {"kernel": "rbf", "gamma": 0.5 / sigma**2}


def linear() -> Kernel:
    return linearKernel, {"kernel": "linear"}

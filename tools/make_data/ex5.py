"""Exercise 5: water that flows out of a dam, against the change in its level."""

import numpy as np

from mlclass import Array
from tools.make_data.calibration import between, nudge
from tools.make_data.fits import normalized, ridge, squared_cost, with_ones


def dam(seeds: tuple[int, int, int] = (1027, 38, 972)) -> dict[str, Array]:
    """Return 12 training, 21 validation and 21 test examples of one curve."""
    x, y = _readings(nudge(_draw(seeds[0], 12), _line_figures, _PUBLISHED_LINE))

    def polynomial(level: Array) -> Array:
        powers = np.arange(1, 9)
        return with_ones(normalized(level[:, None] ** powers, like=x[:, None] ** powers))

    def held_out(seed: int, published: dict[int, float]) -> tuple[Array, Array]:
        """Return examples on which the fit at each lambda has its published error."""
        thetas = [ridge(polynomial(x), y, lambda_) for lambda_ in published]

        def errors(draws: Array) -> list[float]:
            level, outflow = _readings(draws)
            return [squared_cost(polynomial(level), outflow, theta) for theta in thetas]

        return _readings(nudge(_draw(seed, 21), errors, list(published.values())))

    xval, yval = held_out(seeds[1], {1: 4.260625, 3: 3.822907})
    xtest, ytest = held_out(seeds[2], {3: 3.859888})
    return {"X": x, "y": y, "Xval": xval, "yval": yval, "Xtest": xtest, "ytest": ytest}


def _draw(seed: int, count: int) -> Array:
    """Draw a level from each of `count` equal parts of the range, in any order, and its noise."""
    from scipy.special import ndtri

    random = np.random.RandomState(seed)
    shares = (random.permutation(count) + random.uniform(0.1, 0.9, count)) / count
    return np.array([ndtri(shares), random.standard_normal(count)])


def _readings(draws: Array) -> tuple[Array, Array]:
    level = between(-54, 46, draws[0])
    curve = 2 + 46 * ((level + 54) / 100) ** 4
    return level, curve * np.exp(draws[1] * 0.5 / np.sqrt(curve))  # noisy, yet never negative


# The cost and the gradient at [1, 1] with lambda 1, then the best straight line.
_PUBLISHED_LINE = [303.993192, -15.303016, 598.250744, 13.087904, 0.367779]


def _line_figures(draws: Array) -> list[float]:
    level, y = _readings(draws)
    X, theta, m = with_ones(level), np.ones(2), len(y)
    gradient = (X.T @ (X @ theta - y) + [0, 1]) / m
    return [squared_cost(X, y, theta) + 1 / (2 * m), *gradient, *ridge(X, y)]

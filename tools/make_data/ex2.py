"""Exercise 2: admissions by two exam scores, and chips by two tests."""

import numpy as np

from mlclass import Array
from tools.make_data.calibration import between, nudge
from tools.make_data.fits import logistic_cost, logistic_gradient, logistic_optimum, with_ones


def admissions(seed: int = 2) -> Array:
    """Return 100 rows of two scores and a verdict. One poor score is hard to make up for."""
    random = np.random.RandomState(seed)
    draws = random.standard_normal((100, 2))
    merit = np.prod(between(30, 100, draws) - 27, axis=1) * np.exp(random.normal(0, 0.08, 100))
    y = _highest(60, merit)

    # The published theta, with the digits of its last entry that the probability 0.776289 implies.
    best = np.array([-25.161272, 0.206233, 0.0])
    best[2] = (np.log(0.776289 / (1 - 0.776289)) - best[0] - 45 * best[1]) / 85
    trial = np.array([-24, 0.2, 0.2])

    def figures(draws: Array) -> list[float]:
        X = with_ones(between(30, 100, draws))
        return [
            *logistic_gradient(X, y, np.zeros(3))[1:],  # the count of ones fixes the first entry
            logistic_cost(X, y, trial),
            *logistic_gradient(X, y, trial),
            logistic_cost(X, y, best),
            *logistic_gradient(X, y, best),
        ]

    published = [-12.009217, -11.262842, 0.218330, 0.042903, 2.566234, 2.646797, 0.203498, 0, 0, 0]
    return np.column_stack([between(30, 100, nudge(draws, figures, published)), y])


def chips(seed: int = 53) -> Array:
    """Return 118 rows of two test results and a verdict: accepted inside, rejected in a ring."""
    random = np.random.RandomState(seed)
    # A sunflower spiral covers a disc without clumps or holes; the jitter hides the pattern.
    turn = random.permutation(118)
    radius, angle = np.sqrt((turn + 8) / 126), turn * np.pi * (3 - np.sqrt(5))
    disc = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    disc += random.normal(0, 0.05, disc.shape)
    y = _highest(58, random.normal(0, 0.11, 118) - np.hypot(*disc.T))
    draws = disc @ [[0.93, -0.12], [-0.12, 0.96]] + [0.08, 0.18]

    def figures(tests: Array) -> list[float]:
        a, b = (np.vander(test, 7, increasing=True) for test in tests.T)
        X = np.column_stack([a[:, i - j] * b[:, j] for i in range(7) for j in range(i + 1)])
        return [
            *logistic_gradient(X, y, np.zeros(28), 1)[1:5],
            logistic_cost(X, y, np.ones(28), 10),
            *logistic_gradient(X, y, np.ones(28), 10)[:5],
            logistic_cost(X, y, logistic_optimum(X, y, 1), 1),
        ]

    at_zeros = [0.018788, 0.000078, 0.050345, 0.011501]
    at_ones = [3.164509, 0.346045, 0.161352, 0.194796, 0.226863, 0.092186]
    return np.column_stack([nudge(draws, figures, [*at_zeros, *at_ones, 0.529003]), y])


def _highest(count: int, merit: Array) -> Array:
    """Return 1 for the `count` examples of highest merit and 0 for the rest."""
    return np.asarray(merit >= np.sort(merit)[-count], dtype=float)

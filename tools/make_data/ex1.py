"""Exercise 1: the profits of food trucks and the prices of houses."""

import numpy as np

from mlclass import Array
from tools.make_data.calibration import between, nudge
from tools.make_data.fits import descent, normalized, ridge, squared_cost, with_ones


def profits(seed: int = 1) -> Array:
    """Return 97 rows of population and profit: many small towns and a few cities."""

    def table(draws: Array) -> Array:
        population = 5 - 3.4 * np.log(between(1, 0.004, draws[:, 0]))
        noise = 2.7 * draws[:, 1] + 0.5 * (draws[:, 1] ** 2 - 1)  # windfalls outdo losses
        return np.column_stack([population, 1.2 * population - 3.9 + noise])

    def figures(draws: Array) -> list[float]:
        population, y = table(draws).T
        X = with_ones(population)
        costs = [squared_cost(X, y, np.array(theta)) for theta in ([0, 0], [-1, 2])]
        predictions = with_ones(np.array([3.5, 7])) @ descent(X, y, alpha=0.01, steps=1500)
        return [*costs, *predictions]  # the two predictions fix theta

    draws = np.random.RandomState(seed).standard_normal((97, 2))
    return table(nudge(draws, figures, [32.072734, 54.242455, 0.4519767868, 4.5342450129]))


def houses(seed: int = 8) -> Array:
    """Return 47 rows of square feet, bedrooms and price, all whole numbers."""
    size, layout, luck = np.random.RandomState(seed).standard_normal((3, 47))
    area = np.round(1870 * np.exp(0.36 * size))
    bedrooms = np.clip(np.round(3.2 + 0.42 * size + 0.56 * layout), 1, 5)
    features, house = np.column_stack([area, bedrooms]), np.array([[1650, 3]])

    def prices_of_house(y: Array) -> list[float]:
        theta = descent(with_ones(normalized(features, features)), y, alpha=0.01, steps=400)
        by_descent = with_ones(normalized(house, features)) @ theta
        return [*by_descent, *with_ones(house) @ ridge(with_ones(features), y)]

    def asking(luck: Array) -> Array:
        return np.asarray((90_000 + 139 * area - 8_700 * bedrooms) * np.exp(0.18 * luck))

    published = [289314.62, 293081.46]
    price = asking(nudge(luck, lambda luck: prices_of_house(asking(luck)), published)).round(-2)

    # Prices are in round hundreds, but for the last three, which make up for that rounding.
    def ending_in(last: Array) -> Array:
        return np.append(price[:-3], 1e5 * last)

    last = nudge(price[-3:] / 1e5, lambda last: prices_of_house(ending_in(last)), published)
    return np.column_stack([features, ending_in(last).round()])

"""Minimise a student's regularised linear cost, however badly the features are scaled."""

import numpy as np

from mlclass.numerics.arrays import Array
from mlclass.numerics.guards import check_setting
from mlclass.numerics.optimize import Objective, evaluate, fminunc
from mlclass.numerics.scales import even_units


def fit_ridge(cost: Objective, X: Array, lambda_: float) -> Array:
    """Return the shortest theta that minimises `cost`, which gives J and grad for X and lambda_.

    On raw features the cost is a valley so narrow that a search stops far from its lowest point,
    and cannot tell. So the search, from zeros, runs in coordinates in which it is a round bowl.
    """
    check_setting("lambda_", lambda_)
    directions = even_units(X, lambda_)
    if directions.size == 0:
        return np.zeros(X.shape[1])

    def in_bowl(u: Array) -> tuple[float, Array]:
        J, grad = evaluate(cost, directions @ u, with_gradient=True)
        return J, grad @ directions

    start = np.zeros(directions.shape[1])
    options = {"GradObj": "on", "TolFun": 1e-11 * np.abs(in_bowl(start)[1]).max()}
    u, _, info = fminunc(in_bowl, start, options)
    if info <= 0:
        raise ValueError("training found no minimum: the gradient does not match the cost")
    return directions @ u

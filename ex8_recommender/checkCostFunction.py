import numpy as np

from ex8_recommender.cofiCostFunc import cofiCostFunc
from ex8_recommender.computeNumericalGradient import computeNumericalGradient
from mlclass import Array, as_vectors


def checkCostFunction(lambda_: float = 0, seed: int = 0) -> tuple[Array, Array, float]:
    """Test cofiCostFunc's gradient on a small random problem, and return numgrad, grad, diff.

    numgrad is measured from the cost alone. diff = |numgrad - grad| / |numgrad + grad| is below
    1e-9 if the gradient is that of the cost.
    """
    num_movies, num_users, num_features = 4, 5, 3
    rng = np.random.default_rng(seed)
    R = rng.random((num_movies, num_users)) < 0.5
    Y = R * (rng.random((num_movies, num_features)) @ rng.random((num_features, num_users)))
    params = rng.standard_normal((num_movies + num_users) * num_features)

    def cost(params: Array) -> tuple[float, Array]:
        return cofiCostFunc(params, Y, R, num_users, num_movies, num_features, lambda_)

    numgrad = computeNumericalGradient(cost, params)
    numgrad, grad = as_vectors(numgrad, cost(params)[1], ("params", "cofiCostFunc's gradient"))
    return numgrad, grad, float(np.linalg.norm(numgrad - grad) / np.linalg.norm(numgrad + grad))

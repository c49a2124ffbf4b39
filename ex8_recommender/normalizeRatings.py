import numpy as np

from mlclass import Array, as_ratings


def normalizeRatings(Y: Array, R: Array) -> tuple[Array, Array]:
    """Take each movie's mean from its ratings, and return Ynorm, Ymean.

    Y, R and Ynorm are (num_movies, num_users), and Ymean is (num_movies,). Where there is no
    rating Ynorm is 0, and a movie that nobody has rated has mean 0.
    """
    Y, R = as_ratings(Y, R)
    Ymean = np.sum(Y * R, axis=1) / np.maximum(np.sum(R, axis=1), 1)
    return np.where(R, Y - Ymean[:, None], 0), Ymean

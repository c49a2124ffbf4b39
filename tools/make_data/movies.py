"""Exercise 8: made-up users' ratings of made-up films, and parameters fitted to them."""

import numpy as np

from mlclass import Array
from tools.make_data.calibration import nudge
from tools.make_data.titles import GENRES, titles
from tools.make_data.writing import Contents, Variables, numbered

MOVIES, USERS, RATINGS, FEATURES = 1682, 943, 100_000, 10
FEWEST_PER_USER = 20

# Movie 1's published mean, 3.878319, is this many stars from this many users.
FIRST_STARS, FIRST_RATERS = 1753, 452

# The movies, by number, to which the driver's new user gives 5, 4, 3, 3 and 2 stars.
NEW_USER = {
    "Sci-Fi": [12, 64, 69, 226, 355],
    "Adventure": [1, 54, 183],
    "Comedy": [7],
    "Romance": [66],
    "Horror": [98],
}


def movie_files(seed: int = 110) -> dict[str, Contents]:
    """Return what ex8_movies.mat, ex8_movieParams.mat and movie_ids.txt hold."""
    random = np.random.RandomState(seed)
    mix, popularity, quality = _movies(random)
    R = _who_rates_what(popularity, random)
    Y = R * _stars(mix, quality, R, random)
    return {
        "ex8_movies.mat": {"Y": Y.astype(np.uint8), "R": R},
        "ex8_movieParams.mat": _parameters(Y, R, random),
        "movie_ids.txt": numbered(titles(mix.argmax(axis=1), random), " "),
    }


def _movies(random: np.random.RandomState) -> tuple[Array, Array, Array]:
    """Return each movie's shares of the genres, the log of its popularity, and its quality."""
    main = np.eye(len(GENRES))[random.randint(len(GENRES), size=MOVIES)]
    mix = 0.65 * main + 0.35 * random.dirichlet(np.full(len(GENRES), 0.3), MOVIES)
    popularity = 1.5 * (2.5 - random.gamma(4, 0.6, MOVIES))  # a long tail of obscure movies
    popularity = popularity[np.argsort(random.normal(0, 1.5, MOVIES) - popularity)]  # hits early
    quality = random.normal(3.2 + 0.08 * popularity, np.where(popularity > -2, 0.3, 1))

    # Eleven ratings show a taste only if the movies are well known, typical and middling.
    for genre, numbers in NEW_USER.items():
        rows = np.array(numbers) - 1
        mix[rows] = np.equal(GENRES, genre)
        popularity[rows], quality[rows] = 2.8, 3.2
    return mix, popularity, quality


def _who_rates_what(popularity: Array, random: np.random.RandomState) -> Array:
    """Return R. Popular movies and keen users have the most ratings, but none goes without."""
    urge = popularity[:, None] + random.normal(0, 0.9, USERS) + random.gumbel(size=(MOVIES, USERS))
    urge[np.arange(1, MOVIES), random.randint(USERS, size=MOVIES - 1)] = np.inf
    urge[0] = np.where(urge[0] >= np.sort(urge[0])[-FIRST_RATERS], np.inf, -np.inf)
    urge[urge >= np.sort(urge, axis=0)[-FEWEST_PER_USER]] = np.inf
    return np.asarray(urge >= np.sort(urge, axis=None)[-RATINGS])


def _stars(mix: Array, quality: Array, R: Array, random: np.random.RandomState) -> Array:
    """Return what every user would give every movie."""
    tastes, generosity = random.standard_normal((len(GENRES), USERS)), random.normal(0, 0.3, USERS)
    liking = quality[:, None] + generosity + 0.9 * mix @ tastes + random.normal(0, 0.6, R.shape)

    # Movie 1 is made just so much better that its raters pass the right number of half stars.
    to_next_star = np.sort([1.5, 2.5, 3.5, 4.5] - liking[0, R[0], None], axis=None)
    passed = FIRST_STARS - FIRST_RATERS
    liking[0] += to_next_star[passed - 1 : passed + 1].mean()
    return np.asarray(liking.round().clip(1, 5))


def _parameters(Y: Array, R: Array, random: np.random.RandomState) -> Variables:
    """Fit X and Theta to Y, then nudge the corner of each that the driver's two costs use."""
    Theta = random.standard_normal((USERS, FEATURES))
    for _ in range(8):
        X = _best_factors(Theta, Y, R)
        Theta = _best_factors(X, Y.T, R.T)
    X, Theta = X.round(4), Theta.round(4)

    def costs(corners: Array) -> list[float]:
        errors = (corners[:5] @ corners[5:].T - Y[:5, :4]) * R[:5, :4]
        return [(np.sum(errors**2) + lambda_ * np.sum(corners**2)) / 2 for lambda_ in (0, 1.5)]

    corners = nudge(np.vstack([X[:5, :3], Theta[:4, :3]]), costs, [22.224604, 31.344056])
    X[:5, :3], Theta[:4, :3] = corners[:5], corners[5:]
    sizes = {"num_users": USERS, "num_movies": MOVIES, "num_features": FEATURES}
    return {"X": X, "Theta": Theta} | {name: np.array([size]) for name, size in sizes.items()}


def _best_factors(others: Array, Y: Array, R: Array, lambda_: float = 10) -> Array:
    """Return the ridge fit of each row's ratings, with the other side's factors fixed."""
    products = np.einsum("ij,ik->ijk", others, others).reshape(len(others), -1)
    normal = (R @ products).reshape(-1, FEATURES, FEATURES) + lambda_ * np.eye(FEATURES)
    return np.linalg.solve(normal, (Y @ others)[..., None])[..., 0]

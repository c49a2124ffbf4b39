"""The synthetic sets of exercises 7 and 8: the published figures, and the lessons that they show.

Every figure is computed from the files as written, without the exercises' or the generator's fits.
"""

import re
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.io import loadmat, whosmat
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.stats import norm, zscore
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import pairwise_distances_argmin

DATA = Path(__file__).parents[2] / "data"

SHAPES = {
    "ex7data1.mat": {"X": (50, 2)},
    "ex7data2.mat": {"X": (300, 2)},
    "ex8data1.mat": {"X": (307, 2), "Xval": (307, 2), "yval": (307, 1)},
    "ex8data2.mat": {"X": (1000, 11), "Xval": (100, 11), "yval": (100, 1)},
    "ex8_movies.mat": {"Y": (1682, 943), "R": (1682, 943)},
    "ex8_movieParams.mat": {"X": (1682, 10), "Theta": (943, 10)}
    | dict.fromkeys(["num_users", "num_movies", "num_features"], (1, 1)),
}
NEW_USER = {1: 4, 7: 3, 12: 5, 54: 4, 64: 5, 66: 3, 69: 5, 98: 2, 183: 4, 226: 5, 355: 5}


def read(name):
    found = loadmat(DATA / name, mat_dtype=True, squeeze_me=True)
    return [found[key] for key in SHAPES[name]]


def printed(*figures):
    return " ".join(f"{figure:.6f}" for figure in np.hstack(figures).flat)


@pytest.mark.parametrize("name", SHAPES)
def test_files_hold_the_courses_variables(name):
    assert whosmat(DATA / name) == [
        (key, shape, "logical" if key == "R" else "double") for key, shape in SHAPES[name].items()
    ]


def test_the_slanted_cloud_gives_the_published_projection_and_fits_its_axes():
    [X] = read("ex7data1.mat")
    assert printed(X.mean(axis=0)) == "3.989265 5.002806"
    assert np.all((X > [0.5, 2]) & (X < [6.5, 8]))
    normalized = zscore(X, ddof=1)
    pca = PCA().fit(normalized)
    assert printed(pca.explained_variance_ * 49 / 50) == "1.700820 0.259180"
    u = -np.sign(pca.components_[0, 0]) * pca.components_[0]
    z = normalized[0] @ u
    assert printed(u, z, z * u) == "-0.707107 -0.707107 1.481274 -1.047419 -1.047419"


def test_the_three_clusters_give_the_published_centroids():
    [X], start = read("ex7data2.mat"), np.array([[3, 3], [6, 2], [8, 5]])
    assert list(pairwise_distances_argmin(X[:3], start)) == [0, 2, 1]
    one, three, ten = (KMeans(3, init=start, max_iter=n, tol=0).fit(X) for n in (1, 3, 10))
    assert printed(*one.cluster_centers_) == "2.428301 3.157924 5.813503 2.633656 7.119387 3.616684"
    assert printed(*ten.cluster_centers_) == "1.953995 5.025570 3.043671 1.015410 6.033667 3.000525"
    assert list(np.bincount(ten.labels_)) == [98, 102, 100]
    assert printed(ten.inertia_ / 300) == "0.888862"
    assert three.inertia_ > 2 * ten.inertia_  # so the centroids have paths worth drawing


def densities(name):
    X, Xval, yval = read(name)
    fit = norm(X.mean(axis=0), X.std(axis=0))
    return fit.pdf(X).prod(axis=1), fit.pdf(Xval).prod(axis=1), yval


def best_threshold(thresholds, pval, yval):
    flagged = pval < thresholds[:, None]
    F1 = 2 * (flagged @ yval) / (flagged.sum(axis=1) + yval.sum())
    return thresholds[F1.argmax()], F1.max()


@pytest.mark.parametrize(
    ("name", "anomalies", "published"),
    [
        ("ex8data1.mat", 9, "8.990853e-05 0.875000 6"),
        ("ex8data2.mat", 10, "1.377229e-18 0.615385 117"),
    ],
)
def test_servers_give_the_published_threshold(name, anomalies, published):
    p, pval, yval = densities(name)
    assert yval.sum() == anomalies
    epsilon, F1 = best_threshold(np.linspace(pval.min(), pval.max(), 1001), pval, yval)
    assert f"{epsilon:.6e} {F1:.6f} {np.sum(p < epsilon)}" == published
    # A grid of 1,000 values moves epsilon by 0.1%, which must change no verdict.
    assert np.abs(np.append(p, pval) / epsilon - 1).min() > 0.005


def test_the_first_servers_have_the_published_fit_and_outliers_and_fit_their_axes():
    X, Xval, _ = read("ex8data1.mat")
    assert printed(X.mean(axis=0), X.var(axis=0)) == "14.112226 14.997711 1.832631 1.709745"
    assert np.abs(np.vstack([X, Xval]) - 15).max() < 15
    outliers = np.flatnonzero(densities("ex8data1.mat")[0] < 8.990853e-05)
    assert list(outliers) == [300, 301, 303, 304, 305, 306]


def test_trying_every_density_beats_the_grid_on_the_second_servers():
    p, pval, yval = densities("ex8data2.mat")
    epsilon, F1 = best_threshold(np.sort(pval), pval, yval)
    assert (F1, np.sum(p < epsilon)) == (0.75, 10)


@pytest.fixture(scope="module")
def genres():
    lines = (DATA / "movie_ids.txt").read_text(encoding="ascii").splitlines()
    parts = [re.fullmatch(r"(\d+) ([\w ]+) \[([\w-]+)\] \(19\d\d\)", line) for line in lines]
    assert [int(part[1]) for part in parts] == list(range(1, 1683))
    assert len({part[2] for part in parts}) == 1682
    return np.array([part[3] for part in parts])


def test_ratings_are_100000_whole_stars_and_leave_nobody_out():
    Y, R = read("ex8_movies.mat")
    assert_array_equal(R, Y > 0)
    assert set(Y[R]) == {1, 2, 3, 4, 5}
    assert (R.sum(), R.sum(axis=1).min(), R.sum(axis=0).min()) == (100_000, 1, 20)
    assert printed(Y[0, R[0]].mean()) == "3.878319"


def test_stored_parameters_fit_the_ratings_and_give_the_published_costs():
    (Y, R), (X, Theta, *sizes) = read("ex8_movies.mat"), read("ex8_movieParams.mat")
    assert sizes == [943, 1682, 10]
    assert np.mean((X @ Theta.T - Y)[R] ** 2) < 0.6 * Y[R].var()
    X, Theta = X[:5, :3], Theta[:4, :3]
    cost = sum((X[i] @ Theta[j] - Y[i, j]) ** 2 for i, j in np.argwhere(R[:5, :4])) / 2
    assert printed(cost, cost + 0.75 * (np.sum(X**2) + np.sum(Theta**2))) == "22.224604 31.344056"


def test_the_new_user_loves_science_fiction_and_is_recommended_it(genres):
    rated = np.array(list(NEW_USER)) - 1
    assert set(zip(NEW_USER.values(), genres[rated], strict=True)) == {
        (5, "Sci-Fi"),
        (4, "Adventure"),
        (3, "Comedy"),
        (3, "Romance"),
        (2, "Horror"),
    }
    Y = np.insert(read("ex8_movies.mat")[0], 0, 0, axis=1)
    Y[rated, 0] = list(NEW_USER.values())
    movie, user = np.nonzero(Y)
    counts = np.bincount(movie)
    means = Y.sum(axis=1) / counts

    def cost(flat):
        X, Theta = np.split(flat.reshape(-1, 10), [1682])
        errors = np.einsum("ij,ij->i", X[movie], Theta[user]) + means[movie] - Y[movie, user]
        E = csr_matrix((errors, (movie, user)), shape=Y.shape)
        return errors @ errors / 2 + 5 * flat @ flat, np.append(E @ Theta, E.T @ X) + 10 * flat

    start = np.random.default_rng(0).normal(0, 0.1, 10 * (1682 + 944))
    fit = minimize(cost, start, jac=True, method="L-BFGS-B", options={"maxiter": 50})
    factors = fit.x.reshape(-1, 10)
    best_first = np.argsort(-(factors[:1682] @ factors[1682] + means))

    # As in the course, the plain top ten are obscure movies that happen to have only five stars.
    assert_allclose(means[best_first[:10]], 5)
    assert counts[best_first[:10]].max() <= 3
    top_ten = [i for i in best_first if counts[i] >= 20 and i not in rated][:10]
    assert set(genres[top_ten]) <= {"Sci-Fi", "Adventure"}
    assert np.sum(genres[top_ten] == "Sci-Fi") >= 8
    assert np.sum(genres[np.argsort(-means * (counts >= 20))[:10]] == "Sci-Fi") <= 3

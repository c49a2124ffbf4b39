"""k-means and PCA against scikit-learn, and `ex7` with a picture of the user's."""

import json
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

import ex7_unsupervised as ex7
from mlclass import Photograph, read_picture
from mlclass.course import DRIVERS
from mlclass.lessons.references import FOLDER
from stubs import edit, write_answer

POINTS = np.array([[1.0, 2], [6, 5], [3, 0]])


@pytest.mark.parametrize(("m", "n", "K"), [(200, 2, 3), (60, 7, 5), (30, 1, 4), (6, 9, 2)])
def test_k_means_against_scikit_learn(m, n, K):
    X = np.random.default_rng(m).normal(size=(m, n))
    start = ex7.kMeansInitCentroids(X, K)
    theirs = KMeans(K, init=start, n_init=1, max_iter=6, tol=0).fit(X)
    centroids, _ = ex7.runkMeans(X, start, 6)
    np.testing.assert_allclose(centroids, theirs.cluster_centers_, atol=1e-12)
    np.testing.assert_array_equal(ex7.findClosestCentroids(X, centroids), theirs.labels_)


@pytest.mark.parametrize(("m", "n", "K"), [(50, 4, 2), (8, 20, 5), (9, 1, 1)])
def test_pca_against_scikit_learn(m, n, K):
    X = np.random.default_rng(m).normal(size=(m, n)) * np.arange(1, n + 1)
    X -= X.mean(axis=0)
    theirs, (U, S) = PCA(K).fit(X), ex7.pca(X)
    np.testing.assert_allclose(S[:K] * m / (m - 1), theirs.explained_variance_)
    np.testing.assert_allclose(U.T @ U, np.eye(n), atol=1e-12)
    Z = ex7.projectData(X, U, K)
    np.testing.assert_allclose(abs(Z), abs(theirs.transform(X)), atol=1e-10)
    recovered = theirs.inverse_transform(theirs.transform(X))
    np.testing.assert_allclose(ex7.recoverData(Z, U, K), recovered, atol=1e-10)


@given(st.integers(1, 12), st.integers(1, 12), st.integers(0, 10**6))
def test_a_start_is_different_rows_and_follows_its_seed(K, more, seed):
    X = np.arange(K + more - 1.0)
    start = ex7.kMeansInitCentroids(X, K, seed)
    assert len(set(start.ravel()) & set(X)) == len(start) == K
    np.testing.assert_array_equal(start, ex7.kMeansInitCentroids(X, K, seed))


def test_an_empty_cluster_has_no_mean_attracts_nothing_and_stays_put():
    means = ex7.computeCentroids(POINTS, [1, 2, 1], 3)
    np.testing.assert_array_equal(means, [[np.nan, np.nan], [2, 1], [6, 5]])
    assert ex7.findClosestCentroids(POINTS, means).tolist() == [1, 2, 1]
    centroids, _ = ex7.runkMeans(POINTS, [[99, 99], [0, 0], [5, 4]], 3)
    assert centroids.tolist() == [[99, 99], [2, 1], [6, 5]]


def test_a_tie_goes_to_the_lowest_index_and_one_point_may_be_a_vector():
    assert ex7.findClosestCentroids([0, 0], [[5, 5], [0, 1], [1, 0]]).tolist() == [1]


def test_progress_leaves_the_paths_and_only_the_latest_points():
    axes = plt.figure().add_subplot()
    ex7.runkMeans(POINTS, POINTS[:2], 4, plot_progress=True)
    assert (len(axes.collections), len(axes.lines)) == (1, 4 * 2 + 1)
    plt.close()


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        ("kMeansInitCentroids", (POINTS, 4), "K is 4, which is more than the number of points, 3"),
        ("kMeansInitCentroids", (POINTS, 0), "K must be an integer above 0"),
        ("runkMeans", (POINTS, np.eye(4, 2), 1), "more than the number of points"),
        ("runkMeans", (POINTS, POINTS, -1), "max_iters must be a whole number"),
        ("runkMeans", (POINTS, [[np.nan, 0]], 1), r"initial_centroids\[0, 0\] is NaN"),
        ("findClosestCentroids", (POINTS, np.eye(3)), "needs 3 column"),
        ("findClosestCentroids", ([[1, np.nan]], POINTS), r"X\[0, 1\] is NaN"),
        ("computeCentroids", (POINTS, [1, 2, 1], 2), "indices start at 0"),
        ("computeCentroids", (POINTS, [0, 1], 2), "one row per example"),
        ("pca", ([[1, np.inf]],), "is infinite"),
        ("projectData", (POINTS, np.eye(2), 3), "more than the number of components"),
        ("projectData", (POINTS, np.eye(3), 1), "needs 3 column"),
        ("recoverData", (POINTS, np.eye(3), 1), "Z has shape .* K is 1"),
    ],
)
def test_bad_input_names_its_cause(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(ex7, function)(*arguments)


def gradient(path, size=(90, 60)):
    y, x = np.indices(size[::-1])
    colours = np.dstack([255 * x / size[0], 255 * y / size[1], 0 * x + 90])
    Image.fromarray(colours.astype(np.uint8)).save(path)
    return path


def test_a_picture_of_your_own_is_saved_under_a_new_name(cli, tmp_path):
    original = gradient(tmp_path / "mine.png").read_bytes()
    (tmp_path / "mine_16_colours.png").write_bytes(b"somebody's work")
    status, out, _ = cli("run", "ex7", "--image", "mine.png")
    assert (status, "mine_16_colours_2.png" in out) == (0, True)
    assert "expected" not in out.partition("Choosing")[2]
    assert (tmp_path / "mine.png").read_bytes() == original
    assert (tmp_path / "mine_16_colours.png").read_bytes() == b"somebody's work"

    before, after = read_picture("mine.png"), read_picture("mine_16_colours_2.png")
    assert len(np.unique(after.reshape(-1, 3), axis=0)) == 16
    # Sixteen equal squares would have a distortion of 2 * (1/4)^2 / 12.
    assert np.mean(np.sum((before - after) ** 2, axis=2)) < 1.2 * 2 / 16 / 12


def test_a_picture_of_few_colours_keeps_them_all(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    logo = np.full((400, 400, 3), 255, np.uint8)
    logo[0, :3] = [[200, 0, 0], [0, 90, 0], [30, 30, 30]]
    Image.fromarray(logo).save("logo.png")
    photograph = Photograph("logo.png")
    saved = photograph.save_in(ex7.findPalette(photograph.sample(2000), 16, 10))
    assert saved == Path("logo_4_colours.png")
    np.testing.assert_array_equal(read_picture(saved), logo / 255)


def test_a_students_function_sees_only_a_sample_of_a_large_picture(cli, solved, tmp_path):
    body = """
        assert len(X) <= 2000
        return np.argmin([np.sum((X - c) ** 2, axis=1) for c in centroids], axis=0) * 1.0"""
    write_answer(solved, "findClosestCentroids", body)
    gradient(tmp_path / "large.jpg", (1500, 800))
    assert cli("run", "ex7", "--work", solved, "--image", "large.jpg")[0] == 0
    with Image.open(tmp_path / "large_16_colours.png") as saved:
        assert saved.size == (1500, 800)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.write_text("1,2\n"), "is not a picture"),
        (
            lambda path: gradient(path, (3, 2)),
            "K is 16, which is more than the number of pixels, 6",
        ),
        (Path.mkdir, "is a folder"),
    ],
)
def test_a_bad_picture_gets_one_line(cli, tmp_path, make, cause):
    make(tmp_path / "mine.png")
    status, _, err = cli("run", "ex7", "--image", "mine.png")
    assert (status, len(err.splitlines()), cause in err) == (2, 1, True)


def test_too_large_a_K_is_not_blamed_on_a_students_function(cli, solved):
    edit(solved / "ex7" / "ex7.py", "K = 16", "K = 20000")
    err = cli("run", "ex7", "--work", solved)[2]
    assert err.splitlines()[0].endswith(
        "K is 20000, which is more than the number of pixels, 16384"
    )


def test_the_courses_faces_have_a_reference_by_their_blob_id():
    entries = json.loads((FOLDER / "ex7.json").read_bytes())["ex7_pca"]
    checksum = DRIVERS["ex7_pca"].data["ex7faces.mat"]
    theirs = [each for each in entries if checksum in each["data"].get("ex7faces.mat X", [])]
    assert [5000, 100] in [each["value"] for each in theirs]

"""The files in data/: their shapes, the published figures, their lessons and their generator.

Every figure is computed from the files as written, without the exercises' or the generator's fits.
"""

from itertools import product
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.io import loadmat
from scipy.optimize import root
from scipy.sparse import csr_matrix
from scipy.special import expit
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

from ex_svm.emailStems import emailStems
from tools.make_data.__main__ import main
from tools.make_data.calibration import nudge
from tools.make_data.vocabulary import choose_vocabulary
from tools.make_data.writing import write

DATA = Path(__file__).parents[2] / "data"

TABLES = {
    "ex1data1.txt": (97, 2),
    "ex1data2.txt": (47, 3),
    "ex2data1.txt": (100, 3),
    "ex2data2.txt": (118, 3),
}
MAT_FILES = {  # columns of X, and the rows of each pair X..., y...
    "ex5data1.mat": (1, {"": 12, "val": 21, "test": 21}),
    "ex6data1.mat": (2, {"": 51}),
    "ex6data2.mat": (2, {"": 863}),
    "ex6data3.mat": (2, {"": 211, "val": 200}),
    "spamTrain.mat": (1899, {"": 4000}),
    "spamTest.mat": (1899, {"test": 1000}),
}

# Solvers that stop at tol 1e-3 move a decision value by far less than this.
CLEAR = 0.02


def table(name, folder=DATA):
    return np.loadtxt(folder / name, delimiter=",", encoding="ascii")


def variables(name, folder=DATA):
    return {key: value for key, value in loadmat(folder / name).items() if key[0] != "_"}


def examples(name, part=""):
    if name in TABLES:
        return table(name)[:, :-1], table(name)[:, -1]
    found = variables(name)
    return found["X" + part], found["y" + part].ravel()


def ones_and(X):
    return np.insert(np.asarray(X, dtype=float), 0, 1, axis=1)


def assert_prints_as(found, published):
    assert_allclose(found, published, rtol=0, atol=5e-7)


def half_mean_square(errors):
    return np.mean(errors**2) / 2


def descend(X, y, steps):
    theta = np.zeros(X.shape[1])
    for _ in range(steps):
        theta -= 0.01 * X.T @ (X @ theta - y) / len(y)
    return theta


def logistic(theta, X, y, lambda_=0):
    h, weights = expit(X @ theta), np.append(0, theta[1:])
    cost = log_loss(y, h) + lambda_ * weights @ weights / (2 * len(y))
    return cost, (X.T @ (h - y) + lambda_ * weights) / len(y)


def logistic_optimum(X, y, lambda_=0):
    def gradient(theta):
        return X.T @ (expit(X @ theta) - y) + lambda_ * np.append(0, theta[1:])

    return root(gradient, np.zeros(X.shape[1]), method="lm", tol=1e-14).x


def margins(model, X, y):
    """Decision values, signed so that a mistake is negative."""
    return model.decision_function(X) * (2 * y - 1)


def gaussian_svm(X, y, C, sigma):
    return SVC(C=C, gamma=1 / (2 * sigma**2)).fit(X, y)


@pytest.mark.parametrize("name", TABLES)
def test_tables_have_the_courses_shapes(name):
    assert table(name).shape == TABLES[name]


@pytest.mark.parametrize("name", MAT_FILES)
def test_mat_files_hold_doubles_with_vectors_as_columns(name):
    columns, parts = MAT_FILES[name]
    expected = {f"X{part}": ((rows, columns), float) for part, rows in parts.items()}
    expected |= {f"y{part}": ((rows, 1), float) for part, rows in parts.items()}
    assert {key: (array.shape, array.dtype) for key, array in variables(name).items()} == expected


def test_profits_give_the_published_figures():
    population, y = examples("ex1data1.txt")
    X = ones_and(population)
    assert_prints_as(half_mean_square(y), 32.072734)
    assert_prints_as(half_mean_square(X @ [-1, 2] - y), 54.242455)
    theta = descend(X, y, 1500)
    assert_prints_as(theta, [-3.630291, 1.166362])
    assert_prints_as(10_000 * ones_and([[3.5], [7]]) @ theta, [4519.767868, 45342.450129])


def test_houses_are_whole_numbers_and_give_the_published_prices():
    assert "." not in (DATA / "ex1data2.txt").read_text(encoding="ascii")
    X, y = examples("ex1data2.txt")
    house, mu, sigma = np.array([[1650, 3]]), X.mean(axis=0), X.std(axis=0, ddof=1)
    theta = descend(ones_and((X - mu) / sigma), y, 400)
    assert f"{(ones_and((house - mu) / sigma) @ theta)[0]:.2f}" == "289314.62"
    assert f"{LinearRegression().fit(X, y).predict(house)[0]:.2f}" == "293081.46"


def test_admissions_give_the_published_figures():
    scores, y = examples("ex2data1.txt")
    assert 30 <= scores.min() < scores.max() <= 100
    X = ones_and(scores)
    assert_prints_as(logistic(np.zeros(3), X, y)[1], [-0.1, -12.009217, -11.262842])
    at_trial = np.hstack(logistic(np.array([-24, 0.2, 0.2]), X, y))
    assert_prints_as(at_trial, [0.218330, 0.042903, 2.566234, 2.646797])
    theta = logistic_optimum(X, y)
    assert_prints_as(theta, [-25.161272, 0.206233, 0.201470])
    assert_prints_as(logistic(theta, X, y)[0], 0.203498)
    assert_prints_as(expit(theta @ [1, 45, 85]), 0.776289)
    assert np.sum((X @ theta >= 0) == y) == 89


def test_chips_give_the_published_figures():
    tests, y = examples("ex2data2.txt")
    X = PolynomialFeatures(6).fit_transform(tests)
    at_zeros, at_ones = logistic(np.zeros(28), X, y, 1), logistic(np.ones(28), X, y, 10)
    assert_prints_as(at_zeros[1][:5], [0.008475, 0.018788, 0.000078, 0.050345, 0.011501])
    assert_prints_as(at_ones[0], 3.164509)
    assert_prints_as(at_ones[1][:5], [0.346045, 0.161352, 0.194796, 0.226863, 0.092186])
    assert_prints_as(logistic(logistic_optimum(X, y, 1), X, y, 1)[0], 0.529003)
    for lambda_, accuracy in [(1, 83.050847), (100, 61.016949)]:
        z = X @ logistic_optimum(X, y, lambda_)
        assert_prints_as(100 * np.mean((z >= 0) == y), accuracy)
        assert np.abs(z).min() > 5e-4


def test_dam_gives_the_published_line_which_has_high_bias():
    level, y = examples("ex5data1.mat")
    errors = 1 + level[:, 0] - y
    assert_prints_as(half_mean_square(errors) + 1 / 24, 303.993192)
    assert_prints_as((errors @ ones_and(level) + [0, 1]) / 12, [-15.303016, 598.250744])
    line = LinearRegression().fit(level, y)
    assert_prints_as([line.intercept_, *line.coef_], [13.087904, 0.367779])
    for part in ("", "val", "test"):
        level, y = examples("ex5data1.mat", part)
        assert y.min() > 0
        assert 15 < half_mean_square(line.predict(level) - y) < 35


def test_dam_overfits_at_lambda_0_and_is_best_at_lambda_3():
    def error(part, lambda_):
        (level, y), (new_level, new_y) = examples("ex5data1.mat"), examples("ex5data1.mat", part)
        X, new_X = level ** np.arange(1, 9), new_level ** np.arange(1, 9)
        mu, sigma = X.mean(axis=0), X.std(axis=0, ddof=1)
        fit = Ridge(lambda_, solver="svd").fit((X - mu) / sigma, y)
        return half_mean_square(fit.predict((new_X - mu) / sigma) - new_y)

    assert error("", 0) < 1 < 30 < error("val", 0)
    assert_prints_as([error("val", 1), error("val", 3)], [4.260625, 3.822907])
    assert min(error("val", other) for other in (0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 10)) > 5
    assert_prints_as(error("test", 3), 3.859888)


@pytest.mark.parametrize(("C", "mistakes"), [(1, [50]), (100, [])])
def test_the_outlier_is_fitted_only_at_large_C(C, mistakes):
    X, y = examples("ex6data1.mat")
    found = margins(SVC(C=C, kernel="linear").fit(X, y), X, y)
    assert list(np.flatnonzero(found < 0)) == mistakes
    assert np.abs(found).min() > CLEAR


def test_the_winding_band_needs_a_kernel():
    X, y = examples("ex6data2.mat")
    found = margins(gaussian_svm(X, y, 1, 0.1), X, y)
    assert_prints_as(100 * np.mean(found > 0), 98.957126)
    assert np.abs(found).min() > CLEAR
    assert SVC(kernel="linear").fit(X, y).score(X, y) < 0.7


def test_dataset_3_has_a_clear_winner():
    training, validation = examples("ex6data3.mat"), examples("ex6data3.mat", "val")
    grid = product([0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30], repeat=2)
    found = {pair: margins(gaussian_svm(*training, *pair), *validation) for pair in grid}
    winner = found.pop((1, 0.1))
    assert np.mean(winner < 0) == 0.035
    assert np.abs(winner).min() > CLEAR
    assert min(np.mean(rival < -CLEAR) for rival in found.values()) > 0.035


@pytest.fixture(scope="module")
def vocabulary():
    lines = (DATA / "vocab.txt").read_text(encoding="ascii").splitlines()
    numbers, stems = zip(*(line.split("\t") for line in lines), strict=True)
    assert numbers == tuple(str(number) for number in range(1, 1900))
    return list(stems)


@pytest.fixture(scope="module")
def spam_filter():
    X, y = examples("spamTrain.mat")
    model = SVC(C=0.1, kernel="linear").fit(csr_matrix(X), y)
    return model.coef_.toarray()[0], model.intercept_[0]


def test_vocabulary_is_sorted_words(vocabulary):
    assert vocabulary == sorted(set(vocabulary))
    assert all(len(stem) > 1 and stem.isalpha() and stem.islower() for stem in vocabulary)
    assert {"httpaddr", "emailaddr", "number", "dollarnumb"} <= set(vocabulary)


def test_vocabulary_is_fit_for_a_classroom(vocabulary):
    coarse = "adult ass crap damn erotic fuck hell naked nude porn sex sexual sexy shit suck xxx"
    assert not set(emailStems(coarse)) & set(vocabulary)


def test_spam_features_are_0_or_1_and_no_email_occurs_twice():
    X = np.vstack([examples("spamTrain.mat")[0], examples("spamTest.mat", "test")[0]])
    assert np.all((X == 0) | (X == 1))
    assert len({row.tobytes() for row in X == 1}) == 5000


def test_spam_filter_learns_from_sensible_words(spam_filter, vocabulary):
    w, b = spam_filter
    X, y = examples("spamTest.mat", "test")
    assert np.sum((X @ w + b > 0) == y) == 974
    assert np.abs(X @ w + b).min() > CLEAR
    assert {"click", "remov", "guarante"} <= {vocabulary[i] for i in np.argsort(-w)[:15]}


@pytest.mark.parametrize("name", ["emailSample1", "emailSample2", "spamSample1", "spamSample2"])
def test_sample_emails_are_clear_cases(name, spam_filter, vocabulary):
    w, b = spam_filter
    stems = emailStems((DATA / f"{name}.txt").read_text(encoding="ascii"))
    score = np.isin(vocabulary, stems) @ w + b
    assert score > 1 if name.startswith("spam") else score < -1


def test_synthetic_files_rebuild_to_the_same_numbers(tmp_path):
    main(["--out", str(tmp_path)])
    synthetic = {path.name for path in DATA.glob("ex[5-8]*.mat")} - {"ex7faces.mat"}
    assert {path.name for path in tmp_path.iterdir()} == {*TABLES, *synthetic, "movie_ids.txt"}
    assert (tmp_path / "movie_ids.txt").read_text() == (DATA / "movie_ids.txt").read_text()
    for name in TABLES:
        assert_allclose(table(name, tmp_path), table(name), rtol=0, atol=1e-6, err_msg=name)
    for name in synthetic:
        rebuilt = variables(name, tmp_path)
        for key, shipped in variables(name).items():
            assert_allclose(rebuilt[key], shipped, rtol=0, atol=1e-6, err_msg=f"{name}: {key}")


def test_mat_files_do_not_record_the_time(tmp_path, monkeypatch):
    for when in ("morning", "evening"):
        monkeypatch.setattr("time.asctime", lambda when=when: when)
        write(tmp_path / f"{when}.mat", {"y": np.arange(3)})
    assert (tmp_path / "morning.mat").read_bytes() == (tmp_path / "evening.mat").read_bytes()


def test_vocabulary_leaves_out_letters_names_junk_and_coarse_words():
    messages = [["see", "a", "john"], ["nbsp", "offer", "see", "damn"]]
    assert choose_vocabulary(messages) == ["offer", "see"]


def test_figures_that_cannot_hold_are_refused():
    with pytest.raises(ValueError, match="try another seed"):
        nudge(np.ones(3), lambda draws: [draws @ draws], [-1])


def test_a_folder_without_the_corpus_is_refused(tmp_path, capsys):
    with pytest.raises(SystemExit, match="1"):
        main(["--corpus", str(tmp_path), "--out", str(tmp_path)])
    assert "holds 0 messages" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())

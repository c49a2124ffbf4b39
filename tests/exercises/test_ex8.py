"""Anomaly detection and collaborative filtering against SciPy, scikit-learn and differences."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime
from scipy.stats import multivariate_normal
from sklearn.metrics import f1_score

import ex8_recommender as ex8
from ex8_recommender import ex8_cofi

Y = np.array([[5.0, 0, 2], [0, 4, 1]])
R = Y > 0


@pytest.mark.parametrize("n", [1, 2, 5])
def test_densities_against_scipy(n):
    X = np.random.default_rng(n).normal(size=(20, n)) @ np.tri(n)
    mu, sigma2 = ex8.estimateGaussian(X)
    full = np.atleast_2d(np.cov(X.T))
    for ours, theirs in [(sigma2, X.var(axis=0)), (sigma2[:, None], sigma2), (full, full)]:
        expected = multivariate_normal(X.mean(axis=0), theirs).pdf(X)
        np.testing.assert_allclose(ex8.multivariateGaussian(X, mu, ours), expected)


@pytest.mark.parametrize("form", [np.array, np.diag])
@pytest.mark.parametrize("variances", [[100.0] * 160, [0.01] * 170, [1e-9, 1e8]])
def test_extreme_variances_neither_overflow_nor_vanish(form, variances):
    mu = np.zeros(len(variances))
    p = ex8.multivariateGaussian(np.sqrt(variances), mu, form(variances))
    expected = -np.sum(1 + np.log(2 * np.pi * np.array(variances))) / 2
    np.testing.assert_allclose(np.log(p), [expected])


@pytest.mark.parametrize("constant", [0, 0.1, 1e9 + 0.3])
def test_a_constant_feature_is_named_whatever_its_rounding(constant):
    X = np.column_stack([np.arange(300), np.full(300, constant)])
    for fit in (ex8.estimateGaussian(X), (X.mean(axis=0), X.var(axis=0))):
        with pytest.raises(ValueError, match="variance of column 1 is zero"):
            ex8.multivariateGaussian(X, *fit)


@pytest.mark.parametrize("seed", range(3))
def test_the_threshold_has_the_best_f1_by_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    pval = rng.permutation(15) / 15
    yval = rng.random(15) > pval
    epsilon, F1 = ex8.selectThreshold(yval, pval)
    assert F1 == pytest.approx(f1_score(yval, pval < epsilon))
    assert F1 == pytest.approx(max(f1_score(yval, pval < each) for each in pval))


def test_without_anomalies_there_is_no_threshold():
    assert ex8.selectThreshold([0, 0, 0], [0.1, 0.2, 0.3]) == (0, 0)


@given(*[st.integers(1, 4)] * 3, st.sampled_from([0, 0.3, 7]))
def test_the_gradient_against_differences(users, movies, n, lambda_):
    rng = np.random.default_rng([users, movies, n])
    params, ratings = rng.normal(size=(users + movies) * n), rng.normal(size=(movies, users))
    rest = ratings, rng.random((movies, users)) < 0.6, users, movies, n, lambda_
    slopes = approx_fprime(params, lambda at: ex8.cofiCostFunc(at, *rest)[0])
    np.testing.assert_allclose(ex8.cofiCostFunc(params, *rest)[1], slopes, atol=1e-4)


@pytest.mark.parametrize("mask", [R, R.astype(np.uint8), R * 1.0, R.tolist()])
@pytest.mark.parametrize("unrated", [9, np.nan])
def test_only_R_says_what_is_rated(mask, unrated):
    ratings = np.where(R, Y, unrated)
    assert ex8.cofiCostFunc(np.ones(5), ratings, mask, 3, 2, 1, 0)[0] == (16 + 1 + 9 + 0) / 2
    Ynorm, Ymean = ex8.normalizeRatings(ratings, mask)
    assert (Ynorm.tolist(), Ymean.tolist()) == ([[1.5, 0, -1.5], [0, 1.5, -1.5]], [3.5, 2.5])


def test_an_unrated_movie_has_mean_zero():
    assert ex8.normalizeRatings([[3, 1], [2, 2]], [[1, 1], [0, 0]])[1].tolist() == [2, 0]


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        ("cofiCostFunc", (np.ones(9), Y, R, 3, 2, 2, 0), "params has 9 entries, but .* need 10"),
        ("cofiCostFunc", (np.ones(10), Y, R, 2, 3, 2, 0), "num_users comes first"),
        ("cofiCostFunc", (np.ones(10), R, Y, 3, 2, 2, 0), "R must hold 0 and 1 only"),
        ("cofiCostFunc", (np.ones(10), Y, R, 3, 2, 2, -1), "lambda_ must be"),
        ("normalizeRatings", (Y, R.T), "a row per movie"),
        ("normalizeRatings", (Y * np.nan, R), r"Y\[0, 0\] is NaN"),
        ("multivariateGaussian", (Y, [0, 0, 0], [1, 1, -2]), "variance of column 2 is -2"),
        ("multivariateGaussian", (Y, [0, 0, 0], np.cov(Y.T)), "singular"),
        ("multivariateGaussian", (Y, [0, 0, 0], np.tri(3)), "not symmetric"),
        ("multivariateGaussian", (Y, [0, 0, 0], [1, 1]), "must be 3 variances"),
        ("multivariateGaussian", (Y, [0, 0], [1, 1]), "needs 2 column"),
        ("selectThreshold", ([0.1, 0.2], [0, 1]), "labels in yval must be 0 or 1"),
        ("selectThreshold", ([0, 1], [0.1, np.nan]), "pval.* is NaN"),
    ],
)
def test_bad_input_names_its_cause(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(ex8, function)(*arguments)


def test_somebody_who_likes_westerns_is_offered_westerns(cli, monkeypatch):
    monkeypatch.setattr(ex8_cofi, "max_iters", 25)
    titles = ex8.loadMovieList()[:150]
    stars = {"[Western]": 5, "[Sci-Fi]": 1, "[Romance]": 2}
    rated = [f"{t.lower()}={stars[genre]}" for t in titles for genre in stars if genre in t]
    status, out, _ = cli("run", "ex8_cofi", "--rate", *rated)
    offered = out.partition("not seen")[2].partition("top four")[0]
    assert status == 0
    assert offered.count("[Western]") >= 6
    assert not any(title in offered for title in titles if "[Western]" in title)


def test_a_bad_rating_gets_one_line_before_any_stub_is_reached(cli, fresh):
    status, _, err = cli("run", "ex8_cofi", "--work", fresh, "--rate", "Vexara Starshp=5")
    assert (status, len(err.splitlines())) == (2, 1)
    assert "did you mean #12 The Vexara Starship" in err

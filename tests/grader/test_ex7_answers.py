"""Answers to exercise 7 as students write them, wrong and right."""

import pytest

from stubs import said

TABLE = "d = np.array([[np.sum((x - c) ** 2) for c in centroids] for x in X])\n"
SEARCH = """
idx = np.zeros(len(X))
for i, x in enumerate(X):
    least = {start}
    for k, c in enumerate(centroids):
        d = {distance}
        if d {compare} least:
            {update}
    idx[i] = best
return idx"""
SIGMA = "Sigma = X.T @ X / len(X)\n"


def search(
    start="np.inf", distance="np.sum((x - c) ** 2)", compare="<", update="least, best = d, k"
):
    return SEARCH.format(start=start, distance=distance, compare=compare, update=update)


def means(row):
    return f"return np.array([{row} + np.zeros(X.shape[1]) for k in range(K)])"


WRONG = [
    ("findClosestCentroids", search("1e6"), "very far from every centroid"),
    ("findClosestCentroids", "best = 0\n" + search("99999"), "not from infinity"),
    ("findClosestCentroids", search(distance="np.sum(x - c) ** 2"), "before it squares"),
    ("findClosestCentroids", search(distance="np.abs(x - c).sum()"), "adds up their squares"),
    ("findClosestCentroids", search(distance="np.hypot(*(x - c)[:2])"), "first two features"),
    ("findClosestCentroids", TABLE + "return d.argmin(1)[:, None] + 1", "from 1"),
    ("findClosestCentroids", TABLE + "return d.argmin(0)", "wrong way round"),
    ("findClosestCentroids", TABLE + "return d.min(1)", "least distance itself"),
    ("findClosestCentroids", TABLE + "return d.argmax(1)", "farthest"),
    ("findClosestCentroids", TABLE + "return d[:, : X.shape[1]].argmin(1)", "not of columns"),
    ("computeCentroids", means("X[idx == k].squeeze().mean(0)"), "only when a cluster has one"),
    ("computeCentroids", means("X[np.argwhere(idx == k).squeeze()].mean(0)"), "has one point"),
    ("computeCentroids", means("X[idx == k].mean(0) * (sum(idx == k) > 1)"), "has one point"),
    ("computeCentroids", means("X[idx == k].squeeze()[:, :].mean(0)"), "has one point"),
    ("computeCentroids", means("X[idx == k].mean()"), "averaged into one number"),
    ("computeCentroids", means("(X.T * (idx == k)).mean(1)"), "divided by m"),
    ("computeCentroids", means("X[idx == k + 1].mean(0)"), "from 1"),
    ("kMeansInitCentroids", "return X[rng.integers(len(X), size=K)]", "drawn twice"),
    ("kMeansInitCentroids", "return X[:K]", "first K rows"),
    ("kMeansInitCentroids", "return X[rng.permutation(K)]", "first K rows"),
    ("kMeansInitCentroids", "return X[-K:]", "lie together"),
    ("kMeansInitCentroids", "return X[:: len(X) // K][:K]", "not random"),
    ("kMeansInitCentroids", "return rng.random((K, X.shape[1]))", "not one of the points"),
    ("kMeansInitCentroids", "return np.zeros((K, X.shape[1]))", "not one of the points"),
    ("kMeansInitCentroids", "rng.shuffle(X)\nreturn X[:K]", "changes the caller's X"),
    ("pca", SIGMA + "return np.linalg.svd(Sigma)", "all three results"),
    ("pca", SIGMA + "S, U = np.linalg.eig(Sigma)\nreturn U, S", "out of order"),
    ("pca", SIGMA + "S, U = np.linalg.eigh(Sigma)\nreturn U, S", "smallest first"),
    ("pca", SIGMA + "return np.linalg.eig(Sigma)", "swapped"),
    ("pca", SIGMA + "S, U = np.linalg.eigh(Sigma)\nreturn U[::-1], S[::-1]", "rows of U have"),
    (
        "pca",
        SIGMA + "S, U = np.linalg.eig(Sigma)\no = np.argsort(-S)\nreturn U[o], S[o]",
        "rows of U have",
    ),
    ("pca", SIGMA + "_, S, V = np.linalg.svd(Sigma)\nreturn V, S", "are the rows of U"),
    ("pca", "return np.linalg.svd(np.cov(X.T))[:2]", "m - 1"),
    ("pca", "_, S, V = np.linalg.svd(X)\nreturn V.T, S", "singular values of X"),
    ("pca", "return np.linalg.svd(X @ X.T / m)[:2]", "wrong matrix"),
    ("projectData", "return X @ U[:K].T", "rows of U"),
    ("projectData", "return X @ U[:, K - 1]", "number K alone"),
    ("recoverData", "return Z @ U[:K]", "rows of U"),
]

RIGHT = [
    ("findClosestCentroids", search()),
    ("findClosestCentroids", search(distance="np.linalg.norm(x - c)", compare="<=")),
    ("findClosestCentroids", TABLE + "K = X.shape[1]\nreturn d.argmin(1).tolist()"),
    ("findClosestCentroids", TABLE + "return d.argmin(1)[:, None]"),
    ("findClosestCentroids", "return ((centroids**2).sum(1) - 2 * X @ centroids.T).argmin(1)"),
    ("computeCentroids", means("X[idx == k].sum(0) / max(1, sum(idx == k))")),
    ("computeCentroids", "E = np.eye(K)[idx]\nreturn E.T @ X / E.sum(0)[:, None]"),
    ("kMeansInitCentroids", "return X[rng.permutation(len(X))[:K]]"),
    ("kMeansInitCentroids", "return np.random.permutation(X)[:K]"),
    ("kMeansInitCentroids", "X = X.copy()\nrng.shuffle(X)\nreturn X[:K]"),
    ("kMeansInitCentroids", "return X[np.sort(rng.choice(len(X), K, replace=False))]"),
    ("pca", SIGMA + "S, U = np.linalg.eigh(Sigma)\nreturn U[:, ::-1], np.diag(S[::-1])"),
    ("pca", "_, s, V = np.linalg.svd(X - X.mean(0))\nreturn -V.T, s**2 / m"),
    ("pca", "return np.linalg.svd(np.cov(X.T, bias=True))[:2]"),
    ("projectData", "return [[x @ U[:, k] for k in range(K)] for x in X]"),
    ("recoverData", "return Z @ np.linalg.inv(U)[:K]"),
]


@pytest.mark.parametrize(("name", "body", "cause"), WRONG)
def test_a_mistake_is_named(judge, name, body, cause):
    assert cause in said(judge(name, body))


def test_lost_signs_are_not_taken_for_a_wrong_order(judge):
    verdicts = judge("pca", SIGMA + "U, S, _ = np.linalg.svd(Sigma)\nreturn abs(U), S")
    assert (verdicts[0].status, "order" in said(verdicts)) == ("failed", False)


@pytest.mark.parametrize(("name", "body"), RIGHT)
def test_a_right_answer_passes(judge, name, body):
    assert [verdict.status for verdict in judge(name, body)] == ["passed"]


@pytest.mark.parametrize(
    ("rows", "status"), [("np.random.permutation(len(X))[:K]", "passed"), (":K", "failed")]
)
def test_the_courses_initialiser_has_no_seed(judge, rows, status):
    source = f"import numpy as np\ndef kMeansInitCentroids(X, K):\n    return X[{rows}]"
    assert judge("kMeansInitCentroids", source=source, foreign=True)[0].status == status

"""Any kernel function gives the model that its values call for, however it is written."""

import math
import pickle

import numpy as np
import pytest
from sklearn.svm import SVC

from ex_svm import gaussianKernel, linearKernel, svmPredict, svmTrain

rng = np.random.default_rng(0)
X = rng.normal(size=(90, 2))
y = (np.sin(2 * X[:, 0]) + X[:, 1] + rng.normal(size=90) / 2 > 0).astype(int)
NEW = 3 * rng.normal(size=(30, 2))


def bell(a, b):
    return math.exp(-sum((p - q) ** 2 for p, q in zip(a, b, strict=True)) / 2)


def in_place(a, b):
    a -= b
    return 1 / (1 + a @ a)


def is_odd_row(a):
    return float(a[0] == X[37, 0])


TABLE = {(*a, *b): bell(a, b) for a in np.vstack([X, NEW]) for b in np.vstack([X, NEW])}

RECOGNISED = {
    "loop": bell,
    "course": lambda a, b: gaussianKernel(a, b, 0.3),
    "1x1 array": lambda a, b: np.array([[bell(a, b)]]),
    "expanded square": lambda a, b: np.exp(-(a @ a - 2 * a @ b + b @ b)),
    "overflows when far": lambda a, b: 1 / math.exp((a - b) @ (a - b) / 2),
    "table of known rows": lambda a, b: TABLE[(*a, *b)],
    "Laplacian": lambda a, b: np.exp(-np.linalg.norm(a - b)),
    "linear": lambda a, b: np.sum(a * b),
    "polynomial": lambda a, b: (1 + a @ b) ** 2,
    "scaled cubic": lambda a, b: 3 * (a @ b / 5 + 0.5) ** 3,
    "homogeneous": lambda a, b: math.pow(a @ b / 4, 4),
    "multiplied out": lambda a, b: 1 + 2 * (a @ b) + (a @ b) ** 2,
    "affine": lambda a, b: a @ b + 1,
    "tanh": lambda a, b: math.tanh(a @ b / 50 - 0.3),
}
OTHERS = {
    "sum of powers": lambda a, b: 1 + a @ b + (a @ b) ** 2,
    "polynomial, weighted": lambda a, b: (1 + (a * [1, 1.000001]) @ b) ** 2,
    "nearly tanh": lambda a, b: math.erf(a @ b / 50),
    "city-block Laplacian": lambda a, b: np.exp(-np.abs(a - b).sum()),
    "nearly Gaussian": lambda a, b: np.exp(-(((a - b) @ (a - b)) ** 0.9999)),
    "Gaussian with a ridge": lambda a, b: bell(a, b) + 0.1 * (a == b).all(),
    "one row scaled": lambda a, b: bell(a, b) * (1 + is_odd_row(a)) * (1 + is_odd_row(b)),
    "one diagonal entry": lambda a, b: bell(a, b) + is_odd_row(a) * is_odd_row(b),
    "linear on the data only": lambda a, b: a.clip(-4, 4) @ b.clip(-4, 4),
    "changes its arguments": in_place,
}


def values(kernel, A, B):
    return np.array([[np.ravel(kernel(a.copy(), b.copy()))[0] for b in B] for a in A])


@pytest.mark.parametrize("name", RECOGNISED | OTHERS)
def test_scores_are_those_of_calling_the_kernel_on_every_pair(name):
    kernel = (RECOGNISED | OTHERS)[name]
    model = svmTrain(X, y, 2, kernel, 1e-7)
    peer = SVC(C=2, kernel="precomputed", tol=1e-7).fit(values(kernel, X, X), y)
    points = np.vstack([X, NEW])
    K = values(kernel, points, X)
    assert model.decision(points) == pytest.approx(peer.decision_function(K), abs=1e-3, rel=1e-4)
    own = K[:, model.support] @ (model.alphas * model.y) + model.b
    assert model.decision(points) == pytest.approx(own, abs=1e-9)
    assert model.kernelFunction is kernel
    assert model.linear == (name == "linear")
    assert model.slow == (name in OTHERS)


@pytest.mark.parametrize("name", RECOGNISED)
def test_recognised_kernels_are_not_called_on_every_pair(name):
    calls = []
    model = svmTrain(X, y, 1, lambda a, b: calls.append(1) or RECOGNISED[name](a, b))
    svmPredict(model, NEW)
    assert len(calls) < 3 * len(X)


@pytest.mark.parametrize("scale", [1e-3, 1, 300])
@pytest.mark.parametrize(
    "kernel",
    [
        lambda a, b: np.tanh(a @ b),
        lambda a, b: np.tanh(2 * (a @ b) + 1),
        lambda a, b: (a @ b / 1e5 - 1) ** 2,
        lambda a, b: (a @ b / 1e5 - 1) ** 3,
        lambda a, b: (a @ b / 1e6 + 1) ** 7,
    ],
)
def test_functions_of_the_product_are_recognised_in_any_units(kernel, scale):
    model = svmTrain((X + 3) * scale, y, 0.01, kernel)
    assert not model.slow
    expected = values(kernel, NEW * scale, model.X) @ (model.alphas * model.y) + model.b
    assert model.decision(NEW * scale) == pytest.approx(expected, abs=1e-9)


def test_a_model_keeps_the_sigma_that_it_was_trained_with():
    sigma = 0.5
    model = svmTrain(X, y, 1, lambda a, b: gaussianKernel(a, b, sigma))
    before = model.decision(NEW)
    sigma = 5
    assert np.array_equal(model.decision(NEW), before)


@pytest.mark.parametrize(
    "wrong",
    [
        lambda a, b: np.exp(-np.linalg.norm(a - b) / (2 * 0.2**2)),
        lambda a, b: np.exp(-np.sum((a - b) ** 2) / (2 * 0.2)),
        lambda a, b: np.exp(-(np.sum(a - b) ** 2) / (2 * 0.2**2)),
        lambda a, b: np.exp(np.sum((a - b) ** 2) / 20),
        lambda a, b: -np.sum((a - b) ** 2),
        lambda a, b: 0,
    ],
)
def test_a_wrong_gaussian_changes_the_boundary(wrong):
    grid = np.mgrid[-2:2:15j, -2:2:15j].reshape(2, -1).T
    right = svmPredict(svmTrain(X, y, 1, lambda a, b: gaussianKernel(a, b, 0.2)), grid)
    assert np.mean(svmPredict(svmTrain(X, y, 1, wrong), grid) != right) > 0.02


@pytest.mark.parametrize(
    ("kernel", "C", "message"),
    [
        (lambda a, b: None, 1, "returned None"),
        (lambda a, b: math.nan, 1, "returned nan"),
        (lambda a, b: 1j, 1, "returned 1j"),
        (lambda a, b: math.inf if is_odd_row(a) else 1.0, 1, "returned inf"),
        (lambda a, b: np.exp(-((a - b) ** 2)), 1, r"shape \(2,\)"),
        (lambda a, b: np.exp(-np.sum(a - b)), 1, "must be symmetric"),
        (lambda a, b: np.exp(5 * np.sum((a - b) ** 2)), 1, "check the kernel's formula"),
        (lambda a, b: -bell(a, b), math.inf, "cannot separate"),
    ],
)
def test_unusable_kernels_are_refused(kernel, C, message):
    with pytest.raises(ValueError, match=message):
        svmTrain(X, y, C, kernel)


@pytest.mark.parametrize(
    "error", [NotImplementedError("a stub"), ValueError(), KeyboardInterrupt()]
)
def test_a_kernels_own_exception_passes_through(error):
    def kernel(a, b):
        raise error

    with pytest.raises(type(error)) as caught:
        svmTrain(X, y, 1, kernel)
    assert caught.value is error


def test_the_given_kernels():
    assert linearKernel([1, 2, 1], [[0], [4], [-1]]) == 7
    assert gaussianKernel([1, 2, 1], [[0], [4], [-1]], 2) == pytest.approx(math.exp(-9 / 8))
    assert gaussianKernel(np.uint8([0]), np.uint8([2]), 1) == pytest.approx(math.exp(-2))


FAMILIES = {
    "polynomial": lambda a, b, d: (a @ b + 1) ** d,
    "tanh": lambda a, b, d: np.tanh(a @ b / d),
    "rational": lambda a, b, d: 1 / (1 + d * (a - b) @ (a - b)),
    "so narrow that it is 0 on all pairs": lambda a, b, d: np.exp(-1e7 * d * np.abs(a - b).sum()),
    "differs on one row": lambda a, b, d: bell(a, b) + d * is_odd_row(a) * is_odd_row(b),
}


@pytest.mark.parametrize("name", FAMILIES)
def test_a_model_never_answers_with_a_kernel_that_has_changed(name):
    d = 3
    model = svmTrain(X, y, 1, lambda a, b: FAMILIES[name](a, b, d))
    before = model.decision(NEW)
    d = 2
    if model.slow:
        with pytest.raises(ValueError, match="kernel has changed"):
            svmPredict(model, NEW)
        d = 3
    assert np.array_equal(model.decision(NEW), before)


@pytest.mark.parametrize("name", RECOGNISED)
def test_a_model_with_a_recognised_lambda_can_be_pickled(name):
    model = svmTrain(X + (name == "linear") * 100, y, 1, lambda a, b: RECOGNISED[name](a, b))
    copy = pickle.loads(pickle.dumps(model))
    assert np.array_equal(copy.decision(NEW), model.decision(NEW))
    assert copy.kernelFunction(X[0], X[1]) == pytest.approx(values(RECOGNISED[name], X, X)[0, 1])


def test_a_narrow_gaussian_with_a_width_per_feature_is_not_taken_for_a_round_one():
    def kernel(a, b):
        return np.exp(-((a - b) ** 2) @ [1e8, 4e8])

    model, near = svmTrain(X, y, 1, kernel), X + np.array([1e-4, 0])
    expected = values(kernel, near, model.X) @ (model.alphas * model.y) + model.b
    assert model.decision(near) == pytest.approx(expected)


@pytest.mark.parametrize("name", ["linear", "course", "Laplacian", "polynomial", "nearly Gaussian"])
@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_predict_refuses_what_is_not_a_number(name, bad):
    model = svmTrain(X * [1, 0], y, 1, (RECOGNISED | OTHERS)[name])
    many = np.tile(X, (30, 1))
    many[-1, 1] = bad
    with pytest.raises(ValueError, match=r"X\[2699, 1\]"):
        svmPredict(model, many)


def test_predict_refuses_a_score_that_overflows():
    with pytest.raises(ValueError, match="too large"):
        svmPredict(svmTrain(X / 100, y, 1e4, linearKernel), [1e308, -1e308])

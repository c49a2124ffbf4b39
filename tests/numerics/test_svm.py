"""svmTrain and svmPredict: optimality, agreement with LIBSVM, and the course's numbers."""

import pickle
import subprocess
import sys
import tracemalloc
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import loadmat
from scipy.spatial.distance import cdist
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from ex_svm import dataset3Params, gaussianKernel, linearKernel, svmPredict, svmTrain
from mlclass.numerics.svm import matrix, progress, solver, working_sets
from mlclass.numerics.svm.dual import Dual
from mlclass.numerics.svm.kernels import Gaussian, OfProduct
from mlclass.numerics.svm.low_rank import head_start
from mlclass.numerics.svm.triangle import Triangle

POINTS = [[2, 3], [4, 1], [5, 1]]


def blobs(m, n, seed=0):
    rng = np.random.default_rng(seed)
    y = np.arange(m) % 2
    return rng.normal(size=(m, n)) + y[:, None] * 2 / np.sqrt(n), y


def kernel_for(sigma):
    return partial(gaussianKernel, sigma=sigma) if sigma else linearKernel


def gram(A, B, sigma):
    if sigma:
        return np.exp(-cdist(A, B, "sqeuclidean") / (2 * sigma**2))
    centre = B.mean(axis=0)
    return (A - centre) @ (B - centre).T


def assert_optimal(model, X, y, C, sigma, tol=1e-3):
    """Check feasibility and the KKT conditions from scratch; return the dual objective."""
    signs, alphas = 2.0 * y - 1, np.zeros(len(y))
    alphas[model.support] = model.alphas
    assert np.array_equal(model.X, X[model.support])
    assert np.array_equal(model.y, signs[model.support])
    assert ((model.alphas > 0) & (model.alphas <= C)).all()
    assert abs(alphas @ signs) <= 1e-10 * alphas.sum()
    sums = gram(X, model.X, sigma) @ (model.alphas * model.y)
    shift = 0 if sigma else model.w @ model.X.mean(axis=0)
    scores = sums + shift + model.b
    assert (signs * scores)[alphas < C].min(initial=1) > 1 - tol
    assert (signs * scores)[alphas > 0].max() < 1 + tol
    assert model.decision(X) == pytest.approx(scores, abs=1e-5)
    return alphas.sum() - (alphas * signs) @ sums / 2


def libsvm_objective(X, y, C, sigma):
    K = gram(X, X, sigma)
    peer = SVC(C=C, kernel="precomputed", tol=1e-5).fit(K, y)
    beta, rows = peer.dual_coef_[0], peer.support_
    return np.abs(beta).sum() - beta @ K[np.ix_(rows, rows)] @ beta / 2


AWKWARD = {
    "plain": lambda X, y: (X, y),
    "duplicate rows": lambda X, y: (np.tile(X[:50], (8, 1)), np.tile(y[:50], 8)),
    "conflicting labels": lambda X, y: (np.vstack([X, X[:99]]), np.append(y, 1 - y[:99])),
    "99 to 1": lambda X, y: (X, (np.arange(len(y)) % 100 == 1).astype(int)),
    "unscaled": lambda X, y: (X * [12, 1, 1e-3], y),
    "far from the origin": lambda X, y: (X + 1e7, y),
    "all rows equal": lambda X, y: (np.ones_like(X), y),
    "sorted by class": lambda X, y: (X[y.argsort()], np.sort(y)),
}


@pytest.mark.parametrize("sigma", [None, 1.0])
@pytest.mark.parametrize("case", AWKWARD)
def test_objective_agrees_with_libsvm(case, sigma):
    X, y = AWKWARD[case](*blobs(400, 3))
    objective = assert_optimal(svmTrain(X, y, 1, kernel_for(sigma)), X, y, 1, sigma)
    assert objective == pytest.approx(libsvm_objective(X, y, 1, sigma), rel=1e-5)


@pytest.mark.parametrize(
    ("m", "n", "C", "sigma", "tol"),
    [
        pytest.param(5000, 2, 10, 0.7, 1e-3, id="split into quarters"),
        pytest.param(3000, 10, 100, None, 1e-3, id="more free rows than dimensions"),
        pytest.param(1200, 12, 100, 2.0, 1e-3, id="single precision, many free rows"),
        pytest.param(1200, 12, 100, 2.0, 1e-8, id="beyond single precision"),
        pytest.param(2500, 3, 1, 0.3, 1e-3, id="narrow kernel, few features"),
        pytest.param(1500, 200, 3, None, 1e-3, id="linear, too wide for a head start"),
        pytest.param(1100, 80, 1, 7.0, 1e-3, id="cached rows"),
        pytest.param(900, 200, 3, 6.0, 1e-3, id="the whole matrix at once"),
        pytest.param(1000, 600, 1, None, 1e-3, id="wide and linear"),
        pytest.param(300, 2, 1e6, 1.0, 1e-3, id="huge C"),
        pytest.param(300, 2, 1e-6, 1.0, 1e-3, id="tiny C"),
        pytest.param(300, 2, 10, 0.005, 1e-11, id="narrow kernel, tiny tol"),
        pytest.param(300, 40, np.inf, 5.0, 1e-3, id="hard margin"),
    ],
)
def test_kkt_conditions_hold(m, n, C, sigma, tol):
    X, y = blobs(m, n)
    assert_optimal(svmTrain(X, y, C, kernel_for(sigma), tol), X, y, C, sigma, tol)


@pytest.mark.parametrize("sigma", [None, 1.0, 1e3])
def test_features_on_wildly_different_scales(sigma):
    X, y = blobs(500, 3)
    X = X * [1e4, 1, 1e-2]
    assert_optimal(svmTrain(X, y, 1, kernel_for(sigma)), X, y, 1, sigma)


COLUMNS = {  # offset and spread
    "plain": (0, 1),
    "year": (2007, 10),
    "price": (5e5, 2e5),
    "rate": (0.05, 0.02),
    "nanometres": (0, 1e-9),
    "seconds over an hour": (1.7e9, 1e3),
    "milliseconds over a second": (1.7e12, 300),
    "milliseconds over a year": (1.7e12, 1e10),
}


@pytest.mark.parametrize("column", COLUMNS)
@pytest.mark.parametrize("other", ["plain", "year", "rate"])
@pytest.mark.parametrize("C", [0.01, 100])
def test_awkward_units_give_the_optimum_or_an_error(column, other, C):
    X, y = blobs(60, 2)
    offsets, spreads = np.transpose([COLUMNS[column], COLUMNS[other]])
    X = X * spreads + offsets
    try:
        model = svmTrain(X, y, C, linearKernel)
    except ValueError as error:
        assert "normalise the features" in str(error)
        assert C * spreads.max() ** 2 > 1e10
        return
    # Weak duality, in exact arithmetic: no w and b cost less than the dual objective.
    exact = np.vectorize(Fraction, otypes=[object])
    w, beta = exact(model.w), exact(model.alphas * model.y)
    margins = (2 * y - 1) * (exact(X) @ w + Fraction(model.b))
    cost = w @ w / 2 + C * np.maximum(1 - margins, 0).sum()
    v = beta @ (exact(model.X) - exact(offsets))
    assert float(cost) == pytest.approx(float(np.abs(beta).sum() - v @ v / 2), rel=1e-3)
    assert model.decision(X) * (2 * y - 1) == pytest.approx(margins.astype(float), abs=1e-4)


@pytest.mark.parametrize("seed", range(8))
def test_a_few_huge_multipliers_among_small_ones_keep_their_digits(seed):
    X, y = blobs(530, 8, seed)
    X[[101, 103]] = X[[100, 102]] + 0.01  # of the other class
    assert_optimal(svmTrain(X, y, 3000, kernel_for(0.3)), X, y, 3000, 0.3)


def test_one_wild_value_does_not_stop_a_linear_fit():
    X, y = blobs(1000, 5)
    X[5, 1] = 999_999
    model = svmTrain(X, y, 1, linearKernel)
    without = svmTrain(np.delete(X, 5, axis=0), np.delete(y, 5), 1, linearKernel)
    assert model.w == pytest.approx(without.w, abs=0.01)


def test_clusters_far_from_each_other_keep_their_digits():
    X, y = blobs(300, 2)
    X[150:] += 1e7
    assert_optimal(svmTrain(X, y, 10, kernel_for(1.0)), X, y, 10, 1.0)


@pytest.mark.parametrize("cached_rows", [40, 300])
def test_small_cache_and_more_free_rows_than_a_block_holds(monkeypatch, cached_rows):
    X, y = blobs(900, 70)
    monkeypatch.setattr(working_sets, "BLOCK_ROWS", 200)
    small = partial(matrix.KernelMatrix, cache_bytes=cached_rows * 900 * 8)
    monkeypatch.setattr(solver, "KernelMatrix", small)
    assert_optimal(svmTrain(X, y, 10, kernel_for(6.0)), X, y, 10, 6.0)


@pytest.mark.parametrize(("n", "sigma"), [(6, 0.8), (300, None)])
def test_a_crowd_of_free_rows_is_solved_apart_from_the_rest(monkeypatch, n, sigma):
    X, y = blobs(1600, n)
    X[:800, 0] += 6 * y[:800] - 3  # these rows need no attention
    monkeypatch.setattr(working_sets, "CROWD", 100)
    monkeypatch.setattr(solver, "KernelMatrix", partial(matrix.KernelMatrix, cache_bytes=4_000_000))
    monkeypatch.setattr(solver, "_gains_from_single_precision", lambda *_: False)
    assert_optimal(svmTrain(X, y, 1, kernel_for(sigma)), X, y, 1, sigma)


def test_sums_of_rows_are_right_when_only_the_lasting_ones_are_cached():
    X, _ = blobs(900, 3)
    kernel, K = Gaussian(10, 0.5, np.zeros(3)), gram(X, X, 1.0)
    cached = matrix.KernelMatrix(kernel, kernel.prepare(X, np.float32))
    for rows in (np.arange(400), np.arange(200, 700)):
        sums = cached.times(rows, X[rows, 0], lasting=rows % 2 == 0)
        assert sums == pytest.approx(X[rows, 0] @ K[rows], abs=1e-3)


@pytest.mark.parametrize("kept_tiles", [0, 4, 6])
def test_products_from_the_triangle_are_those_of_the_matrix(kept_tiles):
    X, _ = blobs(1300, 3)
    kernel = Gaussian(10, 0.5, np.zeros(3))
    triangle = Triangle(kernel, kernel.prepare(X), kept_tiles * 512 * 512 * 8)
    for weights in (X[:, 0], X[:, 1], X[:, 2] * (X[:, 0] > 2)):
        assert triangle.times(weights) == pytest.approx(weights @ gram(X, X, 1.0), abs=1e-9)


@pytest.mark.parametrize("ones", [0.5, 0.05])
def test_a_nearly_diagonal_kernel_that_outgrows_the_cache(monkeypatch, ones):
    X, y = blobs(1500, 20)[0], (np.arange(1500) < 1500 * ones) * 1
    monkeypatch.setattr(solver, "KernelMatrix", partial(matrix.KernelMatrix, cache_bytes=4_000_000))
    assert_optimal(svmTrain(X, y, 1.5, kernel_for(1.3)), X, y, 1.5, 1.3)


@given(
    rows=st.lists(st.tuples(*3 * [st.integers(-3, 3)]), min_size=2, max_size=30),
    C=st.sampled_from([0.01, 1, 1000]),
    sigma=st.sampled_from([None, 0.1, 2.0, 30.0]),
)
def test_degenerate_grids_are_solved(rows, C, sigma):
    X, y = np.array(rows, float)[:, :2], np.array(rows)[:, 2] % 2
    y[:2] = 0, 1
    assert_optimal(svmTrain(X, y, C, kernel_for(sigma)), X, y, C, sigma)


@pytest.mark.parametrize("C", [6.5, 100, np.inf])
def test_worked_example(C):
    model = svmTrain(POINTS, [1, 0, 0], C, linearKernel, 1e-9)
    assert list(model.support) == [0, 1]
    assert model.alphas == pytest.approx([1 / 4, 1 / 4])
    model = svmTrain(POINTS, [1, 0, 1], C, linearKernel, 1e-9)
    assert model.alphas == pytest.approx([3 / 2, 13 / 2, 5])
    assert [*model.w, model.b] == pytest.approx([2, 3, -12])


@pytest.mark.parametrize(("m", "n", "sigma"), [(6, 1, None), (3000, 5, None), (300, 2, 1.0)])
def test_hard_margin_refuses_classes_that_overlap(m, n, sigma):
    X, y = blobs(m, n)
    if sigma or m < 10:
        X[1] = X[0]
    with pytest.raises(ValueError, match="cannot separate"):
        svmTrain(X, y, np.inf, kernel_for(sigma))


def test_failure_to_converge_names_its_cause(monkeypatch):
    X, y = blobs(200, 2)
    with pytest.raises(ValueError, match="normalise the features"):
        svmTrain(X * 1e9, y, 1, linearKernel)
    with pytest.raises(ValueError, match="tol = 1e-30 is too small"):
        svmTrain(X, y, 1, linearKernel, 1e-30)
    monkeypatch.setattr(solver, "Progress", lambda label, limit: progress.Progress(label, limit=10))
    with pytest.raises(ValueError, match="does not converge"):
        svmTrain(X, y, 1, linearKernel)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": [[2, 3], [4, np.nan], [5, 1]]}, r"X\[1, 1\] is NaN"),
        ({"X": np.multiply(POINTS, 1e200)}, "too large"),
        ({"Y": [1, 1, 1]}, "one class"),
        ({"Y": [1, -1, 1]}, "0 or 1"),
        ({"Y": [1, 0]}, "one row per example"),
        *[({"C": C}, "C must be") for C in (0, -1, np.nan, -np.inf, "1", None)],
        ({"tol": 0}, "tol must be"),
        ({"kernelFunction": "linear"}, "must be a function"),
    ],
)
def test_bad_arguments(change, message):
    good = {"X": POINTS, "Y": [1, 0, 0], "C": 1, "kernelFunction": linearKernel}
    with pytest.raises(ValueError, match=message):
        svmTrain(**good | change)


@pytest.mark.parametrize("sigma", [None, 1.0])
def test_predict_takes_rows_or_one_vector(sigma):
    X, y = blobs(60, 2)
    model = svmTrain(X, y.astype(np.uint8)[:, None], 1, kernel_for(sigma))
    labels = svmPredict(model, X)
    assert np.array_equal(labels, model.decision(X) >= 0)
    for one in (X[7], list(X[7]), X[7][None], X[7][:, None]):
        assert list(svmPredict(model, one)) == [labels[7]]
    for bad, message in [(X.T, "transposed"), (np.ones((5, 3)), "ones"), ([0, np.nan], "NaN")]:
        with pytest.raises(ValueError, match=message):
            svmPredict(model, bad)
    with pytest.raises(ValueError, match="swapped"):
        svmPredict(X, model)


def test_a_score_of_zero_is_class_1():
    model = svmTrain([[-1], [1]], [0, 1], 10, linearKernel)
    assert list(svmPredict(model, [-1e-9, 0, 1e-9])) == [0, 1, 1]


BLOCKS = {  # each of these takes two examples, or a matrix and a transposed matrix
    "polynomial": lambda a, b: (a @ b / 3 + 1) ** 3,
    "tanh": lambda a, b: np.tanh(a @ b / 5 - 0.5),
}


@pytest.mark.parametrize("name", BLOCKS)
def test_kkt_conditions_hold_for_functions_of_the_product(name):
    X, y = blobs(1500, 4)
    model = svmTrain(X, y, 5, BLOCKS[name])
    alphas = np.zeros(len(y))
    alphas[model.support] = model.alphas
    margins = (2 * y - 1) * (BLOCKS[name](X, model.X.T) @ (model.alphas * model.y) + model.b)
    assert margins[alphas < 5].min() > 1 - 1e-3
    assert margins[alphas > 0].max() < 1 + 1e-3
    assert abs(model.alphas @ model.y) < 1e-9


@pytest.mark.parametrize("offset", [0, 1, 10])
@pytest.mark.parametrize("degree", [1, 2, 4])
def test_a_polynomials_features_give_its_values(degree, offset):
    X, _ = blobs(20, 3)
    G = OfProduct(1, 0.3, offset, degree).features(X, 35)
    assert G @ G.T - 1 + offset**degree == pytest.approx((0.3 * X @ X.T + offset) ** degree)


@pytest.mark.parametrize("C", [0.01, 1, 1000])
def test_the_head_start_alone_nearly_reaches_libsvms_objective(C):
    X, y = blobs(300, 4)
    signs = 2.0 * y - 1
    dual = Dual(np.zeros(300), signs, C * (y - 1.0), C * (y + 0.0), np.ones(300))
    head_start(np.column_stack([X, np.ones(300)]), dual, progress.Progress(""))
    w = dual.beta @ X
    assert dual.beta @ signs - w @ w / 2 == pytest.approx(libsvm_objective(X, y, C, None), rel=1e-4)
    assert dual.residual == pytest.approx(signs - X @ w)
    assert np.array_equal(dual.clip(dual.beta), dual.beta)
    assert abs(dual.beta.sum()) < 1e-11 * C


def test_multipliers_balance_when_the_kernel_is_nearly_constant():
    X, y = blobs(300, 40)
    model = svmTrain(X * 1e-5, y * (np.arange(300) < 40), 0.004, lambda a, b: (a @ b / 40 + 1) ** 2)
    assert abs(model.alphas @ model.y) < 1e-12


@pytest.mark.parametrize(("m", "n", "sigma"), [(3500, 3, 0.5), (2200, 70, 5.0)])
def test_the_number_of_threads_does_not_change_the_model(m, n, sigma):
    X, y = blobs(m, n)
    with threadpool_limits(1):
        one = svmTrain(X, y, 1, kernel_for(sigma))
    with threadpool_limits(3):
        three = svmTrain(X, y, 1, kernel_for(sigma))
    assert np.array_equal(one.alphas, three.alphas)


@pytest.mark.parametrize("name", ["Gaussian", *BLOCKS])
def test_predictions_next_to_the_boundary_have_the_sign_of_the_score(name):
    X, y = blobs(400, 2)
    model = svmTrain(X, y, 1, BLOCKS.get(name, kernel_for(1.0)))
    low, high = X[model.decision(X) < 0][:150], X[model.decision(X) >= 0][:150]
    for _ in range(30):
        middle = (low + high) / 2
        above = (model.decision(middle) >= 0)[:, None]
        low, high = np.where(above, low, middle), np.where(above, middle, high)
    points = np.vstack([low, high, X, [[1e30, 0]]])
    K = BLOCKS[name](points, model.X.T) if name in BLOCKS else gram(points, model.X, 1.0)
    expected = K @ (model.alphas * model.y) + model.b >= 0
    assert np.array_equal(svmPredict(model, points), expected)


def test_training_is_repeatable_and_the_model_is_self_contained():
    X, y = blobs(700, 2)
    before = X.copy()
    first, second = (svmTrain(X, y, 1, kernel_for(1.0)) for _ in range(2))
    assert np.array_equal(X, before)
    assert np.array_equal(first.alphas, second.alphas)
    X[:] = 0
    copy = pickle.loads(pickle.dumps(first))
    assert np.array_equal(copy.decision(before), second.decision(before))
    assert len(repr(first)) < 80


def test_memory_stays_far_below_the_kernel_matrix():
    X, y = blobs(10_000, 2)  # whose matrix would take 800 MB
    tracemalloc.start()
    svmPredict(svmTrain(X, y, 1, kernel_for(1.0)), X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40e6


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_is_shown_only_in_a_terminal(monkeypatch, capsys, terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    svmTrain(*blobs(100, 2), 1, linearKernel)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "DELAY", 0)
    svmTrain(*blobs(100, 2), 1, linearKernel)
    assert ("Training" in capsys.readouterr().err) == terminal


def test_small_problems_load_no_slow_module():
    script = """if True:
        import sys
        from ex_svm import dataset3Params
        X, y = [[0, 0], [1, 2], [3, 1], [2, 2]], [0, 1, 1, 0]
        dataset3Params(X, y, X, y)
        print(sorted({"scipy", "tqdm"} & set(sys.modules)))"""
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"[]"


def test_dataset3params_agrees_with_a_libsvm_grid():
    (X, y), (Xval, yval) = blobs(40, 2), blobs(60, 2, seed=1)
    values = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30]
    errors = [
        (np.sum(SVC(C=C, gamma=0.5 / sigma**2).fit(X, y).predict(Xval) != yval), C, sigma)
        for C in values
        for sigma in values
    ]
    assert dataset3Params(X, y, Xval, yval) == min(errors)[1:]


def test_course_data_gives_the_converged_answers(course_data):
    one, two, three, spam = (
        loadmat(course_data / f"{name}.mat")
        for name in ("ex6data1", "ex6data2", "ex6data3", "spamTrain")
    )
    model = svmTrain(one["X"], one["y"], 1, linearKernel)
    assert [*model.w, model.b] == pytest.approx([1.406673, 2.133203, -10.345006], abs=0.02)
    model = svmTrain(two["X"], two["y"], 1, kernel_for(0.1))
    assert np.sum(svmPredict(model, two["X"]) != two["y"].ravel()) == 9
    assert dataset3Params(three["X"], three["y"], three["Xval"], three["yval"]) == (1, 0.1)
    model = svmTrain(spam["X"], spam["y"], 0.1, linearKernel)
    assert np.sum(svmPredict(model, spam["X"]) != spam["y"].ravel()) == 7
    assert np.sort(model.w)[:-4:-1] == pytest.approx([0.500595, 0.465923, 0.422872], abs=0.003)

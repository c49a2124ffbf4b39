"""The L1 trainers, against scikit-learn, closed forms and the conditions for a minimum."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.linear_model import Lasso, LassoLars, LogisticRegression

from ex2_logistic.mapFeature import mapFeature
from ex2_logistic.trainLogisticL1 import trainLogisticL1
from ex5_biasvariance.trainLasso import trainLasso
from mlclass import fit_l1, load

TRAIN = {"squared": trainLasso, "logistic": trainLogisticL1}
each_loss = pytest.mark.parametrize("loss", TRAIN)


def make(loss, m=80, n=10, correlation=0.0, seed=0):
    """Return X with ones and n features, and a noisy y that depends on the first three."""
    rng = np.random.default_rng(seed)
    features = np.sqrt(1 - correlation) * rng.normal(size=(m, n))
    features += np.sqrt(correlation) * rng.normal(size=(m, 1))
    y = 0.5 + features[:, :3] @ [1.5, -1, 0.5][:n] + rng.logistic(size=m)
    return np.column_stack([np.ones(m), features]), y if loss == "squared" else (y > 0) * 1.0


def objective(loss, X, y, lambda_, theta):
    scores = X @ theta
    losses = (scores - y) ** 2 / 2 if loss == "squared" else np.logaddexp(0, scores) - y * scores
    return (losses.sum() + lambda_ * np.abs(theta[1:]).sum()) / len(y)


def scikit_learn(loss, X, y, lambda_):
    if loss == "squared":
        model = Lasso(lambda_ / len(y), tol=1e-13, max_iter=10**6)
    else:
        model = LogisticRegression(
            l1_ratio=1, C=1 / lambda_, solver="saga", tol=1e-11, max_iter=10**6, random_state=0
        )
    model.fit(X[:, 1:], y)
    return np.append(model.intercept_, model.coef_)


def assert_agree(loss, X, y, lambda_, theta, expected):
    assert objective(loss, X, y, lambda_, theta) == pytest.approx(
        objective(loss, X, y, lambda_, expected), abs=1e-8, rel=0
    )
    np.testing.assert_array_equal(theta == 0, expected == 0)


def assert_minimum(loss, X, y, lambda_, theta):
    """KKT: the penalty balances the slope at a weight, and outweighs it at a zero."""
    slopes = X.T @ ((X @ theta if loss == "squared" else expit(X @ theta)) - y)
    penalty = np.append(0, np.full(len(theta) - 1, lambda_))
    misses = np.where(theta == 0, abs(slopes) - penalty, abs(slopes + penalty * np.sign(theta)))
    assert (misses <= 1e-9 * np.linalg.norm(X, axis=0) * np.linalg.norm(y)).all()


@each_loss
@pytest.mark.parametrize("lambda_", [1, 4])
@pytest.mark.parametrize(
    ("m", "n", "correlation"), [(80, 10, 0), (80, 10, 0.95), (25, 40, 0), (30, 130, 0.5)]
)
def test_agrees_with_scikit_learn(loss, m, n, correlation, lambda_):
    X, y = make(loss, m, n, correlation)
    theta = TRAIN[loss](X, y, lambda_)
    assert theta.shape == (n + 1,)
    assert_agree(loss, X, y, lambda_, theta, scikit_learn(loss, X, y, lambda_))


@each_loss
@pytest.mark.parametrize("lambda_", [5, 100])
def test_agrees_with_scikit_learn_on_many_rows(loss, lambda_):
    X, y = make(loss, 6000, 60)
    X[:, -1] = np.arange(len(X)) % 2  # a sample of the even rows never sees this feature
    assert_agree(loss, X, y, lambda_, TRAIN[loss](X, y, lambda_), scikit_learn(loss, X, y, lambda_))


@each_loss
@pytest.mark.parametrize("correlation", [0, 0.9])
def test_hundreds_of_weights_reach_the_minimum_and_skip_a_repeated_column(loss, correlation):
    X, y = make(loss, 1500, 260, correlation)
    X[:, -1] = X[:, 1]
    theta = TRAIN[loss](X, y, 0.2)
    assert_minimum(loss, X, y, 0.2, theta)
    assert theta[-1] == 0
    assert np.count_nonzero(theta) > 200


def test_lasso_on_orthogonal_columns_is_soft_thresholding():
    X = [[1, 1, 1, 1], [1, -1, 1, -1], [1, 1, -1, -1], [1, -1, -1, 1]]
    y = np.dot(X, [7, 3, -2, 0.5])
    assert trainLasso(X, y, 4) == pytest.approx([7, 2, -1, 0], rel=1e-12, abs=0)


def test_logistic_on_two_points_has_a_closed_form():
    # The slope of the summed loss is -2 sigmoid(-w), and lambda = 0.2 balances it at w = log 9.
    assert trainLogisticL1([[1, -1], [1, 1]], [0, 1], 0.2) == pytest.approx(
        [0, np.log(9)], abs=1e-9
    )


@each_loss
def test_a_repeated_column_gets_no_weight(loss):
    X, y = make(loss)
    repeated = np.column_stack([X, X[:, 1], -X[:, 2]])
    expected = np.append(scikit_learn(loss, X, y, 1), [0, 0])
    assert_agree(loss, repeated, y, 1, TRAIN[loss](repeated, y, 1), expected)


@each_loss
@pytest.mark.parametrize("lambda_", [0, 1])
def test_constant_columns_get_no_weight(loss, lambda_):
    X, y = make(loss)
    padded = np.column_stack([X, np.tile([0, 0.1, 1, -3e7], (len(X), 1))])
    expected = np.append(TRAIN[loss](X, y, lambda_), np.zeros(4))
    assert TRAIN[loss](padded, y, lambda_) == pytest.approx(expected, rel=1e-8, abs=0)


@each_loss
def test_moving_a_column_far_from_zero_changes_only_the_intercept(loss):
    X, y = make(loss)
    expected = scikit_learn(loss, X, y, 1)
    X[:, 1] += 1e7
    expected[0] -= 1e7 * expected[1]
    assert_agree(loss, X, y, 1, TRAIN[loss](X, y, 1), expected)


def test_lasso_on_unscaled_columns_and_targets():
    X, y = make("squared")
    X, y = X * np.append(1, np.logspace(-5, 5, 10)), 100 * y + 1e5
    assert_agree("squared", X, y, 50, trainLasso(X, y, 50), scikit_learn("squared", X, y, 50))


def test_lambda_0_is_least_squares_even_on_raw_powers():
    x = np.linspace(-50, 40, 30)
    X, y = x[:, None] ** np.arange(11), 10 * np.sin(x / 7)
    expected = np.polynomial.polynomial.polyfit(x, y, 10)
    assert_agree("squared", X, y, 0, trainLasso(X, y, 0), expected)


def test_columns_too_dependent_to_solve_for_are_refused():
    X = np.linspace(0, 1, 100)[:, None] ** np.arange(17)
    y = np.random.default_rng(0).normal(size=100)
    with pytest.raises(ValueError, match="did not converge: the columns of X are too nearly dep"):
        trainLasso(X, y, 0)
    assert_minimum("squared", X, y, 1e-4, trainLasso(X, y, 1e-4))


def test_a_fit_to_the_last_digits_of_a_column_is_refused():
    with pytest.raises(ValueError, match="so nearly constant"):
        trainLasso([[1, 0.3], [1, 0.1 + 0.2]], [0, 1], 0)


def test_lambda_0_interpolates_with_more_features_than_rows():
    X, y = make("squared", 10, 120)
    assert X @ trainLasso(X, y, 0) == pytest.approx(y, abs=1e-9)


def test_lambda_0_is_plain_logistic_regression():
    X, y = make("logistic")
    model = LogisticRegression(C=np.inf, solver="newton-cg", tol=1e-12).fit(X[:, 1:], y)
    expected = np.append(model.intercept_, model.coef_)
    assert_agree("logistic", X, y, 0, trainLogisticL1(X, y, 0), expected)


@each_loss
@pytest.mark.parametrize("n", [10, 120])
def test_only_the_intercept_is_left_from_the_critical_lambda_up(loss, n):
    X, y = make(loss, n=n)
    critical = np.abs((y - y.mean()) @ X).max()
    intercept = y.mean() if loss == "squared" else np.log(y.mean() / (1 - y.mean()))
    for lambda_ in (critical * (1 + 1e-6), 1e308):
        assert TRAIN[loss](X, y, lambda_) == pytest.approx([intercept] + [0] * n, rel=1e-8, abs=0)
    assert np.count_nonzero(TRAIN[loss](X, y, critical * (1 - 1e-6))) == 2


def test_lasso_on_a_constant_target_or_one_example():
    X, _ = make("squared", n=2)
    assert trainLasso(X, np.full(len(X), 0.1), 1) == pytest.approx([0.1, 0, 0], rel=1e-12, abs=0)
    assert trainLasso([[1, 2, 3]], [5], 1).tolist() == [5, 0, 0]


@settings(max_examples=300)
@given(
    loss=st.sampled_from(list(TRAIN)),
    m=st.integers(2, 60),
    n=st.sampled_from([1, 3, 12, 40, 130]),
    correlation=st.sampled_from([0, 0.9, 0.9999]),
    lambda_=st.sampled_from([1e-8, 1e-3, 0.1, 0.5, 2, 30]),
    twist=st.sampled_from(["none", "binary", "repeated", "unscaled", "offset", "no ones"]),
    seed=st.integers(0, 10**6),
)
def test_the_result_is_a_minimum(loss, m, n, correlation, lambda_, twist, seed):
    X, y = make(loss, m, n, correlation, seed)
    assume(y.min() < y.max())
    rng = np.random.default_rng(seed + 1)
    if twist == "binary":
        X = (X > 0) * 1.0
    elif twist == "repeated":
        X[:, 1:] = X[:, rng.integers(0, n + 1, n)]
    elif twist == "unscaled":
        X *= 10.0 ** rng.integers(-4, 5, n + 1)
    elif twist == "offset":
        X[:, 1:] += 10.0 ** rng.integers(0, 4, n)
    elif twist == "no ones":
        X[:, 0] = rng.uniform(0.1, 3, m)
    assert_minimum(loss, X, y, lambda_, TRAIN[loss](X, y, lambda_))


def test_the_lasso_path_on_the_dam(course_data):
    dam = load(course_data / "ex5data1.mat")
    powers, y = dam["X"] ** np.arange(1, 9), dam["y"].ravel()
    X = np.column_stack([np.ones(12), (powers - powers.mean(axis=0)) / powers.std(axis=0, ddof=1)])
    for lambda_ in np.logspace(-3, 3, 60):
        model = LassoLars(lambda_ / 12).fit(X[:, 1:], y)
        weights = model.coef_.round(12)  # LARS leaves rounding error in a weight that it drops
        expected = np.append(model.intercept_, weights)
        assert_agree("squared", X, y, lambda_, trainLasso(X, y, lambda_), expected)


def test_the_logistic_path_on_the_microchips(course_data):
    chips = load(course_data / "ex2data2.txt")
    X, y = mapFeature(chips[:, 0], chips[:, 1]), chips[:, 2]
    for lambda_ in np.logspace(-3, 2, 40):
        assert_minimum("logistic", X, y, lambda_, trainLogisticL1(X, y, lambda_))
    assert_agree("logistic", X, y, 1, trainLogisticL1(X, y, 1), scikit_learn("logistic", X, y, 1))


@each_loss
def test_arguments_may_be_any_type_and_are_left_alone(loss):
    X, y = make("logistic")
    X.flags.writeable = y.flags.writeable = False
    theta = TRAIN[loss](X.tolist(), y.astype(np.uint8)[:, None], np.uint8(2))
    np.testing.assert_array_equal(theta, TRAIN[loss](X, y, 2.0))


@each_loss
@pytest.mark.parametrize("lambda_", [-1, np.nan, np.inf, [1, 2]])
def test_a_bad_lambda_is_refused(loss, lambda_):
    with pytest.raises(ValueError, match="lambda_ must be a finite number that is not negative"):
        TRAIN[loss](*make(loss), lambda_)


@each_loss
@pytest.mark.parametrize("n", [10, 120])
@pytest.mark.parametrize("column", [0, 7])
@pytest.mark.parametrize(("value", "word"), [(np.nan, "NaN"), (-np.inf, "infinite")])
def test_values_that_are_not_finite_are_located(loss, n, column, value, word):
    X, y = make(loss, n=n)
    with pytest.raises(ValueError, match=rf"y\[0\] is {word}"):
        TRAIN[loss](X, np.append(value, y[1:]), 1000)
    X[5, column] = value
    with pytest.raises(ValueError, match=rf"X\[5, {column}\] is {word}"):
        TRAIN[loss](X, y, 1000)


@each_loss
def test_overflow_is_reported(loss):
    X, y = make(loss)
    X[:, 1] *= 1e200
    with pytest.raises(ValueError, match="overflows"):
        TRAIN[loss](X, y, 1)


@pytest.mark.parametrize(
    ("y", "message"), [([-1, 1], "must be 0 or 1"), ([1, 1], "one class only")]
)
def test_bad_labels_are_refused(y, message):
    with pytest.raises(ValueError, match=message):
        trainLogisticL1([[1, 0], [1, 1]], y, 1)


def test_an_unknown_loss_is_refused():
    with pytest.raises(ValueError, match="loss must be 'squared' or 'logistic'"):
        fit_l1([[1, 0], [1, 1]], [0, 1], 1, loss="hinge")


@pytest.mark.parametrize(
    ("X", "y", "lambda_"),
    [
        ([[1, 1], [1, 2], [1, 3], [1, 4]], [0, 0, 1, 1], 0),
        ([[1, 1], [1, 2], [1, 2], [1, 4]], [0, 0, 1, 1], 0),
        ([[-1, 1], [-2, 2], [1, 3], [2, 1]], [0, 0, 1, 1], 1),
        (*make("logistic", 10, 120), 0),
    ],
    ids=["separable", "but for a tie", "by the unpenalised column", "more features than rows"],
)
def test_separable_classes_have_no_minimum(X, y, lambda_):
    with pytest.raises(ValueError, match="did not converge: the classes are separable"):
        trainLogisticL1(X, y, lambda_)

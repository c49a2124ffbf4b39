"""The contract that every function keeps, and the places where we do better than the originals."""

import copy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

from ex1_linear import (
    computeCost,
    featureNormalize,
    gradientDescent,
    normalEqn,
    stochasticGradientDescent,
)
from ex2_logistic import costFunction, costFunctionReg, mapFeature, predict, sigmoid
from ex2_logistic.trainLogisticReg import trainLogisticReg
from ex5_biasvariance import (
    gradientDescentReg,
    learningCurve,
    linearRegCostFunction,
    normalEqnReg,
    polyFeatures,
    trainLinearReg,
)
from ex_svm import emailFeatures, gaussianKernel, linearKernel, processEmail, svmMargin, svmTrain
from mlclass import check_descent
from mlclass.course.catalogue import select_tasks

TASKS = select_tasks([])
sizes = {"seed": st.integers(0, 10**6), "m": st.integers(1, 12), "n": st.integers(1, 6)}


def problem(seed=0, m=8, n=3):
    rng = np.random.default_rng(seed)
    X = np.column_stack([np.ones(m), rng.normal(size=(m, n - 1))])
    return X, np.resize([1.0, 0, 0], m), rng.normal(size=n)


def batch_gradient(X, y, theta):
    return (np.ravel(theta) - gradientDescent(X, y, theta, 1e-3, 1)[0]) / 1e-3


WITH_GRADIENT = {
    "costFunction": lambda X, y, theta: costFunction(theta, X, y),
    "costFunctionReg": lambda X, y, theta: costFunctionReg(theta, X, y, 2.5),
    "linearRegCostFunction": lambda X, y, theta: linearRegCostFunction(X, y, theta, 2.5),
    "gradientDescent": lambda X, y, theta: (computeCost(X, y, theta), batch_gradient(X, y, theta)),
    "gradientDescentReg": lambda X, y, theta: (
        linearRegCostFunction(X, y, theta, 2.5)[0],
        (np.ravel(theta) - gradientDescentReg(X, y, theta, 1e-3, 1, 2.5)[0]) / 1e-3,
    ),
}


@pytest.mark.parametrize("f", WITH_GRADIENT.values(), ids=WITH_GRADIENT)
@given(**sizes)
def test_gradient_against_a_numerical_one(f, seed, m, n):
    X, y, theta = problem(seed, m, n)
    slopes = [(f(X, y, theta + e)[0] - f(X, y, theta - e)[0]) / 2e-5 for e in 1e-5 * np.eye(n)]
    np.testing.assert_allclose(f(X, y, theta)[1], slopes, atol=1e-7)


@pytest.mark.parametrize("f", WITH_GRADIENT.values(), ids=WITH_GRADIENT)
@pytest.mark.parametrize("form", [np.c_.__getitem__, np.atleast_2d, list])
def test_a_vector_may_be_a_column_a_row_or_a_list_of_any_type(f, form):
    X, y, theta = problem()
    J, grad = f(X.tolist(), form(y.astype(np.uint8)), form(theta))
    assert type(J) is float
    assert J == f(X, y, theta)[0]
    np.testing.assert_array_equal(grad, f(X, y, theta)[1], strict=True)


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.id)
def test_no_function_changes_its_arguments_or_prints(task, capsys):
    case = copy.deepcopy(task.cases[0])
    task.answer(task.solution, case)
    np.testing.assert_equal(case, task.cases[0])
    assert capsys.readouterr().out == ""


X, y, theta = problem()
holes = np.where(X > 1, np.nan, X)
BAD_INPUT = [
    ("column of ones", lambda: computeCost(X[:, 1:], y, theta)),
    (r"\(8, 3\).*\(3,\).*swapped", lambda: computeCost(X, theta, y)),
    ("swapped", lambda: costFunction(X, y, theta)),
    ("transposed", lambda: computeCost(X.T, y, theta)),
    ("column of ones", lambda: predict(theta, X[:, 1:])),
    ("Xval has shape", lambda: learningCurve(X, y, X[:, 1:], y, 0)),
    ("equally long", lambda: mapFeature([1, 2], [1, 2, 3])),
    ("real numbers", lambda: sigmoid("1")),
    ("different lengths", lambda: featureNormalize([[1, 2], [3]])),
    ("empty", lambda: normalEqn([], [])),
    ("is NaN", lambda: gradientDescent(holes, y, theta, 0.1, 5)),
    ("is NaN", lambda: stochasticGradientDescent(holes, y, theta, 0.1, 5)),
    ("is NaN", lambda: gradientDescentReg(holes, y, theta, 0.1, 5, 1)),
    ("is NaN", lambda: normalEqn(holes, y)),
    ("is NaN", lambda: normalEqnReg(holes, y, 1)),
    ("is NaN", lambda: trainLinearReg(holes, y, 1)),
    (r"X\[0, 1\] is NaN", lambda: predict([5, 1], [[1, np.nan]])),
    (r"theta\[0\] is NaN", lambda: predict([np.nan, 1], [[1, 2]])),
    ("type NoneType", lambda: normalEqn([[1, 2], [1, None]], [1, 2])),
    ("type str", lambda: normalEqn(np.array([[1, "2"]], dtype=object), [1])),
    ("one class", lambda: trainLogisticReg(X, y * 0, 1)),
    ("lambda_ must be .* not negative", lambda: normalEqnReg(X, y, -1)),
    ("lambda_ must be .* not negative", lambda: trainLinearReg(X, y, -1)),
    ("lambda_ must be .* not negative", lambda: gradientDescentReg(X, y, theta, 0.1, 5, np.nan)),
    ("num_iters must be an integer", lambda: gradientDescent(X, y, theta, 5, 0.1)),
    ("p must be an integer above 0", lambda: polyFeatures(y, 0)),
    ("alpha = 3 is too large", lambda: gradientDescent(X, y, theta, 3, 1500)),
    ("alpha = 3 is too large", lambda: gradientDescentReg(X, y, theta, 3, 1500, 1)),
    ("alpha = 3 is too large", lambda: stochasticGradientDescent(X, y, theta, 3, 50)),
    ("alpha = 3 is too large", lambda: gradientDescent(X, y, theta, 3, 1)),
    ("alpha = 3 is too large", lambda: gradientDescentReg(X, y, theta, 3, 1, 1)),
    ("alpha = 3 is too large", lambda: stochasticGradientDescent(X, y, theta, 3, 1)),
    ("is too large", lambda: stochasticGradientDescent(X, y, theta, 1e60, 1)),
    ("from 0 to 1898", lambda: emailFeatures([1899])),
    ("from 0 to 1898", lambda: emailFeatures([-1])),
    ("linear", lambda: svmMargin(svmTrain(X, y, 1, lambda a, b: gaussianKernel(a, b, 1)))),
]


@pytest.mark.parametrize(("message", "call"), BAD_INPUT)
def test_bad_input_is_named(message, call):
    with pytest.raises(ValueError, match=message):
        call()


@given(**sizes)
def test_a_stable_descent_is_never_called_divergent(seed, m, n):
    X, _, theta = problem(seed, m, n)
    alpha = 1.9 / np.linalg.eigvalsh(X.T @ X / m).max()
    # Starting at an exact fit leaves nothing in the cost but rounding noise.
    assert gradientDescent(X, X @ theta * (1 + 1e-16), theta, alpha, 50)[1][-1] < 1e-20


@pytest.mark.parametrize("noisy", [False, True])
def test_a_descent_with_the_wrong_sign_is_not_blamed_on_alpha(noisy):
    uphill, J_history = theta, []
    for _ in range(200):
        uphill = uphill + 0.05 * X.T @ (X @ uphill - y) / len(y)
        J_history.append(computeCost(X, y, uphill))
    with pytest.raises(ValueError, match="walks uphill") as error:
        check_descent(J_history, y, 0.05, X=X, start=theta, noisy=noisy)
    assert "too large" not in str(error.value)
    with pytest.raises(ValueError, match="either the step has the wrong sign, or alpha"):
        check_descent(J_history, y, 0.05, noisy=noisy)


def test_data_frames_of_mixed_types():
    pd = pytest.importorskip("pandas")
    dummies = pd.get_dummies(pd.DataFrame({"area": [1.0, 2, 3, 5], "town": list("abab")}))
    assert normalEqn(dummies, [3, 6, 7, 12]) == pytest.approx([2, 1, 2])
    whole = pd.DataFrame({"one": [1, 1, 1], "x": [1, 2, 3]}, dtype="Int64")
    assert normalEqn(whole, whole["x"] * 2 + 1) == pytest.approx([1, 2])
    whole.loc[1, "x"] = pd.NA
    with pytest.raises(ValueError, match=r"NA|NaN"):
        normalEqn(whole, [1, 2, 3])


def test_saturated_sigmoid_gives_a_finite_and_right_cost():
    J, grad = costFunction([1000], [[1], [-1], [1]], [0, 1, 1])
    assert pytest.approx(2000 / 3) == J
    assert grad == pytest.approx([2 / 3])
    assert sigmoid([-1000, 1000]).tolist() == [0, 1]


@pytest.mark.parametrize("m", [1, 3, 7])
def test_a_constant_column_becomes_zeros(m):
    X_norm, mu, sigma = featureNormalize(np.column_stack([np.full(m, 0.1), np.arange(m)]))
    assert (X_norm[:, 0].tolist(), mu[0], sigma[0]) == ([0] * m, 0.1, 1)


@pytest.mark.parametrize(("m", "n", "shared"), [(40, 6, 0), (5, 20, 0), (60, 10, 30)])
@pytest.mark.parametrize("lambda_", [0.01, 3])
def test_ridge_against_scikit_learn(m, n, shared, lambda_):
    X, _, theta = problem(1, m, n)
    X[:, 1:] = (X[:, 1:] + shared * X[:, [1]]) / (1 + shared)
    y = X @ theta + np.sin(np.arange(m))
    ridge = Ridge(alpha=lambda_, solver="svd").fit(X[:, 1:], y)
    best = linearRegCostFunction(X, y, np.append(ridge.intercept_, ridge.coef_), lambda_)[0]
    for train in (normalEqnReg, trainLinearReg):
        assert abs(linearRegCostFunction(X, y, train(X, y, lambda_), lambda_)[0] - best) < 1e-8
    if lambda_ == 3:
        assert abs(gradientDescentReg(X, y, 0 * theta, 0.1, 3000, lambda_)[1][-1] - best) < 1e-8


@given(**sizes, x_scale=st.integers(-2, 4), y_scale=st.integers(-6, 6))
def test_train_linear_reg_finds_the_shortest_minimiser(seed, m, n, x_scale, y_scale):
    X, _, _ = problem(seed, m, n)
    X[:, 1:] *= 10.0**x_scale
    y = np.cos(np.arange(m)) * 10.0**y_scale
    wanted = np.linalg.pinv(X) @ y
    np.testing.assert_allclose(trainLinearReg(X, y, 0), wanted, atol=1e-5 * np.abs(wanted).max())


@pytest.mark.parametrize(
    ("labels", "C", "alphas", "w", "b"),
    [
        ([1, 0, 0], np.inf, [1 / 4, 1 / 4, 0], [-1 / 2, 1 / 2], 1 / 2),
        *[([1, 0, 1], C, [3 / 2, 13 / 2, 5], [2, 3], -12) for C in (6.5, 10, 1000, np.inf)],
    ],
)
def test_the_worked_example(labels, C, alphas, w, b):
    model = svmTrain([[2, 3], [4, 1], [5, 1]], labels, C, linearKernel, tol=1e-9)
    assert model.support.tolist() == np.flatnonzero(alphas).tolist()
    assert model.alphas == pytest.approx([alpha for alpha in alphas if alpha])
    assert (*model.w, model.b) == pytest.approx((*w, b))
    assert svmMargin(model) == pytest.approx(2 / np.hypot(*w))


def test_the_worked_example_softens_below_6_5():
    model = svmTrain([[2, 3], [4, 1], [5, 1]], [1, 0, 1], 6, linearKernel, tol=1e-9)
    assert model.alphas.max() == pytest.approx(6)
    assert svmMargin(model) > 2 / np.sqrt(13) + 0.01


@pytest.mark.parametrize("filler", ["a", "<", "@", "y", "http://", "$1"])
def test_an_email_of_one_huge_word(filler):
    assert processEmail(f"free {filler * 200_000} money", ["free", "monei"]).tolist() == [0, 1]

"""The functions of exercises 3 and 4, against Octave's numbers and independent ones."""

import json
from importlib import import_module
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from ex3_multiclass import displayData, lrCostFunction, oneVsAll, predict, predictOneVsAll
from ex4_neural import (
    checkNNGradients,
    computeNumericalGradient,
    nnCostFunction,
    randInitializeWeights,
    trainNetwork,
)
from mlclass.files.sources import open_source

CALLS = json.loads(
    (Path(__file__).parents[1] / "reference/function-calls-ex3-ex4.json").read_bytes()
)
X = np.random.default_rng(0).normal(size=(12, 3))
y = np.arange(12) % 4
Theta1, Theta2 = randInitializeWeights(3, 5, 1, seed=1), randInitializeWeights(5, 4, 1, seed=2)
nn_params = np.append(Theta1, Theta2)


@pytest.fixture(autouse=True)
def no_figure_is_left():
    yield
    plt.close("all")


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call["function"])
def test_recorded_call(call):
    returned = getattr(import_module(call["package"]), call["function"])(*call["args"])
    outputs = returned if isinstance(returned, tuple) else (returned,)
    for output, wanted in zip(outputs, call["returns"], strict=True):
        tolerance = call["tolerance"]
        np.testing.assert_allclose(np.squeeze(output), np.squeeze(wanted), tolerance, tolerance)


@pytest.mark.parametrize("lambda_", [0, 2.5])
def test_gradients_are_the_slopes_of_their_costs(lambda_):
    for cost, start in [
        (lambda theta: lrCostFunction(theta, X, y == 1, lambda_), nn_params[:3]),
        (lambda params: nnCostFunction(params, 3, 5, 4, X, y, lambda_), nn_params),
    ]:
        np.testing.assert_allclose(cost(start)[1], computeNumericalGradient(cost, start), atol=1e-8)
    assert checkNNGradients(lambda_)[2] < 1e-9


def test_the_numerical_gradient_of_a_bare_cost():
    slopes = computeNumericalGradient(lambda t: t[0] ** 2 * t[1], [3, 5])
    np.testing.assert_allclose(slopes, [30, 9])


def test_the_check_notices_a_wrong_gradient(monkeypatch):
    def unpenalised_gradient(*arguments):
        return nnCostFunction(*arguments)[0], nnCostFunction(*arguments[:-1], 0)[1]

    module = import_module("ex4_neural.checkNNGradients")
    monkeypatch.setattr(module, "nnCostFunction", unpenalised_gradient)
    assert checkNNGradients(0)[2] < 1e-9 < 0.1 < checkNNGradients(3)[2]


def test_one_vs_all_against_scikit_learn():
    for k, row in enumerate(oneVsAll(X, y, 4, 0.5)):
        theirs = LogisticRegression(C=2, tol=1e-10).fit(X, y == k)
        np.testing.assert_allclose(row, np.append(theirs.intercept_, theirs.coef_), atol=1e-5)


def test_saturated_scores_keep_their_order_and_their_costs():
    assert predictOneVsAll([[40, 0], [60, 0], [50, 0]], [1]).tolist() == [1]
    assert predict([[0, 0]], [[40, 0], [60, 0], [50, 0]], [1]).tolist() == [1]
    assert lrCostFunction([800], [[1]], [0], 0)[0] == 800
    assert nnCostFunction([0, 0, -800, 0, 40, 0], 1, 1, 2, [[1]], [0], 0)[0] == 840


def test_one_example_may_be_a_vector():
    assert predict(Theta1, Theta2, X[3]).tolist() == [predict(Theta1, Theta2, X)[3]]
    costs = [nnCostFunction(nn_params, 3, 5, 4, x, 2, 1)[0] for x in (X[0], X[:1])]
    assert costs[0] == costs[1]


def test_starting_weights_are_seeded_and_fill_their_range():
    W = randInitializeWeights(400, 25)
    assert W.shape == (25, 401)
    assert -0.12 <= W.min() < -0.119 and 0.119 < W.max() <= 0.12
    assert np.array_equal(W, randInitializeWeights(400, 25, seed=0))
    assert not np.array_equal(W, randInitializeWeights(400, 25, seed=1))


def test_training_learns_exclusive_or():
    corners, labels = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    start = randInitializeWeights(2, 5, 1), randInitializeWeights(5, 2, 1, seed=1)
    network = trainNetwork(*start, corners, labels, 0.01, 200)  # unpenalised, units can saturate
    assert predict(*network, corners).tolist() == labels


def test_a_blank_picture_stays_blank():
    assert displayData(np.zeros(4))[1:3, 1:3].tolist() == [[0, 0], [0, 0]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: oneVsAll(X, y + 1, 4, 1), "run from 1 to 4.*y - 1"),
        (lambda: oneVsAll(X, np.arange(12) % 10 + 1, 10, 1), "run from 1 to 10.*y % 10"),
        (lambda: oneVsAll(X, y, 3, 1), "from 0 to 2, but one is 3"),
        (lambda: oneVsAll(X, y / 2, 4, 1), "whole numbers.*0.5"),
        (lambda: oneVsAll(X, y, 4, -1), "lambda_"),
        (lambda: oneVsAll(X, y, 0, 1), "num_labels"),
        (lambda: oneVsAll(X * np.nan, y, 4, 1), r"X\[0, 0\] is NaN"),
        (lambda: predictOneVsAll(Theta1, np.ones((2, 4))), "already have a column of ones"),
        (lambda: predict(Theta1, Theta2.T, X), "Theta2 transposed"),
        (lambda: predict(Theta2, Theta1, X), "swapped"),
        (lambda: predict(Theta1, Theta2, [1, np.nan, 0]), "NaN"),
        (lambda: nnCostFunction(nn_params[1:], 3, 5, 4, X, y, 0), "43 entries, but needs 44"),
        (lambda: nnCostFunction(nn_params, 3, 5, 4, X, y + 1, 0), "run from 1 to 4"),
        (lambda: nnCostFunction(nn_params, 2, 5, 4, X, y, 0), "input_layer_size is 2"),
        (lambda: nnCostFunction(nn_params, 3, 5.5, 4, X, y, 0), "hidden_layer_size"),
        (lambda: randInitializeWeights(3, 5, -1), "epsilon_init"),
        (lambda: displayData(np.ones((2, 401))), "bias column"),
        (lambda: computeNumericalGradient(sum, [1], 0), "above 0"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_only_the_bundled_files_serve_under_two_names(tmp_path):
    bundled = open_source(None)
    assert bundled.find("ex4data1.mat") == bundled.find("ex3data1.mat")
    assert bundled.has("ex4weights.mat")
    (tmp_path / "ex3data1.mat").touch()
    assert not open_source(tmp_path).has("ex4data1.mat")

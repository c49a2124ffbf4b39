"""Right answers pass however they are written, and the drivers work with them."""

import re

import numpy as np
import pytest
from sklearn.svm import SVC

from mlclass.course import DRIVERS
from mlclass.course.ex6 import search
from mlclass.course.ex6.search import CANDIDATES, choices
from stubs import TASKS, task_called

LOG_LOSS = """
    h = sigmoid(X @ theta)
    return np.mean(-y * np.log(h + {0}) - (1 - y) * np.log(1 - h + {0})), X.T @ (h - y) / m"""
SEARCH = """
    best = np.inf
    for sigma in candidates:
        for C in candidates:
            model = svmTrain(X, y, C, lambda a, b: gaussianKernel(a, b, sigma))
            error = np.mean(svmPredict(model, Xval) != yval)
            if error <= best:
                best, pair = error, (C, sigma)
    return np.array(pair)"""

RIGHT = {
    "a list of lists": (
        "warmUpExercise",
        "return [[int(i == j) for j in range(5)] for i in range(5)]",
    ),
    "loops and prints": (
        "computeCost",
        """
        total = 0
        for i in range(m):
            total += (sum(X[i, j] * theta[j] for j in range(len(theta))) - y[i]) ** 2
        print("total", total) if m < 20 else None
        return total / (2 * m)""",
    ),
    "a 1x1 cost": ("computeCost", "e = (X @ theta - y)[:, None]\nreturn e.T @ e / (2 * m)"),
    "a cost of two parameters": (
        "computeCost",
        "return np.mean((theta[0] + theta[1] * X[:, 1] - y) ** 2) / 2",
    ),
    "a descent of two parameters, as lists": (
        "gradientDescent",
        """
        a, b = theta
        for _ in range(num_iters):
            e = a + b * X[:, 1] - y
            a, b = a - alpha * e.mean(), b - alpha * (e * X[:, 1]).mean()
            J_history.append(computeCost(X, y, [a, b]))
        return [a, b], J_history""",
    ),
    "columns": (
        "gradientDescentMulti",
        """
        theta, y, J = theta[:, None], y[:, None], np.zeros((num_iters, 1))
        for i in range(num_iters):
            theta = theta - alpha / m * X.T @ (X @ theta - y)
            J[i] = computeCostMulti(X, y, theta)
        return theta, J""",
    ),
    "rows for mu and sigma": (
        "featureNormalize",
        """
        mu, sigma = X.mean(0, keepdims=True), X.std(0, ddof=1, keepdims=True)
        return (X - mu) / sigma, mu, sigma""",
    ),
    "inv": ("normalEqn", "return np.linalg.inv(X.T @ X) @ X.T @ y"),
    "pinv": ("normalEqn", "return np.linalg.pinv(X.T @ X) @ X.T @ y[:, None]"),
    "solve": ("normalEqn", "return np.linalg.solve(X.T @ X, X.T @ y)"),
    "lstsq": ("normalEqn", "return np.linalg.lstsq(X, y, rcond=None)[0]"),
    "the textbook sigmoid": ("sigmoid", "return 1 / (1 + np.e ** -z)"),
    "a sigmoid of columns": (
        "sigmoid",
        "g = 1 / (1 + np.exp(-z))\nreturn g[:, None] if g.ndim == 1 else g",
    ),
    "the textbook log loss": ("costFunction", LOG_LOSS.format(0)),
    "padded logs": ("costFunction", LOG_LOSS.format(1e-12)),
    "a 1x1 cost and a column": (
        "costFunction",
        """
        h, y = sigmoid(X @ theta)[:, None], y[:, None]
        return (-y.T @ np.log(h) - (1 - y).T @ np.log(1 - h)) / m, X.T @ (h - y) / m""",
    ),
    "booleans": ("predict", "return X @ theta >= 0"),
    "a column of predictions": ("predict", "return np.where(X @ theta[:, None] < 0, 0.0, 1.0)"),
    "a ridge cost as 1x1": (
        "linearRegCostFunction",
        """
        e, t = (X @ theta - y)[:, None], np.r_[0, theta[1:]][:, None]
        return (e.T @ e + lambda_ * t.T @ t) / (2 * m), (X.T @ e + lambda_ * t) / m""",
    ),
    "powers as lists": ("polyFeatures", "return [[x**j for j in range(1, p + 1)] for x in X]"),
    "a scalar kernel": (
        "gaussianKernel",
        """
        import math
        return math.exp(-sum((a - b) ** 2 for a, b in zip(x1, x2)) / (2 * sigma * sigma))""",
    ),
    "another of the tied pairs": ("dataset3Params", SEARCH),
    "whole floats": (
        "processEmail",
        "return np.array([[vocabList.index(s)] for s in stems if s in vocabList], float)",
    ),
    "boolean features": ("emailFeatures", "return [j in word_indices for j in range(n)]"),
    "a column for ridge": (
        "normalEqnReg",
        """
        L = np.diag([0] + [1] * (n - 1))
        return np.linalg.solve(X.T @ X + lambda_ * L, X.T @ y[:, None])""",
    ),
}


@pytest.mark.parametrize(("name", "body"), RIGHT.values(), ids=RIGHT)
def test_a_right_answer_passes_and_leaves_its_callers_and_drivers_working(
    grade, cli, solved, name, body
):
    assert [(verdict.status, verdict.explanation()) for verdict in grade(name, body)] in (
        [("passed", "")] * 1,
        [("passed", "")] * 2,
    )
    exercise = task_called(name).exercise
    for caller in (task for task in TASKS if task.exercise is exercise and name in task.uses):
        assert {verdict.status for verdict in grade(caller.id)} == {"passed"}
    drivers = [
        driver
        for driver in DRIVERS
        if re.search(rf"\b{name}\b", (DRIVERS[driver].folder / f"{driver}.py").read_text("utf-8"))
        and DRIVERS[driver] == exercise
    ]
    status, out, err = cli("compare", *drivers, "--work", solved)
    assert status == 0, out + err


@pytest.mark.parametrize("style", ["a 1x1 cost", "a 1x1 cost and a column", "a ridge cost as 1x1"])
def test_callers_and_figures_cope_with_a_helpers_columns(grade, cli, solved, style):
    name, body = RIGHT[style]
    (verdict, *_) = grade(name, body)
    assert cli("check", verdict.task.exercise.name, "--work", solved)[0] == 0
    status, _, err = cli("run", *verdict.task.exercise.drivers, "--work", solved)
    assert (status, err) == (0, "")


def test_any_parameter_names_and_further_optional_ones(grade):
    source = """
        def computeCost(data, target, weights, verbose=False):
            return ((data @ weights - target) ** 2).mean() / 2"""
    assert grade("computeCost", source=source)[0].status == "passed"


def test_ddof_0_passes_with_a_note(grade):
    (verdict,) = grade("featureNormalize", "return (X - X.mean(0)) / X.std(0), X.mean(0), X.std(0)")
    assert verdict.status == "passed"
    assert "ddof=1" in verdict.explanation()


def test_no_fixed_pair_wins_every_search_and_libsvm_agrees_on_the_winners():
    for case in search.cases():
        X, y, Xval, yval = case.values()
        scores = {
            (C, sigma): SVC(C=C, gamma=0.5 / sigma**2).fit(X, y).score(Xval, yval)
            for C in CANDIDATES
            for sigma in CANDIDATES
        }
        winners = {pair for pair in scores if np.isclose(scores[pair], max(scores.values()))}
        assert choices(case) == winners
    assert not set.intersection(*map(choices, search.cases()))
    assert any(len(choices(case)) > 1 for case in search.cases())

"""Wrong and right answers to exercise 3, as students write them."""

from textwrap import dedent

import pytest

from ex3_multiclass import oneVsAll
from mlclass.course.ex3.training import minima, training_cases
from stubs import said

COST = """
    h = sigmoid(X @ theta)
    t = theta.copy()
    t[0] = 0
    J = (-y @ np.log(h) - (1 - y) @ np.log(1 - h)) / m + lambda_ / (2 * m) * t @ t
    grad = X.T @ (h - y) / m + lambda_ / m * t
    return J, grad
"""
TRAIN = """
    from scipy.optimize import minimize
    X = np.column_stack([np.ones(m), X])
    all_theta = np.zeros((num_labels, n + 1))
    for k in range(num_labels):
        f = lambda t: lrCostFunction(t, X, y == k, lambda_)
        start = np.zeros(n + 1)
        all_theta[k] = minimize(f, start, jac=True, method="CG", options={"maxiter": 50}).x
    return all_theta
"""
MINIMIZE = 'minimize(f, start, jac=True, method="CG", options={"maxiter": 50}).x'
PICK = """
    h = sigmoid(np.column_stack([np.ones(m), X]) @ all_theta.T)
    return np.argmax(h, axis=1)
"""
NETWORK = """
    a1 = np.c_[np.ones(m), X]
    a2 = np.c_[np.ones(m), sigmoid(a1 @ Theta1.T)]
    h = sigmoid(a2 @ Theta2.T)
    return np.argmax(h, axis=1)
"""
BODIES = {"lrCostFunction": COST, "oneVsAll": TRAIN, "predictOneVsAll": PICK, "predict": NETWORK}


def edited(name, edits):
    body = dedent(BODIES[name])
    for old, new in edits.items():
        assert old in body
        body = body.replace(old, new)
    return body


@pytest.mark.parametrize(
    ("name", "edits", "cause"),
    [
        ("lrCostFunction", {".copy()": ""}, "changes the caller's theta"),
        (
            "lrCostFunction",
            {" + lambda_ / (2 * m) * t @ t": "", "/ m * t": "/ (2 * m) * t @ t"},
            "It belongs in J",
        ),
        ("lrCostFunction", {"lambda_": "0"}, "penalty is missing"),
        ("lrCostFunction", {"t[0] = 0": ""}, "penalised too"),
        ("lrCostFunction", {"return J, grad": "return J"}, "must return 2 results"),
        ("oneVsAll", {"y == k": "y == k + 1"}, "Labels run from 0"),
        ("oneVsAll", {"range(num_labels)": "range(1, num_labels)"}, "Row 0 is all zeros"),
        ("oneVsAll", {"range(num_labels)": "range(1, num_labels + 1)"}, "runs past the end"),
        ("oneVsAll", {"range(num_labels)": "np.unique(y)"}, "Row 3 is all zeros"),
        ("oneVsAll", {"start = np.zeros(n + 1)": "start = np.zeros((n + 1, 1))"}, "flat vector"),
        ("oneVsAll", {"return all_theta": "return all_theta.T"}, "Rows and columns are swapped"),
        ("oneVsAll", {"y == k": "y", MINIMIZE: "-0.1 * f(start)[1]"}, "Every row is the same"),
        ("oneVsAll", {"y == k": "y == 1"}, "Every row is the same"),
        ("oneVsAll", {"num_labels": "(y.max() + 1)"}, "a class has no example"),
        ("oneVsAll", {MINIMIZE: "-0.1 * f(start)[1]"}, "first gradient"),
        ("oneVsAll", {"50": "10"}, "most of the way"),
        ("oneVsAll", {"50": "10", "CG": "L-BFGS-B"}, "most of the way"),
        ("oneVsAll", {"lambda_": "0.1"}, "always trains with a lambda of 0.1"),
        ("oneVsAll", {"y == k": "y != k"}, "Yes and no are swapped"),
        ("oneVsAll", {"np.ones(m), X": "X, np.ones(m)"}, "ones comes last"),
        ("oneVsAll", {"np.ones(m), X": "X", "n + 1": "n"}, "without the column of ones"),
        ("oneVsAll", {" jac=True,": ""}, "jac=True"),
        ("oneVsAll", {"(num_labels": "(10", "n + 1)\n": "401)\n"}, "size of the digit data"),
        ("predictOneVsAll", {"argmax": "max"}, "largest probability itself"),
        ("predictOneVsAll", {"argmax(h": "max(h >= 0.5"}, "only 0 or 1"),
        ("predictOneVsAll", {"argmax(h": "argmax(h >= 0.5"}, "turned into yes or no"),
        ("predictOneVsAll", {"axis=1)": "axis=1) + 1"}, "from 1"),
        ("predictOneVsAll", {"axis=1": "axis=0"}, "other dimension"),
        ("predict", {"np.argmax(h, axis=1)": "(np.argmax(h, axis=1) + 1) % 10"}, "moved round"),
        ("predict", {"np.ones(m)": "np.ones(5000)"}, "size of the digit data"),
        ("predict", {"sigmoid(a1 @ Theta1.T)": "a1 @ Theta1.T"}, "sigmoid is missing"),
        ("predict", {"np.ones(m), X": "X, np.ones(m)"}, "come last in the input layer"),
        ("predict", {"np.ones": "np.zeros"}, "no effect in both layers"),
        (
            "predict",
            {"np.c_[np.ones(m), sigmoid(a1 @ Theta1.T)]": "sigmoid(a1 @ Theta1.T)"},
            "do not fit",
        ),
        (
            "predict",
            {"a2 = np.c_[np.ones(m), sigmoid(": "a2 = sigmoid(np.c_[np.ones(m), ", "T)]": "T])"},
            "after the sigmoid",
        ),
    ],
)
def test_a_mistake_fails_with_its_cause(judge, name, edits, cause):
    assert cause in said(judge(f"ex3/{name}", edited(name, edits)))


def test_the_graders_minima_are_those_that_fmincg_finds():
    for case in training_cases():
        present = sorted(set(case["y"]))
        assert minima(**case)[present] == pytest.approx(oneVsAll(**case)[present], abs=0.01)


def test_negating_true_and_false_is_named(judge):
    head = "def lrCostFunction(theta, X, y, lambda_):\n    m = len(y)"
    source = f"import numpy as np\nfrom sigmoid import sigmoid\n{head}{COST}"
    assert "True and False" in said(judge("lrCostFunction", source=source))


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        *((name, {}) for name in BODIES),
        *(("oneVsAll", {"CG": method}) for method in ("TNC", "L-BFGS-B", "BFGS", "SLSQP")),
        ("oneVsAll", {"CG": "TNC", "maxiter": "maxfun"}),
        ("oneVsAll", {MINIMIZE: "fmincg(f, start[:, None], optimset('MaxIter', 50))[0]"}),
        (
            "oneVsAll",
            {f"all_theta[k] = {MINIMIZE}": "for _ in range(800): w = all_theta[k]; w -= f(w)[1]"},
        ),
        ("predictOneVsAll", {"sigmoid": ""}),
        ("predictOneVsAll", {"np.argmax(h, axis=1)": "[float(row.argmax()) for row in h]"}),
        ("predict", {"axis=1)": "axis=1)[:, None]"}),
    ],
)
def test_a_right_answer_passes(judge, name, edits):
    verdicts = judge(f"ex3/{name}", edited(name, edits))
    assert {verdict.status for verdict in verdicts} == {"passed"}, said(verdicts)

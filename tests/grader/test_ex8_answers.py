"""Answers to exercise 8 as students write them, wrong and right."""

import pytest

from stubs import said, write_answer

SEARCH = """
for epsilon in {grid}:
    flagged = {flagged}
    tp = {count}(flagged & (yval == 1))
    fp = {count}(flagged & (yval == 0))
    fn = {count}({missed} & (yval == 1))
    F1 = {score}
    if F1 > bestF1:
        {keep}
return bestEpsilon, bestF1"""
BY_RATES = "2 * (P := tp / (tp + fp)) * (R := tp / (tp + fn)) / (P + R)"
PADDED = "2 * (P := tp / (tp + fp + 1e-7)) * (R := tp / (tp + fn + 1e-7)) / (P + R + 1e-7)"
COST = """
E = {E}
J = {J} + {J_penalty}
X_grad, Theta_grad = {X_grad} + {X_penalty}, {Theta_grad} + {Theta_penalty}
return J, {grad}"""
BY_COLUMNS = """
X = params[: X.size].reshape(X.shape, order="F")
Theta = params[X.size :].reshape(Theta.shape, order="F")"""
COLUMNS_OUT = 'np.append(X_grad.ravel("F"), Theta_grad.ravel("F"))'
LOOPS = """
J, X_grad, Theta_grad = 0, np.zeros(X.shape), np.zeros(Theta.shape)
for i, j in np.argwhere(R == 1):
    e = X[i] @ Theta[j] - Y[i, j]
    J += e**2 / 2 + {inside} * lambda_ / 2 * (X[i] @ X[i] + Theta[j] @ Theta[j])
    X_grad[i] += e * Theta[j] + {inside} * lambda_ * X[i]
    Theta_grad[j] += e * X[i] + {inside} * lambda_ * Theta[j]
after = (1 - {inside}) * lambda_
return J + after / 2 * params @ params, np.append(X_grad, Theta_grad) + after * params"""


def search(**changes):
    usual = {
        "grid": "epsilons",
        "flagged": "pval < epsilon",
        "count": "np.sum",
        "missed": "~flagged",
        "score": "2 * tp / (2 * tp + fp + fn)",
        "keep": "bestEpsilon, bestF1 = epsilon, F1",
    }
    return SEARCH.format(**usual | changes)


def cost(**changes):
    usual = {
        "E": "(X @ Theta.T - Y) * R",
        "J": "np.sum(E**2) / 2",
        "J_penalty": "lambda_ / 2 * np.sum(params**2)",
        "X_grad": "E @ Theta",
        "Theta_grad": "E.T @ X",
        "X_penalty": "lambda_ * X",
        "Theta_penalty": "lambda_ * Theta",
        "grad": "np.append(X_grad, Theta_grad)",
    }
    return COST.format(**usual | changes)


NO_PENALTY = {"J_penalty": 0, "X_penalty": 0, "Theta_penalty": 0}
ARGMAX = """
flags = pval < epsilons[:, None]
P, R = flags @ yval / flags.sum(1), flags @ yval / yval.sum()
F1 = 2 * P * R / (P + R)
return epsilons[np.{0}(F1)], F1[np.{0}(F1)]"""

WRONG = [
    ("estimateGaussian", "return X.mean(0), X.var(0, ddof=1)", "m - 1"),
    ("estimateGaussian", "return X.mean(0), np.cov(X.T)", "covariance matrix"),
    ("estimateGaussian", "D = X - X.mean(0)\nreturn X.mean(0), D.T @ D / len(X)", "covariance"),
    ("estimateGaussian", "return X.mean(0), X.std(0)", "standard deviations"),
    ("estimateGaussian", "return X.mean(1), X.var(1)", "along each example"),
    ("selectThreshold", "yval = yval[:, None]\n" + search(), "m-by-m table"),
    ("selectThreshold", search(missed="(pval > epsilon)"), "counted nowhere"),
    ("selectThreshold", search(flagged="pval <= epsilon"), "pval <= epsilon"),
    ("selectThreshold", search(flagged="pval > epsilon"), "high densities"),
    ("selectThreshold", search(score="tp / (2 * tp + fp + fn)"), "factor of 2"),
    ("selectThreshold", search(score=BY_RATES.replace("(P + R)", "P + R")), "brackets"),
    ("selectThreshold", search(score="np.mean(flagged == yval)"), "accuracy"),
    ("selectThreshold", search(count="(lambda a: int(a.sum()))", score=BY_RATES), "by zero"),
    ("selectThreshold", ARGMAX.format("argmax"), "bestF1 is NaN"),
    ("selectThreshold", search(keep="bestEpsilon = epsilon"), "always the last threshold"),
    ("selectThreshold", search().replace("n bestEpsilon, bestF1", "n bestF1, bestEpsilon"), "swap"),
    ("selectThreshold", search(grid="epsilons[::500]"), "but another gives"),
    ("cofiCostFunc", cost(E="X @ Theta.T - Y"), "has not rated"),
    ("cofiCostFunc", cost(E="(X @ Theta.T - Y) * (Y != 0)", **NO_PENALTY), "rating of 0"),
    ("cofiCostFunc", cost(J="np.sum(E**2) / (2 * R.sum())"), "number of ratings"),
    (
        "cofiCostFunc",
        cost(J_penalty="lambda_ * params @ params / (2 * len(Y))"),
        "number of movies",
    ),
    (
        "cofiCostFunc",
        cost(J_penalty="lambda_ / 2 * (np.sum(X**2) + np.sum(Theta[:, 1:] ** 2))"),
        "first column",
    ),
    ("cofiCostFunc", cost(Theta_penalty=0), "Theta is not penalised"),
    ("cofiCostFunc", cost(X_grad="0 * X + (E @ Theta).sum(1)[:, None]"), "the part for X is wrong"),
    ("cofiCostFunc", cost(Theta_grad="2 * E.T @ X"), "X is right; the part for Theta is wrong"),
    ("cofiCostFunc", cost(X_penalty="lambda_ * abs(X)"), "X is wrong; the part for Theta is right"),
    ("cofiCostFunc", cost(grad=COLUMNS_OUT), "one by rows"),
    ("cofiCostFunc", BY_COLUMNS + cost(), "one by rows"),
    ("cofiCostFunc", cost(grad="np.append(Theta_grad, X_grad)"), "comes first"),
    ("cofiCostFunc", LOOPS.format(inside=1), "inside a loop"),
]

RIGHT = [
    ("estimateGaussian", "return X.squeeze().mean(0), X.squeeze().var(0)"),
    ("estimateGaussian", "return X.mean(0, keepdims=True), X.var(0)[:, None]"),
    ("estimateGaussian", "mu = sum(X) / len(X)\nreturn mu, sum(X**2) / len(X) - mu**2"),
    ("selectThreshold", search(score=BY_RATES)),
    ("selectThreshold", search(score=PADDED)),
    ("selectThreshold", ARGMAX.format("nanargmax")),
    ("selectThreshold", search(grid="np.linspace(1.01 * min(pval), max(pval), 1000)")),
    ("selectThreshold", search(grid="np.arange(min(pval), max(pval), np.ptp(pval) / 1000)")),
    ("selectThreshold", search(grid="np.geomspace(min(pval), max(pval), 200)")),
    ("selectThreshold", search(grid="pval")),
    ("selectThreshold", search(grid="np.nextafter(pval, np.inf)")),
    ("cofiCostFunc", cost(E="X @ Theta.T * R - Y")),
    ("cofiCostFunc", cost(J="np.sum((X @ Theta.T - Y)[R] ** 2) / 2")),
    ("cofiCostFunc", BY_COLUMNS + cost(grad=COLUMNS_OUT)),
    ("cofiCostFunc", LOOPS.format(inside=0)),
]


@pytest.mark.parametrize(("name", "body", "cause"), WRONG)
def test_a_mistake_is_named(judge, name, body, cause):
    assert cause in said(judge(name, body))


@pytest.mark.parametrize(("name", "body"), RIGHT)
def test_a_right_answer_passes(judge, name, body):
    assert {verdict.status for verdict in judge(name, body)} == {"passed"}


@pytest.mark.parametrize(
    ("changes", "points"),
    [
        (NO_PENALTY | {"grad": None}, 20),
        (NO_PENALTY | {"grad": "np.zeros(len(params))"}, 20),
        ({"grad": None}, 30),
        (NO_PENALTY, 50),
        ({"J_penalty": 0}, 60),
        ({"X_penalty": 0, "Theta_penalty": 0}, 60),
    ],
)
def test_each_finished_stage_earns_its_points(judge, changes, points):
    verdicts = judge("cofiCostFunc", cost(**changes))
    assert sum(each.part.points for each in verdicts if each.status == "passed") == points


@pytest.mark.filterwarnings("ignore:invalid value")  # precision is 0/0 at first
def test_another_grid_agrees_in_the_driver(cli, solved):
    grid = "np.linspace(1.01 * min(pval), max(pval), 1000)"
    write_answer(solved, "selectThreshold", search(grid=grid, score=BY_RATES))
    assert cli("compare", "ex8", "--work", solved)[0] == 0

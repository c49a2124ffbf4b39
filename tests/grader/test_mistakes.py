"""Every mistake fails, with its cause named. Each row is a function, a cause and an answer."""

import pytest

from stubs import said

STEP = "alpha / m * X.T @ (X @ theta - y)"
H = "h = sigmoid(X @ theta)\n"
LOSS = "np.mean(-y * np.log(h) - (1 - y) * np.log(1 - h))"
GRAD = "X.T @ (h - y) / m"
PLAIN = "J, grad = costFunction(theta, X, y)\n"
RIDGE = (
    "e = X @ theta - y\ngrad = X.T @ e / m + lambda_ / m * np.r_[0, theta[1:]]\n"
    "return e @ e / (2 * m) + lambda_ / (2 * m) * {}, grad"
)
DISTANCE = "np.sum((x1 - x2) ** 2)"


def descent(update, loop="range(num_iters)", record="computeCost(X, y, theta)"):
    return (
        f"for i in {loop}:\n    {update}\n    J_history.append({record})\nreturn theta, J_history"
    )


def learning(sizes="range(1, m + 1)", train="X[:i], y[:i]", val="Xval, yval", lam=0, pick="[0]"):
    return f"""
        for i in {sizes}:
            theta = trainLinearReg(X[:i], y[:i], lambda_)
            error_train.append(linearRegCostFunction({train}, theta, {lam}){pick})
            error_val.append(linearRegCostFunction({val}, theta, {lam}){pick})
        return error_train, error_val"""


def search(start="best = np.inf", on="Xval, yval", test="error < best", result="pair"):
    return f"""
        {start}
        rows, labels = {on}
        for C in candidates:
            for sigma in candidates:
                model = svmTrain(X, y, C, lambda a, b: gaussianKernel(a, b, sigma))
                error = np.mean(svmPredict(model, rows) != labels)
                if {test}:
                    best, pair = error, (C, sigma)
        return {result}"""


def stochastic(rows="order", scale="alpha"):
    return f"""
        for order in orders:
            for i in {rows}:
                theta = theta - {scale} * (X[i] @ theta - y[i]) * X[i]
            J_history.append(computeCost(X, y, theta))
        return theta, J_history"""


KNOWN = [
    ("warmUpExercise", "prints but returns nothing", "print(np.eye(5))"),
    ("computeCost", "m-by-m", "return np.sum((X @ theta - y[:, None]) ** 2) / (2 * m)"),
    ("computeCost", "m-by-m", "return np.mean(((X @ theta)[:, None] - y) ** 2) / 2"),
    ("computeCost", "elementwise", "return np.sum((X * theta - y[:, None]) ** 2) / (2 * m)"),
    ("computeCost", "needs brackets", "return 1 / 2 * m * np.sum((X @ theta - y) ** 2)"),
    ("computeCost", "1/2 is missing", "return np.mean((X @ theta - y) ** 2)"),
    ("computeCost", "division by m is missing", "return np.sum((X @ theta - y) ** 2) / 2"),
    ("computeCost", "caret", "return np.sum((X @ theta - y) ^ 2) / (2 * m)"),
    (
        "gradientDescent",
        "simultaneous",
        descent(
            "theta = theta.copy()\n"
            "    for j in (0, 1): theta[j] -= alpha * np.mean((X @ theta - y) * X[:, j])"
        ),
    ),
    (
        "gradientDescent",
        "one step too few",
        descent(f"theta = theta - {STEP}", "range(1, num_iters)"),
    ),
    (
        "gradientDescent",
        "one step too few",
        f"""
        J_history = np.zeros(num_iters)
        for i in range(1, num_iters):
            theta = theta - {STEP}
            J_history[i] = computeCost(X, y, theta)
        return theta, J_history""",
    ),
    ("gradientDescent", "changes the caller's theta", descent(f"theta -= {STEP}")),
    ("gradientDescent", "uphill", descent(f"theta = theta + {STEP}")),
    ("gradientDescent", "uphill", descent("theta = theta - alpha / m * X.T @ (y - X @ theta)")),
    ("gradientDescent", "lacks its 1/m", descent(f"theta = theta - m * {STEP}")),
    (
        "gradientDescent",
        "before theta is updated",
        descent(f"old, theta = theta, theta - {STEP}", record="computeCost(X, y, old)"),
    ),
    ("featureNormalize", "whole array", "return (X - X.mean()) / X.std(), X.mean(), X.std()"),
    (
        "featureNormalize",
        "along the rows",
        """
        mu, sigma = X.mean(axis=1), X.std(axis=1, ddof=1)
        return ((X.T - mu) / sigma).T, mu, sigma""",
    ),
    (
        "featureNormalize",
        "changes the caller's X",
        """
        X_norm, mu, sigma = X, X.mean(axis=0), X.std(axis=0)
        X_norm -= mu
        X_norm /= sigma
        return X_norm, mu, sigma""",
    ),
    ("sigmoid", "only a single number", "import math\nreturn 1 / (1 + math.exp(-z))"),
    ("sigmoid", "minus in the exponent", "return 1 / (1 + np.exp(z))"),
    ("costFunction", "leading minus", f"{H}return -{LOSS}, {GRAD}"),
    ("costFunction", "raw score", f"{H}return {LOSS}, X.T @ (X @ theta - y) / m"),
    ("predict", "raw score", "return X @ theta >= 0.5"),
    ("predict", "exactly 0.5", "return np.round(sigmoid(X @ theta))"),
    ("predict", "exactly 0.5", "return sigmoid(X @ theta) > 0.5"),
    ("predict", "returns the probabilities", "return sigmoid(X @ theta)"),
    (
        "costFunctionReg",
        "changes the caller's theta",
        f"{PLAIN}t = theta\nt[0] = 0\nreturn J + lambda_ / (2 * m) * t @ t, grad + lambda_ / m * t",
    ),
    (
        "costFunctionReg",
        "set to 0 before",
        f"t = theta\nt[0] = 0\n{PLAIN}return J + lambda_ / (2 * m) * t @ t, grad + lambda_ / m * t",
    ),
    (
        "costFunctionReg",
        "Index 1 is exempt",
        f"{PLAIN}t = theta.copy()\nt[1] = 0\nreturn J + lambda_ / 2 / m * t @ t, grad + "
        "lambda_ / m * t",
    ),
    (
        "costFunctionReg",
        "intercept is penalised",
        f"{PLAIN}return J + lambda_ / (2 * m) * theta @ theta, grad + lambda_ / m * "
        "np.r_[0, theta[1:]]",
    ),
    (
        "costFunctionReg",
        "intercept is penalised",
        f"{PLAIN}return J + lambda_ / (2 * m) * theta[1:] @ theta[1:], grad + lambda_ / m * theta",
    ),
    (
        "costFunctionReg",
        "intercept is penalised",
        f"{PLAIN}return J + lambda_ / (2 * m) * theta @ theta, grad + lambda_ / m * theta",
    ),
    (
        "costFunctionReg",
        "inside the loop",
        f"{PLAIN}for i in range(m):\n    J += lambda_ / (2 * m) * theta[1:] @ theta[1:]\n"
        "grad[1:] += lambda_ / m * theta[1:]\nreturn J, grad",
    ),
    ("linearRegCostFunction", "squares the total", RIDGE.format("np.sum(theta[1:]) ** 2")),
    ("linearRegCostFunction", "not squared", RIDGE.format("np.sum(theta[1:])")),
    ("linearRegCostFunction", "Only one entry", RIDGE.format("theta[1] ** 2")),
    ("learningCurve", "include the penalty", learning(lam="lambda_")),
    ("learningCurve", "start empty", learning(sizes="range(m)")),
    ("learningCurve", "stop short", learning(sizes="range(1, m)")),
    ("learningCurve", "on all of X", learning(train="X, y")),
    ("learningCurve", "validation set is cut", learning(val="Xval[:i], yval[:i]")),
    ("polyFeatures", "from 0 to p - 1", "return np.column_stack([X**j for j in range(p)])"),
    (
        "validationCurve",
        "include the penalty",
        """
        for lam in lambda_vec:
            theta = trainLinearReg(X, y, lam)
            error_train.append(linearRegCostFunction(X, y, theta, lam)[0])
            error_val.append(linearRegCostFunction(Xval, yval, theta, lam)[0])
        return lambda_vec, error_train, error_val""",
    ),
    (
        "gaussianKernel",
        "distance is not squared",
        f"return np.exp(-{DISTANCE} ** 0.5 / (2 * sigma**2))",
    ),
    ("gaussianKernel", "sigma is not squared", f"return np.exp(-{DISTANCE} / (2 * sigma))"),
    ("gaussianKernel", "doubled", f"return np.exp(-{DISTANCE} / (2 * sigma * 2))"),
    ("dataset3Params", "never set", search(start="best, pair = 0, (None, None)")),
    ("dataset3Params", "same pair for every data set", search(start="best, pair = 0, (1, 0.3)")),
    ("dataset3Params", "last pair", search(result="C, sigma")),
    ("dataset3Params", "training set", search(on="X, y")),
    ("dataset3Params", "highest", search(start="best = -1", test="error > best")),
    ("dataset3Params", "same pair for every data set", "return 1, 0.1"),
    ("processEmail", "from 1", "return [vocabList.index(s) + 1 for s in stems if s in vocabList]"),
    (
        "processEmail",
        "Repeated",
        "return list({vocabList.index(s) for s in stems if s in vocabList})",
    ),
    ("processEmail", "Repeated", "return [i for i, word in enumerate(vocabList) if word in stems]"),
    (
        "processEmail",
        "parts of words",
        "return [i for s in stems for i, w in enumerate(vocabList) if s in w]",
    ),
    (
        "processEmail",
        "parts of words",
        "return [i for s in stems for i, w in enumerate(vocabList) if w in s]",
    ),
    ("processEmail", "not in the vocabulary", "return [vocabList.index(s) for s in stems]"),
    (
        "processEmail",
        "first word is treated as missing",
        """
        index = {word: i for i, word in enumerate(vocabList)}
        return [index[s] for s in stems if index.get(s)]""",
    ),
    ("emailFeatures", "from 1", "x = np.zeros(n)\nx[word_indices - 1] = 1\nreturn x"),
    ("emailFeatures", "from 1", "x = np.zeros(n)\nx[word_indices + 1] = 1\nreturn x"),
    (
        "emailFeatures",
        "counts repeated",
        "x = np.zeros(n)\nfor i in word_indices: x[i] += 1\nreturn x",
    ),
    ("stochasticGradientDescent", "divided by m", stochastic(scale="alpha / len(y)")),
    ("stochasticGradientDescent", "stored order", stochastic(rows="range(len(y))")),
    (
        "gradientDescentReg",
        "intercept is shrunk",
        descent(
            f"theta = theta * (1 - alpha * lambda_ / m) - {STEP}",
            record="linearRegCostFunction(X, y, theta, lambda_)[0]",
        ),
    ),
    ("normalEqnReg", "top left", "return np.linalg.solve(X.T @ X + lambda_ * np.eye(n), X.T @ y)"),
    ("svmMargin", "half the width", "return 1 / np.linalg.norm(model.w)"),
]

UNLISTED = [
    (
        "gradientDescent",
        "Changing alpha makes no difference",
        descent(f"theta = theta - 0.01 / alpha * {STEP}"),
    ),
    (
        "gradientDescent",
        "Changing theta makes no",
        "theta = np.zeros(2)\n" + descent(f"theta = theta - {STEP}"),
    ),
    (
        "gradientDescent",
        "first step is right",
        f"step = {STEP}\n" + descent("theta = theta - step"),
    ),
    (
        "featureNormalize",
        "3 times what it should be. X_norm and mu are right",
        "return (X - X.mean(0)) / X.std(0), X.mean(0), 3 * X.std(0)",
    ),
    ("gaussianKernel", "the logarithm of what", f"return -{DISTANCE} / (2 * sigma**2)"),
    ("predict", "from -1 to 1", "return np.where(X @ theta >= 0, 1, -1)"),
    ("computeCost", "Changing y makes no difference", "return np.mean((X @ theta) ** 2) / 2"),
    ("computeCost", "3 times what", "return 1.5 * np.mean((X @ theta - y) ** 2)"),
    ("computeCost", "wrong sign", "return -np.mean((X @ theta - y) ** 2) / 2"),
    ("computeCost", "m/(m - 1) times", "return np.sum((X @ theta - y) ** 2) / (2 * (m - 1))"),
    ("computeCost", "one entry per example", "return (X @ theta - y) ** 2 / (2 * m)"),
    ("computeCost", "same for every input", "return 32.072734"),
    ("computeCost", "very nearly", "return round(np.mean((X @ theta - y) ** 2) / 2, 3)"),
    ("computeCost", "returns nothing", "J = np.mean((X @ theta - y) ** 2) / 2"),
    ("computeCost", "1 too large", "return 1 + np.mean((X @ theta - y) ** 2) / 2"),
    ("computeCost", "in no way that the grader recognises", "return np.max(X @ theta - y) ** 2"),
    ("computeCost", "NaN", "return np.log(-m)"),
    ("computeCost", "Nothing is called errors", "return errors @ errors"),
    ("computeCost", "square brackets", "return theta(1)"),
    (
        "computeCostMulti",
        "exactly two parameters",
        "a, b = theta\nreturn np.mean((a + b * X[:, 1] - y) ** 2) / 2",
    ),
    ("gradientDescent", "must return 2 results", f"return theta - {STEP}"),
    ("gradientDescent", "just as it went in", descent(f"new = theta - {STEP}")),
    (
        "gradientDescent",
        "wrong order",
        descent(f"theta = theta - {STEP}").replace(
            "return theta, J_history", "return J_history, theta"
        ),
    ),
    (
        "costFunction",
        "not the slope of your own cost",
        f"{H}return {LOSS}, X.T @ ((h - y) * h) / m",
    ),
    ("costFunction", "does match your own cost", f"{H}return 3 * {LOSS}, 3 * {GRAD}"),
    ("costFunction", "Only the first entry", f"{H}return {LOSS}, np.r_[0, ({GRAD})[1:]]"),
    ("linearRegCostFunction", "right when lambda is 0", RIDGE.format("np.sum(theta[1:] ** 4)")),
    (
        "polyFeatures",
        "Rows and columns are swapped",
        "return np.array([X**j for j in range(1, p + 1)])",
    ),
    (
        "polyFeatures",
        "lost its fractions",
        "return (X[:, None] ** np.arange(1, p + 1)).astype(int)",
    ),
    ("sigmoid", "should be a 2-by-3 matrix", "return 1 / (1 + np.exp(-z.reshape(-1, 1)))"),
]


@pytest.mark.parametrize(
    ("name", "cause", "body"), KNOWN + UNLISTED, ids=[f"{r[0]}: {r[1]}" for r in KNOWN + UNLISTED]
)
def test_a_mistake_fails_with_its_cause(judge, name, cause, body):
    assert cause in said(judge(name, body))


def test_arguments_in_exercise_2s_order(judge):
    source = """
        import numpy as np
        def linearRegCostFunction(theta, X, y, lambda_):
            e, t = X @ theta - y, np.r_[0, theta[1:]]
            return (e @ e + lambda_ * t @ t) / (2 * len(y)), (X.T @ e + lambda_ * t) / len(y)"""
    cost, gradient = judge("linearRegCostFunction", source=source)
    assert "in the order (theta, X, y, lambda_)" in cost.cause
    assert gradient.status == "failed"
    assert gradient.explanation() == "The same cause as for linearRegCostFunction (cost)."


def test_cost_and_gradient_are_graded_apart(judge):
    wrong = judge("costFunction", f"{H}return {LOSS}, -{GRAD}")
    assert [verdict.points for verdict in wrong] == [30, 0]
    unwritten = judge("costFunction", f"{H}return {LOSS}, None")
    assert [verdict.status for verdict in unwritten] == ["passed", "not started"]

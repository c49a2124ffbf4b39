"""Functions that are written as other editions have them, and handed to `check` in a notebook."""

from textwrap import dedent

import pytest

from mlclass import check

LOOK_UP = """
    words = getVocabList()
    return [words.index(stem) for stem in emailStems(text) if stem in words]"""
HABITS = {
    "no vocabulary": ("passed", f"def processEmail(text):{LOOK_UP}"),
    "a verbose flag": ("passed", f"def processEmail(text, verbose=True):{LOOK_UP}"),
    "no length": ("passed", "def emailFeatures(found): return np.isin(range(1899), found)"),
    "powers joined side by side": (
        "passed",
        "def polyFeatures(X, p): return np.hstack([X ** (j + 1) for j in range(p)])",
    ),
    "powers of a first column": (
        "passed",
        "def polyFeatures(X, p): return X[:, 0][:, None] ** np.arange(1, p + 1)",
    ),
    "powers stored as columns": (
        "passed",
        """
        def polyFeatures(X, p):
            table = np.zeros((len(X), p))
            for j in range(p):
                table[:, j : j + 1] = X ** (j + 1)
            return table""",
    ),
    "a gradient from columns": (
        "passed",
        """
        def costFunction(theta, X, y):
            z = X @ theta.reshape(-1, 1)
            slope = X.T @ (1 / (1 + np.exp(-z)) - y) / len(y)
            return np.mean(np.logaddexp(0, z) - y * z), slope.ravel()""",
    ),
    "errors from columns": (
        "passed",
        """
        def validationCurve(X, y, Xval, yval):
            tried = [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]
            fits = [trainLinearReg(X, y, each).reshape(-1, 1) for each in tried]
            errors = lambda A, b: [np.mean((A @ fit - b) ** 2) / 2 for fit in fits]
            return tried, errors(X, y), errors(Xval, yval)""",
    ),
    "a placeholder of zeros": (
        "not started",
        "def featureNormalize(X): return X.copy(), np.zeros(X.shape[1]), np.zeros(X.shape[1])",
    ),
    "a placeholder of one zero": ("not started", "def normalEqn(X, y): return 0"),
}
IMPORTS = """
import numpy as np
from ex5_biasvariance import trainLinearReg
from ex_svm import emailStems, getVocabList
"""


@pytest.mark.parametrize(("status", "source"), HABITS.values(), ids=HABITS)
def test_a_habit_gets_its_verdict(status, source, capsys):
    cell = {"__name__": "__main__"}
    exec(IMPORTS + dedent(source), cell)
    assert check([*cell.values()][-1]) == (status == "passed")
    assert capsys.readouterr().out.lstrip().startswith(status)

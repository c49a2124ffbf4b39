"""Notebooks in the style of dibgerge's port, and ports that are scripts."""

import json
import re
from pathlib import Path
from textwrap import dedent

import pytest

from mlclass import check
from mlclass.course import EXERCISES
from stubs import FULL_MARKS, said

FIRST_CELL = """\
import os
import re
import numpy as np
from matplotlib import pyplot
from scipy import optimize
import a_package_that_is_not_installed
import utils
grader = utils.Grader()
%matplotlib inline"""
BUSY_CELL = "%%time\nX = np.loadtxt('Data/data.txt')\nm = len(X)\n?np.dot\ngrader.grade()"
TRAP = "raise SystemExit('the old grader was run')\nclass Grader: pass"


def answers(exercise):
    text = (Path(__file__).with_name("other_port") / f"{exercise}.txt").read_text(encoding="utf-8")
    return text.split("----\n")


def save(top, exercise, cells):
    folder = top / f"Exercise{exercise[2]}"
    (folder / ".ipynb_checkpoints").mkdir(parents=True, exist_ok=True)
    cells = [{"cell_type": "markdown", "source": "def sigmoid(z): is text"}] + [
        {"cell_type": "code", "source": text.splitlines(keepends=True) if i % 2 else text}
        for i, text in enumerate([FIRST_CELL, BUSY_CELL, *cells])
    ]
    (folder / f"exercise{exercise[2]}.ipynb").write_text(json.dumps({"cells": cells}))
    (folder / ".ipynb_checkpoints" / f"exercise{exercise[2]}-checkpoint.ipynb").write_text("{")
    for name in ("utils.py", "token.pkl", "../submission.py"):
        (folder / name).write_text(TRAP)
    return folder


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_a_solved_repository_has_full_marks_and_is_left_as_it_was(cli, tmp_path):
    for exercise in EXERCISES:
        save(tmp_path, exercise.name, answers(exercise.name))
    before = contents(tmp_path)
    status, out, _ = cli("check")
    assert (status, f"Score: {FULL_MARKS}/{FULL_MARKS}" in out) == (0, True), out
    assert "another port's notebooks" in out.splitlines()[0]
    assert cli("reset", "sigmoid")[0] == 2
    assert contents(tmp_path) == before


@pytest.mark.parametrize("banners", [True, False])
def test_untouched_stubs_are_not_started(cli, tmp_path, banners):
    room = re.compile(r"(# =+ YOUR CODE HERE =+\n).*?( +# =+\n)", re.DOTALL)
    for exercise in EXERCISES:
        stubs = [room.sub(r"\1\2" if banners else "\n", each) for each in answers(exercise.name)]
        save(tmp_path, exercise.name, [each.replace("return A\n", "return []\n") for each in stubs])
    out = cli("check")[1]
    assert f"Score: 0/{FULL_MARKS} (0 of" in out
    assert "FAILED" not in out, out


@pytest.fixture
def in_ex2(tmp_path, grade_in):
    def call(name, *cells):
        return grade_in(save(tmp_path, "ex2", [*answers("ex2"), *map(dedent, cells)]), name)

    return call


def test_the_last_definition_counts_and_an_error_names_its_cell_and_line(in_ex2):
    (verdict,) = in_ex2("sigmoid", "%time 1\ndef sigmoid(z):\n    return 1 / (1 + exp(-z))")
    assert "exercise2.ipynb, cell 8, line 3:\n    return 1 / (1 + exp(-z))" in verdict.explanation()
    assert in_ex2("costFunction")[0].status == "passed"


def test_a_syntax_error_costs_only_the_function_in_its_cell(in_ex2):
    broken = ("x = = 1", "def sigmoid(z):\n    return (1 +")
    assert "cell 9, line 2" in in_ex2("sigmoid", *broken)[0].explanation()
    assert in_ex2("ex2/predict", *broken)[0].status == "passed"


def test_leaning_on_another_cells_variable(in_ex2):
    cell = "def predict(theta, X):\n    return [sigmoid(X[i] @ theta) >= 0.5 for i in range(m)]"
    assert "leans on m" in said(in_ex2("ex2/predict", cell))


def test_a_finished_cost_earns_its_points_while_the_gradient_is_zeros(in_ex2):
    cell = answers("ex2")[1].replace("    grad = (1 / m) * (h - y).dot(X)\n", "")
    assert [verdict.status for verdict in in_ex2("costFunction", cell)] == ["passed", "not started"]


def test_a_damaged_notebook_is_named(cli, tmp_path):
    (save(tmp_path, "ex2", []) / "exercise2.ipynb").write_text('{"cells": [')
    assert "exercise2.ipynb is damaged" in "".join(cli("check", "ex2")[1:])


COLUMNS = {
    "sigmoid": "def sigmoid(z):\n    return 1 / (1 + np.exp(-z))",
    "costFunction": """
        from sigmoid import sigmoid
        def costFunction(theta, X, y):
            h = sigmoid(X @ theta.reshape(-1, 1))
            J = -(y.T @ np.log(h) + (1 - y).T @ np.log(1 - h)) / len(y)
            return J, X.T @ (h - y) / len(y)""",
    "costFunctionReg": """
        from costFunction import costFunction
        def costFunctionReg(theta, X, y, lambda_):
            J, grad = costFunction(theta, X, y)
            rest = np.vstack([0, theta[1:]])
            return J + lambda_ / 2 / len(y) * rest.T @ rest, grad + lambda_ / len(y) * rest""",
    "predict": "def predict(theta, X):\n    return (X @ theta)[:, 0] >= 0",
}


def script_port(folder, **changed):
    folder.mkdir(exist_ok=True)
    for name, text in (COLUMNS | changed).items():
        (folder / f"{name}.py").write_text("import numpy as np\n" + dedent(text))


def test_a_script_port_passes_with_its_columns(cli, tmp_path):
    script_port(tmp_path / "ex2")
    status, out, _ = cli("check")
    assert (status, "Score: 100/100" in out, "scripts" in out.splitlines()[0]) == (0, True, True)
    assert not list(tmp_path.rglob("__pycache__"))


def test_its_mistake_is_diagnosed_in_its_own_terms_and_counts_once(tmp_path, grade_in):
    script_port(tmp_path / "ex2", costFunction=COLUMNS["costFunction"].replace("J = -", "J = "))
    assert "leading minus" in said(grade_in(tmp_path, "costFunction"))
    assert {verdict.status for verdict in grade_in(tmp_path, "costFunctionReg")} == {"passed"}


def test_in_our_own_folder_it_is_told_that_it_would_be_right_with_columns(grade):
    verdicts = grade(
        "costFunction", source="import numpy as np\n" + dedent(COLUMNS["costFunction"])
    )
    assert "would be right if y were a column" in said(verdicts)


def test_functions_in_one_script_are_taken_without_running_it(cli, tmp_path):
    text = "\n".join(["import numpy as np", "raise SystemExit", *answers("ex2")])
    (tmp_path / "ex2").mkdir()
    (tmp_path / "ex2" / "ex2.py").write_text(text)
    assert "Score: 100/100" in cli("check")[1]


def test_check_takes_the_courses_signatures_and_what_it_allowed(capsys):
    cell = {"__name__": "__main__"}
    exec("import numpy as np\n" + answers("ex6")[3] + answers("ex5")[2], cell)
    exec("def dataset3Params(X, y, Xval, yval): return 0.3, 0.1", cell)
    assert all(check(cell[name]) for name in ("emailFeatures", "polyFeatures", "dataset3Params"))
    assert "found by hand" in capsys.readouterr().out


def test_a_learning_curve_that_is_averaged_over_random_draws(judge):
    body = """
        errors = np.zeros((2, m))
        for size in range(1, m + 1):
            for _ in range(3):
                rows, val = np.random.permutation(m)[:size], np.random.permutation(len(yval))[:size]
                theta = trainLinearReg(X[rows], y[rows], lambda_)
                errors[0, size - 1] += linearRegCostFunction(X[rows], y[rows], theta, 0)[0] / 3
                errors[1, size - 1] += linearRegCostFunction(Xval[val], yval[val], theta, 0)[0] / 3
        return errors[0], errors[1]"""
    assert "optional version" in judge("learningCurve", body, foreign=True)[0].explanation()
    assert "cannot be judged" in said(judge("learningCurve", body))


def test_a_constant_in_the_functions_own_cell_counts(in_ex2):
    cell = "HALF = 1 / 2\ndef predict(theta, X):\n    return sigmoid(X @ theta) >= HALF"
    assert in_ex2("ex2/predict", cell)[0].status == "passed"


def test_a_search_that_returns_every_tied_pair(judge):
    body = """
        errors = np.zeros((8, 8))
        for i, j in np.ndindex(8, 8):
            model = svmTrain(X, y, candidates[i], lambda a, b: gaussianKernel(a, b, candidates[j]))
            errors[i, j] = np.mean(svmPredict(model, Xval) != yval)
        return tuple(np.array(candidates)[at] for at in np.where(errors == errors.min()))"""
    (verdict,) = judge("dataset3Params", body, foreign=True)
    assert (verdict.status, "returns them all" in verdict.explanation()) == ("passed", True)

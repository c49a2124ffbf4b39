"""The last lesson, and what the exercises' functions offer for it."""

import json

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.linear_model import Ridge

import ex1_linear
import ex5_biasvariance
import ex_svm
from ex_yourdata import EXAMPLE
from mlclass.work.notebooks.making import last_lesson
from tools.make_flats import flats


@pytest.fixture(autouse=True)
def without_windows(monkeypatch):
    monkeypatch.setattr(plt, "show", plt.close)
    yield
    plt.close("all")


def run_lesson(*replacements):
    names = {}
    for cell in json.loads(last_lesson())["cells"]:
        if cell["cell_type"] == "code":
            code = "".join(cell["source"])
            for old, new in replacements:
                code = code.replace(old, new)
            exec(code, names)
    return names


def test_the_example_is_what_its_generator_makes():
    assert EXAMPLE.read_text(encoding="utf-8") == flats()


def test_the_lesson_prints_what_its_text_says_and_agrees_with_scikit_learn(capsys):
    names = run_lesson()
    printed, text = capsys.readouterr().out, EXAMPLE.with_name("README.md").read_text("utf-8")
    for number in (4470, 6460, 2673):
        assert f" {number}" in printed and f" {number:,}" in text
    assert names["gap"] < 1e-3 and names["same"] == len(names["held"])


def test_the_lesson_on_a_messier_file(tmp_path):
    """With a byte order mark, semicolons, decimal commas, and gaps in words and in both answers."""
    rows = [line.split(",") for line in flats().splitlines()[:90]]
    rows[5][5] = rows[6][6] = rows[7][7] = rows[8][0] = ""
    text = "\r\n".join(";".join(row).replace(".", ",") for row in rows)
    (tmp_path / "mine.csv").write_text(text, encoding="utf-8-sig", newline="")
    names = run_lesson(("(EXAMPLE)", f"({str(tmp_path / 'mine.csv')!r}, sep=';', decimal=',')"))
    assert len(names["y"]) == len(names["labels"]) == 88
    assert names["miss"] < names["baseline"] and names["gap"] < 1e-3


def test_validationCurve_takes_other_lambdas():
    random = np.random.default_rng(0)
    X, y = np.column_stack([np.ones(30), random.normal(size=(30, 3))]), random.normal(size=30)
    lambdas, _, error_val = ex5_biasvariance.validationCurve(
        X[:20], y[:20], X[20:], y[20:], [5, 80]
    )
    fits = [Ridge(alpha).fit(X[:20, 1:], y[:20]).predict(X[20:, 1:]) for alpha in (5, 80)]
    assert lambdas.tolist() == [5, 80]
    assert error_val == pytest.approx([np.mean((fit - y[20:]) ** 2) / 2 for fit in fits])


@pytest.mark.parametrize("exercise", [ex1_linear, ex5_biasvariance])
def test_a_scatter_takes_its_axes_labels(exercise):
    exercise.plotData([1, 2], [3, 4], "Area", "Rent")
    assert (plt.gca().get_xlabel(), plt.gca().get_ylabel()) == ("Area", "Rent")


@pytest.mark.parametrize("name", ["Boundary", "BoundaryLinear", "Margin"])
def test_a_boundary_takes_its_classes_labels(name):
    X, y = np.array([[0.0, 0], [1, 1]]), np.array([0, 1])
    model = ex_svm.svmTrain(X, y, 1, ex_svm.linearKernel)
    getattr(ex_svm, f"visualize{name}")(X, y, model, ("Let", "Empty"))
    assert plt.gca().get_legend_handles_labels()[1][:2] == ["Let", "Empty"]

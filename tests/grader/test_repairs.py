"""The search for a repair names the line at fault, and never another. #! marks that line."""

import json
import linecache
import re
from itertools import pairwise
from textwrap import dedent

import numpy as np
import pytest

from mlclass import check
from mlclass.answers.edits import Fault
from mlclass.answers.process import Runner
from mlclass.answers.python.editing import jobs
from mlclass.grader.examiner import Examiner
from mlclass.grader.repairs import search
from mlclass.grader.repairs.workshop import Workshop
from mlclass.work.submission import Submission
from stubs import filled_in, path_of, said, task_called

COST = "errors = X @ theta - y\nreturn {}"
DESCENT = """
    for _ in range(num_iters):
        {}
        J_history.append(computeCost(X, y, theta))
    return theta, J_history"""
STEP = "theta = theta - alpha / m * X.T @ (X @ theta - y)"


def quoted(verdicts):
    """The code of each line that is marked."""
    lines = [line for verdict in verdicts for line in verdict.line]
    return {code.strip() for place, code in pairwise(lines) if ", line " in place}


SLIPS = [
    ("computeCost", Fault.PRODUCT, "h = X * theta  #!\nreturn np.sum((h - y) ** 2) / (2 * m)"),
    (
        "computeCost",
        Fault.ROW,
        """
        total = 0
        for i in range(m):
            h = theta @ X[:, i]  #!
            total += (h - y[i]) ** 2
        return total / (2 * m)""",
    ),
    (
        "computeCost",
        Fault.FORMULA,
        "h = X @ theta\nJ = np.max(h * y) - np.cos(m)  #!\nreturn J",
    ),
    (
        "featureNormalize",
        Fault.AXIS,
        "mu = X.mean(axis=1)  #!\nsigma = X.std(0, ddof=1)\nreturn (X - mu) / sigma, mu, sigma",
    ),
    (
        "gradientDescent",
        Fault.OUTSIDE,
        f"for _ in range(num_iters):\n    {STEP}\n"
        "J_history.append(computeCost(X, y, theta))  #!\nreturn theta, J_history",
    ),
    (
        "normalEqn",  # the same edit in two places
        Fault.PRODUCT,
        "A = X.T * X  #!\nb = X.T * y  #!\nreturn np.linalg.solve(A, b)",
    ),
    (
        "gaussianKernel",  # the first edit gets past a crash
        Fault.NAME,
        "gap = x1 - x2\nd = np.sum(gaps**2)  #!\nreturn np.exp(-d / (2 * sigma**3))  #!",
    ),
    (
        "estimateGaussian",  # the first edit makes an output right
        Fault.FUNCTION,
        "mu = np.median(X, axis=0)  #!\nsigma2 = np.var(X, axis=0) + 1  #!\nreturn mu, sigma2",
    ),
    (
        "findClosestCentroids",
        Fault.MISSING,
        """
        idx = np.zeros(len(X), dtype=int)
        for i in range(len(X)):
            least = np.inf
            for k in range(len(centroids)):
                distance = np.sum((X[i] - centroids[k]) ** 2)
                if distance < least:  #!
                    idx[i] = k  #!
        return idx""",
    ),
    (
        "learningCurve",
        Fault.RESULTS,
        """
        for i in range(1, m + 1):
            theta = trainLinearReg(X[:i], y[:i], lambda_)
            error_train.append(linearRegCostFunction(X[:i], y[:i], theta, 0))  #!
            error_val.append(linearRegCostFunction(Xval, yval, theta, 0))  #!
        return error_train, error_val""",
    ),
    (
        "dataset3Params",
        Fault.START,
        """
        best = 0  #!
        for C in candidates:
            for sigma in candidates:
                model = svmTrain(X, y, C, lambda a, b: gaussianKernel(a, b, sigma))
                error = np.mean(svmPredict(model, Xval) != yval)
                if error < best:
                    best, pair = error, (C, sigma)
        return pair""",
    ),
]


@pytest.mark.parametrize(
    ("name", "fault", "body"), SLIPS, ids=[f"{s[0]} {s[1].name}" for s in SLIPS]
)
def test_the_lines_at_fault_are_marked(grade, name, fault, body):
    (verdict,) = grade(name, body)
    assert quoted([verdict]) == {line.strip() for line in body.splitlines() if "#!" in line}
    assert fault in verdict.cause
    assert (verdict.status, verdict.recognised) == ("failed", True)


def test_a_known_mistake_keeps_its_words_and_gains_the_line(grade):
    (verdict,) = grade("sigmoid", "e = np.exp(z)\nreturn 1 / (1 + e)")
    assert "the minus in the exponent is missing" in verdict.cause
    assert verdict.line[1:] == ("    e = np.exp(z)", "               ^")


def test_the_fix_is_shown_only_when_it_is_asked_for(cli, solved):
    path = path_of(solved, "sigmoid")
    path.write_text(text := filled_in("sigmoid", "return 1 / (1 + np.exp(-z) ** 2)"), "utf-8")
    plain, revealed = (cli("check", "sigmoid", "--work", solved, *r) for r in ([], ["--reveal"]))
    assert "with this change" not in plain[1]
    assert "+     return 1 / (1 + np.exp(-z)" in revealed[1]
    assert plain[0] == revealed[0] == 1
    assert path.read_text("utf-8") == text


def test_no_line_is_named_when_several_would_do(grade):
    body = "part = U[:, :K]\nrecovered = Z @ part\nreturn recovered"
    (verdict,) = grade("recoverData", body)
    assert Fault.TRANSPOSE in verdict.cause
    assert verdict.line == ()


def test_an_edit_that_passes_only_the_known_cases_is_not_believed(grade, monkeypatch):
    task = task_called("gaussianKernel")
    known = {case["sigma"]: float(task.expected(case)["sim"]) for case in task.cases}
    source = f"KNOWN = {known}\ndef gaussianKernel(a, b, s):\n    return -KNOWN.get(s, 0)\n"
    assert Fault.SIGN not in said(grade("gaussianKernel", source=source))
    monkeypatch.setattr(search, "FRESH_CASES", 0)
    assert Fault.SIGN in said(grade("gaussianKernel", source=source))


def test_one_of_two_mistakes_is_marked_if_it_mends_an_output(grade):
    body = """
        mu = np.median(X, axis=0)
        table = {j: sorted(X[:, j])[-1] for j in range(X.shape[1])}
        spread = np.array(list(table.values())) * 7
        return mu, spread / 9"""
    (verdict,) = grade("estimateGaussian", body)
    assert quoted([verdict]) == {"mu = np.median(X, axis=0)"}
    assert "another mistake too" in verdict.cause


def test_a_helper_in_a_file_of_the_students_own(grade, solved):
    (solved / "ex1" / "mine.py").write_text("def squares(v):\n    return v @ v * 3\n")
    body = "from mine import squares\n\n" + filled_in(
        "computeCost", COST.format("squares(errors) / (2 * m)")
    )
    (verdict,) = grade("computeCost", source=body)
    assert verdict.line[0].endswith("mine.py, line 2:")


def test_a_notebooks_file(tmp_path, runner):
    cells = [
        "import numpy as np",
        "%time\ndef sigmoid(z):\n    é = np.exp(-z)\n    return é / (1 + é)",
    ]
    notebook = {"cells": [{"cell_type": "code", "source": each} for each in cells], "metadata": {}}
    (tmp_path / "exercise2.ipynb").write_text(json.dumps(notebook), "utf-8")
    answer = Submission(tmp_path, tmp_path).answer(task_called("sigmoid"), runner)
    (verdict,) = Examiner(lambda task: answer, tmp_path).grade(task_called("sigmoid"))
    assert re.fullmatch(r"exercise2.ipynb, cell 2, line [34]:", verdict.line[0])


def test_a_live_function(capsys):
    cell = "def sigmoid(z):\n    from numpy import exp\n    return 1 / (1 + exp(-z)) + 4\n"
    linecache.cache["<cell 7>"] = (0, None, cell.splitlines(keepends=True), "<cell 7>")
    namespace = {"__name__": "__main__"}
    exec(compile(cell, "<cell 7>", "exec"), namespace)
    assert not check(namespace["sigmoid"], reveal=True)
    shown = capsys.readouterr().out
    assert "<cell 7>, line 3:" in shown
    assert "+     return 1 / (1 + exp(-z))\n" in shown


@pytest.mark.parametrize(
    "line",
    [
        "open('log.txt', 'a').write('x')",
        "np.save('log', X)",
        "import pathlib; pathlib.Path('log.txt').touch()",
        "import subprocess",
        "import socket",
    ],
)
def test_code_that_does_more_than_calculate_is_never_edited(grade, line):
    (verdict,) = grade("computeCost", f"{line}\n" + COST.format("errors @ errors / (3 * m)"))
    assert (verdict.status, verdict.line) == ("failed", ())


def test_an_edit_that_never_ends_costs_only_itself(grade):
    body = """
        total, i = 0, 0
        while i < m:
            total += (X[i] @ theta - y[i]) ** 4
            i += 1
        return total / (2 * m)"""
    (verdict,) = grade("computeCost", body)
    assert quoted([verdict]) == {"total += (X[i] @ theta - y[i]) ** 4"}


def test_an_edit_does_not_hand_infinity_to_the_svd():
    with jobs._finitely(), pytest.raises(ValueError, match="infs or NaNs"):
        np.linalg.pinv([[np.inf]])
    assert np.linalg.svd.__name__ == "svd"


def test_the_same_answer_takes_the_same_work_in_a_new_process(solved, grade):
    (warm,) = grade("gradientDescent", DESCENT.format(STEP.replace("- y", "- y * 3")))
    spent = warm.trial.kept[Workshop].spent
    with Runner() as runner:
        answer = Submission(solved, solved).answer
        (cold,) = Examiner(lambda task: answer(task, runner), solved).grade(warm.task)
    assert cold.explanation() == warm.explanation()
    assert cold.trial.kept[Workshop].spent == spent > 0


def test_a_crash_gets_its_line_and_the_shapes_on_it(grade):
    (verdict,) = grade("computeCost", "import os\nreturn X @ y")
    assert "    return X @ y" in verdict.evidence
    assert verdict.evidence[-1].endswith(": X is (3, 2), y is (3,)")
    assert not verdict.recognised


@pytest.mark.parametrize(
    ("error", "penalty", "certain"),
    [
        ("np.max(e)", "t @ t", "The term of J that has lambda_ in it is right"),
        ("e @ e", "np.max(t)", "It is right when lambda is 0"),
    ],
)
def test_without_a_repair_it_says_which_term_is_wrong(judge, error, penalty, certain):
    body = (
        f"e, t = X @ theta - y, theta[1:]\nreturn ({error} + lambda_ * {penalty}) / (2 * m), None"
    )
    cost, _ = judge("linearRegCostFunction", body)
    assert certain in said([cost])
    assert not cost.recognised


def test_a_name_that_hides_a_built_in_function(grade):
    source = """
        sum = 0
        def computeCost(X, y, theta):
            return sum((X @ theta - y) ** 2) / (2 * len(y))"""
    words = said(grade("computeCost", source=dedent(source)))
    assert "The name sum has been given a number" in words
    assert "*" not in words


def test_rows_in_place_of_columns_are_not_called_a_loop_that_is_one_out(grade):
    body = """
        total = 0
        for i in range(m):
            h = theta[0] + theta[1] * X[i]
            total += (h - y[i]) ** 2
        return total / (2 * m)"""
    (verdict,) = grade("computeCost", body)
    assert quoted([verdict]) == {"h = theta[0] + theta[1] * X[i]"}
    assert Fault.PART in verdict.cause


def test_a_sum_over_the_whole_gradient_is_named_and_marked(grade):
    step = "theta = theta - alpha / m * np.sum(X.T @ (X @ theta - y))"
    (verdict,) = grade("gradientDescent", DESCENT.format(step))
    assert "every parameter moves by the same amount" in verdict.cause
    assert quoted([verdict]) == {step}


def test_a_cost_for_three_parameters_only(grade):
    h = "h = sigmoid(theta[0] + theta[1] * X[:, 1] + theta[2] * X[:, 2])"
    body = f"{h}\nreturn -np.mean(y * np.log(h) + (1 - y) * np.log(1 - h)), X.T @ (h - y) / m"
    cost, gradient = grade("costFunction", body)
    assert "works for exactly three parameters" in said([cost])
    assert quoted([cost]) == {h}
    assert gradient.explanation().startswith("The same cause")


def test_a_loop_that_normalises_rows(judge):
    body = """
        Z, mu, sigma = X.copy(), np.zeros(X.shape[1]), np.zeros(X.shape[1])
        for j in range(X.shape[1]):
            mu[j], sigma[j] = np.mean(Z[j]), np.std(Z[j])
            Z[j] = (Z[j] - mu[j]) / sigma[j]
        return Z, mu, sigma"""
    assert "X[j] is row j. Column j is X[:, j]" in said(judge("featureNormalize", body))


def test_a_sigmoid_that_asks_a_number_for_its_shape(judge):
    source = "import numpy as np\ndef sigmoid(z): return np.ones(z.shape) / (1 + np.exp(-z))"
    assert "plain number, which has no .shape" in said(judge("sigmoid", source=source))


def test_a_right_cost_is_confirmed_before_there_is_a_gradient(judge):
    body = """
        z, t = X @ theta, theta[1:]
        return np.mean(np.logaddexp(0, z) - y * z) + lambda_ * t @ t / (2 * m), None"""
    assert "J is right, but grad is not" in said(judge("lrCostFunction", body))


def test_a_gradient_that_is_not_unrolled(judge):
    body = """
        E = R * (X @ Theta.T - Y)
        return np.sum(E**2) / 2, np.vstack([E @ Theta, E.T @ X])"""
    assert "Unroll it" in said(judge("cofiCostFunc", body))


def test_cutting_out_the_code_that_crashes_is_no_repair(grade):
    body = """
        e, rest = X @ theta - y, theta[1:]
        J = (e @ e + lambda_ * rest @ rest) / (2 * m)
        grad = np.zeros(len(theta))
        for i in range(m):
            grad += e @ X[i].T.T.T * np.cumsum(e)
        return J, grad"""
    cost, _ = grade("linearRegCostFunction", body)
    assert quoted([cost]) <= {"grad += e @ X[i].T.T.T * np.cumsum(e)"}
    assert Fault.NEEDLESS not in cost.cause


def test_a_formula_does_not_pass_over_the_students_own_work(grade):
    body = """
        p = np.zeros(len(X))
        for i in range(len(X)):
            if sigmoid(X[i] @ theta) >= 0.5:
                p = 1
        return p"""
    assert quoted(grade("predict", body)) == {"p = 1"}


def test_a_long_loop_over_thresholds_leaves_work_for_the_search(grade):
    score = "F1 = 2 * tp / (2 * tp + fp + fp) if tp else 0"
    body = f"""
        for each in epsilons:
            low, odd = pval < each, yval == 1
            tp, fp, fn = np.sum(low & odd), np.sum(low & ~odd), np.sum(~low & odd)
            {score}
            if F1 > bestF1:
                bestF1, bestEpsilon = F1, each
        return bestEpsilon, bestF1"""
    assert quoted(grade("selectThreshold", body)) == {score}


def test_the_usual_names_for_the_sizes_are_taken_to_be_meant(grade):
    body = "m, n = X.shape\nmu = X.sum(axis=0) / n\nreturn mu, X.var(axis=0)"
    assert quoted(grade("estimateGaussian", body)) == {"mu = X.sum(axis=0) / n"}


EARLIER_FAULTS = {
    "a count for a length": ("svmMargin", "size = len(model.w)  #!\nreturn 2 / size"),
    "two names for one new array": (
        "estimateGaussian",
        """
        mu = sigma2 = np.zeros(X.shape[1])  #!
        for j, column in enumerate(X.T):
            mu[j] = column.mean()
            sigma2[j] = column.var()
        return mu, sigma2""",
    ),
    "a change under another name": (
        "linearRegCostFunction",
        """
        e, t = X @ theta - y, np.append(0, theta[1:])
        squares = e  #!
        squares **= 2
        J = (squares.sum() + lambda_ * t @ t) / (2 * m)
        grad = e @ X / m + lambda_ * t / m
        return J, grad""",
    ),
    "a change in place of a value that is still needed": (
        "linearRegCostFunction",
        """
        e, t = X @ theta - y, np.append(0, theta[1:])
        e **= 2  #!
        J = (e.sum() + lambda_ * t @ t) / (2 * m)
        return J, e @ X / m + lambda_ * t / m""",
    ),
}


@pytest.mark.parametrize(("name", "body"), EARLIER_FAULTS.values(), ids=EARLIER_FAULTS)
def test_a_patch_elsewhere_does_not_take_the_blame(grade, name, body):
    assert quoted(grade(name, body)) == {line.strip() for line in body.splitlines() if "#!" in line}


def test_a_start_that_is_right_by_luck_does_not_name_the_fault(grade):
    body = """
        p = np.zeros(m, dtype=int)
        for i in range(m):
            best = 0
            for k, row in enumerate(all_theta):
                score = row @ np.append(1, X[i])
                if score > best:
                    best, p[i] = score, k
        return p"""
    (verdict,) = grade("predictOneVsAll", body)
    assert quoted([verdict]) <= {"best = 0"}
    assert Fault.FUNCTION not in verdict.cause


def test_the_last_entry_for_the_first_is_not_out_by_one(grade):
    body = """
        powers = [X]
        for _ in range(p - 1):
            powers.append(powers[-1] * powers[-1])
        return np.column_stack(powers)"""
    (verdict,) = grade("polyFeatures", body)
    assert verdict.line
    assert Fault.OFF_BY_ONE not in verdict.cause


def test_an_argument_that_cancels_out_on_one_call_is_not_called_ignored(judge):
    body = "d = np.sign(np.arange(n))\nreturn np.linalg.pinv(X.T @ X + lambda_ * d) @ X.T @ y"
    assert "makes no difference" not in said(judge("normalEqnReg", body))


def test_a_right_score_with_a_wrong_threshold_is_not_blamed_on_the_counts(judge):
    body = """
        for each in epsilons:
            low, odd = pval < each, yval == 1
            bestF1 = max(bestF1, 2 * np.sum(low & odd) / (low.sum() + odd.sum()))
        return each, bestF1"""
    (verdict,) = judge("selectThreshold", body)
    assert "always the last threshold" in verdict.cause


@pytest.mark.parametrize(("body", "named"), [("return X[:K]", True), ("return X[:K] / 7", False)])
def test_a_broken_rule_is_recognised_only_if_it_names_a_mistake(judge, body, named):
    (verdict,) = judge("kMeansInitCentroids", body)
    assert (verdict.status, verdict.recognised) == ("failed", named)

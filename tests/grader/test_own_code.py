"""A mark depends only on that part's own code."""

import os
import subprocess
import sys
import time
from textwrap import dedent

import psutil
import pytest

from mlclass import check
from stubs import edit, path_of, said, write_answer

COST = "return np.mean((X @ theta - y) ** 2) / 2"


def statuses(verdicts):
    return [verdict.status for verdict in verdicts]


def test_a_fault_in_the_diagnosis_costs_no_points(cli, solved, monkeypatch):
    monkeypatch.setattr("mlclass.grader.examiner.diagnose", lambda *arguments, **named: 1 / 0)
    write_answer(solved, "sigmoid", "return z")
    assert "Score: 95/100" in cli("check", "ex2", "--work", solved)[1]


def test_fractions_for_indices(grade):
    body = "return [(vocabList.index(s) + 1) / len(stems) for s in stems if s in vocabList]"
    assert statuses(grade("processEmail", body)) == ["failed"]


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs to share one processor")
def test_a_busy_machine_takes_no_time_from_an_answer(grade):
    body = f"""
        import os, time
        os.sched_setaffinity(0, {{{min(os.sched_getaffinity(0))}}})
        end = time.process_time() + 0.1
        while time.process_time() < end: pass
        os.sched_setaffinity(0, {os.sched_getaffinity(0)})
        {COST}"""
    busy = [subprocess.Popen([sys.executable, "-S", "-c", "while True: pass"]) for _ in range(5)]
    try:
        for process in busy:
            os.sched_setaffinity(process.pid, {min(os.sched_getaffinity(0))})
        assert statuses(grade("computeCost", body, time_limit=0.7)) == ["passed"]
    finally:
        for process in busy:
            process.kill()
            process.wait()


def test_code_that_only_waits_is_stopped_too(grade):
    (verdict,) = grade("computeCost", "import time\ntime.sleep(1000)", time_limit=1)
    assert "time was up" in verdict.cause
    assert "time.sleep(1000)" in verdict.explanation()


@pytest.mark.parametrize(
    "change",
    [
        "np.seterr(all='raise')",
        "np.exp = np.log",
        "import builtins; builtins.float = None",
        "import warnings; warnings.simplefilter('error')",
        "import sys; sys.setrecursionlimit(60)",
        "import sys; sys.stdout.close()",
    ],
)
def test_nothing_leaks_between_parts(grade, change):
    grade("warmUpExercise", f"{change}\nreturn np.eye(5)")
    body = "print(float(np.exp(-1000.0)), np.log(0))\nreturn 1 / (1 + np.exp(-z))"
    assert statuses(grade("sigmoid", body)) == ["passed"]


@pytest.mark.parametrize("init", [True, False])
def test_each_exercise_imports_its_own_package(grade, solved, init):
    for exercise, value in {"ex1": 2, "ex2": 1}.items():
        (solved / exercise / "utils").mkdir()
        (solved / exercise / "utils" / "numbers.py").write_text(f"K = {value}")
        if init:
            (solved / exercise / "utils" / "__init__.py").touch()
    use = "from utils.numbers import K\n"
    assert statuses(grade("computeCost", use + COST.replace("/ 2", "/ K"))) == ["passed"]
    assert statuses(grade("sigmoid", use + "return K / (1 + np.exp(-z))")) == ["passed"]


@pytest.mark.parametrize(
    "line", ["sys.stdout.reconfigure(encoding='utf-8')", "sys.stdout.buffer.write(b'x')"]
)
def test_standard_output_is_a_real_one(grade, line):
    assert statuses(grade("computeCost", f"import sys\n{line}\n{COST}")) == ["passed"]


@pytest.mark.parametrize("stray", [None, "computecost.py", "compute_cost.py"])
def test_a_missing_file_costs_only_its_own_part(grade, solved, stray):
    path = path_of(solved, "computeCost")
    path.rename(path.with_name(stray or "notes.txt"))
    assert statuses(grade("gradientDescent")) == ["passed"]
    (verdict,) = grade("computeCost")
    assert verdict.status == "not started"
    assert (stray or "computeCost.py is missing") in verdict.explanation()


@pytest.mark.parametrize("text", [None, "raise SystemExit"])
def test_a_lost_or_broken_given_file_costs_nothing(grade, solved, text):
    path = solved / "ex5" / "trainLinearReg.py"
    path.write_text(text) if text else path.unlink()
    assert statuses(grade("learningCurve")) == ["passed"]


def test_a_helper_that_is_wrong_for_one_example_does_not_sink_its_caller(grade):
    body = """
        r, rest = X @ theta - y, np.r_[0, theta[1:]]
        terms = np.squeeze(r[:, None] * X)
        J = (r @ r + lambda_ * rest @ rest) / (2 * m)
        return J, (terms.sum(axis=0) + lambda_ * rest) / m"""
    verdicts = grade("linearRegCostFunction", body)
    assert statuses(verdicts) == ["passed", "failed"]
    assert "single example" in said(verdicts)
    assert statuses(grade("learningCurve")) == ["passed"]


def test_a_task_for_any_width_cannot_lean_on_a_helper_for_two(grade):
    grade("computeCost", "return np.mean((theta[0] + theta[1] * X[:, 1] - y) ** 2) / 2")
    body = "from computeCost import computeCost\nreturn computeCost(X, y, theta)"
    assert statuses(grade("computeCostMulti", body)) == ["failed"]
    grade("computeCost", "return 0")
    assert statuses(grade("computeCostMulti")) == ["passed"]


def test_a_caller_may_rely_on_its_own_helpers_column(grade, cli, solved):
    body = """
        h = sigmoid(X @ theta)
        return np.mean(-y * np.log(h) - (1 - y) * np.log(1 - h)), (X.T @ (h - y) / m)[:, None]"""
    grade("costFunction", body)
    body = """
        J, grad = costFunction(theta, X, y)
        rest = np.r_[0, theta[1:]][:, None]
        return J + lambda_ / (2 * m) * np.sum(rest**2), grad + lambda_ / m * rest"""
    assert statuses(grade("costFunctionReg", body)) == ["passed"] * 2
    assert cli("compare", "ex2_reg", "--work", solved)[0] == 0


def test_a_caller_is_not_blamed_for_what_a_stand_in_does_to_it(grade):
    grade("costFunction", "return np.mean(np.logaddexp(0, X @ theta) - y * (X @ theta))")
    body = "return costFunction(theta, X, y) + lambda_ * np.sum(theta[1:] ** 2) / (2 * m)"
    assert "must return 2 results, J, grad" in said(grade("costFunctionReg", body))


def test_a_wrong_sign_beside_the_released_stubs_guard(grade):
    body = """
        from mlclass import check_descent
        for _ in range(num_iters):
            theta = theta + alpha / m * X.T @ (X @ theta - y)
            J_history.append(computeCost(X, y, theta))
            check_descent(J_history[-2:], y, alpha)
        return theta, J_history"""
    assert "walks uphill" in said(grade("gradientDescent", body))


def test_a_search_that_skips_candidates(grade, solved):
    edit(path_of(solved, "dataset3Params"), "for C in candidates", "for C in candidates[2:]")
    assert "never tries C = 0.01 or 0.03" in said(grade("dataset3Params"))


def test_a_padded_log(judge):
    body = """
        h = sigmoid(X @ theta)
        return -np.mean(y * np.log(h + 1e-7) + (1 - y) * np.log(1 - h + 1e-7)), None"""
    assert "padded with a small number" in said(judge("costFunction", body))


def test_processes_that_a_part_starts_end_with_it(grade, tmp_path):
    body = f"""
        import subprocess, sys
        child = subprocess.Popen([sys.executable, "-S", "-c", "while True: pass"])
        open({str(tmp_path / "pid")!r}, "w").write(str(child.pid))
        child.wait()"""
    assert "time was up" in said(grade("computeCost", body, time_limit=0.5))
    pid = int((tmp_path / "pid").read_text())
    for _ in range(100):
        if not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
            return
        time.sleep(0.05)
    psutil.Process(pid).kill()
    pytest.fail("it is still running")


def notebook(source):
    cell = {"__name__": "__main__"}
    exec("import numpy as np\n" + dedent(source), cell)
    return cell


def test_a_notebook_may_call_display():
    assert check(notebook(f"def computeCost(X, y, theta):\n display(X)\n {COST}")["computeCost"])


@pytest.mark.parametrize(
    "source",
    [
        "from ex5_biasvariance import linearRegCostFunction as f\n"
        "def computeCost(X, y, theta): return f(X, y, theta, 0)[0]",
        "def computeCost(X, y, theta):\n"
        "    from ex1_linear.computeCostMulti import computeCostMulti\n"
        "    return computeCostMulti(X, y, theta)",
    ],
)
def test_a_notebook_cannot_borrow_another_of_our_solutions(source, capsys):
    assert not check(notebook(source)["computeCost"])
    assert "own solution" in capsys.readouterr().out

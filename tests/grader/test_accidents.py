"""Code that misbehaves gets a clear verdict, and the other parts are still graded."""

import json
import sys

import pytest

from stubs import path_of, write_answer

ACCIDENTS = {
    "syntax": ("return (1 +", "syntax error"),
    "indentation": ("a = 1\n  b = 2", "indentation"),
    "endless loop": ("while True: pass", "time was up"),
    "a loop that catches everything": (
        "while True:\n    try: input()\n    except BaseException: pass",
        "time was up",
    ),
    "one endless operation": ("return 9 ** 9 ** 9", "time was up"),
    "exit": ("exit()", "exit()"),
    "sys.exit": ("import sys; sys.exit(0)", "exit()"),
    "os._exit": ("import os; os._exit(0)", "brought Python itself down"),
    "input": ("input('m? ')", "keyboard"),
    "breakpoint": ("breakpoint()\nreturn 0", "keyboard"),
    "flood": ("while True: print('x' * 1000)", "prints without end"),
    "allocation": ("return np.ones((10**7, 10**7))", "memory"),
    "recursion": ("return computeCost(X, y, theta)", "calls itself"),
    "our solution": (
        "from ex1_linear import computeCost as f\nreturn f(X, y, theta)",
        "own solution",
    ),
    "our solution, by name": (
        "import importlib\nreturn importlib.import_module('ex1_linear.computeCost')",
        "own solution",
    ),
    "a huge result": ("return np.zeros((2000, 2000))", "huge array"),
    "text": ("return 'done'", "is text"),
}


@pytest.mark.parametrize(("body", "cause"), ACCIDENTS.values(), ids=ACCIDENTS)
def test_an_accident_costs_only_its_own_part(grade, body, cause):
    limit = 1 if cause == "time was up" else 20
    (verdict,) = grade("computeCost", body, time_limit=limit)
    assert verdict.status == "failed"
    assert cause in verdict.cause
    assert grade("normalEqn")[0].status == "passed"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the child's memory")
def test_memory_that_is_taken_bit_by_bit(grade):
    (verdict,) = grade("computeCost", "a = []\nwhile True: a.append(np.empty(10**8))")
    assert "huge amount of memory" in verdict.cause


def test_a_timeout_and_an_error_show_the_students_line(grade):
    (verdict,) = grade("computeCost", "while m > 0: pass", time_limit=0.5)
    assert "while m > 0: pass" in verdict.explanation()
    (verdict,) = grade("computeCost", "return X[99]")
    assert "computeCost.py, line" in verdict.explanation()
    assert "return X[99]" in verdict.explanation()


def test_writing_to_the_real_stdout_cannot_forge_a_verdict(grade):
    body = "import os\nos.write(1, b'{\"calls\": []}\\n')\nreturn 0.5"
    assert "same for every input" in grade("computeCost", body)[0].cause


@pytest.mark.parametrize("body", ["return 1 / (1 + np.exp(z))", "return (", "while True: pass"])
def test_a_mistake_is_reported_once_at_its_source(cli, solved, tmp_path, body):
    write_answer(solved, "sigmoid", body)
    status, out, _ = cli("check", "ex2", "--work", solved, "--json", "r.json", "--time-limit", 2)
    tests = json.loads((tmp_path / "r.json").read_text())["tests"]
    assert status == 1
    assert [test["name"] for test in tests if test["status"] == "failed"] == ["sigmoid"]
    assert "Checked with a working sigmoid in place of yours" in out


def test_an_edit_of_the_same_size_is_seen_at_once(grade):
    body = "return np.mean((X @ theta - y) ** 2) / {}"
    assert [grade("computeCost", body.format(k))[0].status for k in (2, 3, 2)] == [
        "passed", "failed", "passed",
    ]  # fmt: skip


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_saved_on_windows(grade, solved, encoding):
    path = path_of(solved, "computeCost")
    path.write_text("# θ, déjà vu\n" + path.read_text(), encoding=encoding, newline="\r\n")
    assert grade("computeCost")[0].status == "passed"


def test_a_missing_file_and_a_renamed_function(grade, solved):
    assert "must be called computeCost" in grade("computeCost", source="def cost(): pass")[0].cause
    path_of(solved, "computeCost").unlink()
    (verdict,) = grade("computeCost")
    assert verdict.status == "not started"
    assert "mlclass start" in verdict.explanation()


def test_code_above_a_leftover_raise_is_pointed_out(grade):
    (verdict,) = grade("computeCost", "J = 1\nraise NotImplementedError")
    assert verdict.status == "not started"
    assert "still reaches `raise NotImplementedError`" in verdict.explanation()

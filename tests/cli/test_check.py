"""`mlclass check`, and `check` in a notebook."""

import json
import subprocess
import sys
from textwrap import dedent

import pytest

import ex1_linear
from mlclass import check
from mlclass.course.catalogue import select_tasks
from stubs import FULL_MARKS, TASKS, edit, path_of, write_answer


def results(folder):
    return json.loads((folder / "results.json").read_bytes())


def test_the_course_has_22_parts_and_100_points_an_exercise():
    for exercise, count in {"ex1": 7, "ex2": 6, "ex5": 5, "ex6": 4}.items():
        parts = [p for task in select_tasks([exercise]) if not task.extra for p in task.parts]
        assert (len(parts), sum(part.points for part in parts)) == (count, 100)


def test_a_fresh_folder_scores_0(cli, fresh, tmp_path):
    status, out, _ = cli("check", "--work", fresh, "--json", "results.json")
    assert (status, results(tmp_path)["score"]) == (1, 0)
    assert out.count("not started") == sum(len(task.parts) for task in TASKS)
    assert f"Score: 0/{FULL_MARKS}" in out
    assert "Next: write warmUpExercise" in out


def test_a_solved_folder_scores_full_marks(cli, solved, tmp_path):
    status, out, _ = cli("check", "--work", solved, "--json", "results.json")
    assert (status, results(tmp_path)["score"]) == (0, FULL_MARKS), out
    for test in results(tmp_path)["tests"]:
        assert set(test) == {"name", "score", "max_score", "status", "output"}
        assert (test["status"], test["score"]) == ("passed", test["max_score"])


def test_an_unstarted_extra_counts_only_when_named(cli, solved):
    cli("reset", "normalEqnReg", "--work", solved)
    assert cli("check", "ex5", "--work", solved)[0] == 0
    assert cli("check", "normalEqnReg", "--work", solved)[0] == 1
    assert cli("check", "normalEqnReg.py", "--work", solved)[0] == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["computecost"], "did you mean computeCost?"),
        (["mapFeature"], "given to you"),
        (["ex1_multi"], "is a driver"),
        (["ex1"], "not a work folder"),
        (["ex1", "--work", "nowhere"], "no folder nowhere"),
    ],
)
def test_a_wrong_call_exits_2_and_still_writes_results(cli, tmp_path, arguments, message):
    status, _, err = cli("check", *arguments, "--json", "results.json")
    assert (status, results(tmp_path)["score"]) == (2, 0)
    assert message in err
    assert message in results(tmp_path)["output"]


def test_results_are_written_when_the_grader_itself_crashes(cli, solved, tmp_path, monkeypatch):
    monkeypatch.setattr("mlclass.grader.marking.passes", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        cli("check", "ex2", "--work", solved, "--json", "results.json")
    assert [test["status"] for test in results(tmp_path)["tests"]] == ["failed"] * 6


def test_watch_checks_again_on_save(solved):
    command = [sys.executable, "-m", "mlclass", "check", "computeCost", "--watch"]
    with subprocess.Popen(command, cwd=solved, stdout=subprocess.PIPE, text=True) as process:

        def next_score():
            return next(line for line in process.stdout if line.startswith("Score"))

        try:
            assert "40/40" in next_score()
            edit(path_of(solved, "computeCost"), "(2 * m)", "(3 * m)")
            assert " 0/40" in next_score()
        finally:
            process.kill()


def notebook(source):
    cell = {"__name__": "__main__"}
    exec("import numpy as np\n" + dedent(source), cell)
    return cell


def test_a_notebook_gets_the_verdict_that_a_file_gets(cli, solved, capsys):
    body = "return np.mean((X @ theta - y) ** 2)"
    assert not check(notebook(f"def computeCost(X, y, theta): {body}")["computeCost"])
    verdict = capsys.readouterr().out
    write_answer(solved, "computeCost", body)
    assert "1/2 is missing" in verdict
    on_file = cli("check", "computeCost", "--work", solved)[1]
    assert set(verdict.splitlines()) <= set(on_file.splitlines())


def test_a_notebooks_mistake_counts_at_its_source(capsys):
    cell = notebook("""
        def sigmoid(z): return 1 / (1 + np.exp(z))
        def predict(theta, X): return sigmoid(X @ theta) >= 0.5""")
    assert check(cell["predict"])
    assert "working sigmoid" in capsys.readouterr().out


def test_a_notebook_may_use_given_functions_but_not_the_solution(capsys):
    cell = notebook("""
        import ex1_linear
        from ex_svm import emailStems
        def computeCost(*arguments): return ex1_linear.computeCost(*arguments)
        def mine(text, words): return [words.index(s) for s in emailStems(text) if s in words]""")
    assert check(cell["mine"], "processEmail")
    assert not check(cell["computeCost"])
    assert "own solution" in capsys.readouterr().out
    with pytest.raises(ValueError, match="own solution"):
        check(ex1_linear.computeCost)


def test_an_error_in_a_notebook_shows_its_line(capsys):
    def computeCost(X, y, theta):
        return X * theta - y

    assert not check(computeCost)
    assert "return X * theta - y" in capsys.readouterr().out


def test_an_endless_loop_does_not_hang_the_notebook(capsys):
    assert not check(notebook("def sigmoid(z):\n while True: pass")["sigmoid"], time_limit=0.5)
    assert "time was up" in capsys.readouterr().out

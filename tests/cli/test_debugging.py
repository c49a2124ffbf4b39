"""A failure can be debugged."""

import os
import re
import subprocess
import sys

import numpy as np
import pytest

from mlclass.grader.report import screenful
from stubs import TASKS, path_of, write_answer

HALF_MISSING = "return np.mean((X @ theta - y) ** 2)"


def python(folder, *arguments, typed=""):
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=folder, input=typed, capture_output=True, text=True)
    return done.stdout + done.stderr


def test_the_first_lines_that_the_failing_call_printed_are_shown(grade):
    body = f"for i in range(9): print('m is', m, i)\n{HALF_MISSING} / 2 + (m == 5)"
    shown = grade("computeCost", body)[0].explanation()
    assert re.findall(r"m is (\d \d)", shown) == ["5 0", "5 1", "5 2", "5 3", "5 4"]


@pytest.mark.parametrize("where", [".", "ex1"])
def test_the_call_that_is_shown_can_be_pasted_at_the_prompt(cli, solved, monkeypatch, where):
    write_answer(solved, "computeCost", HALF_MISSING)
    monkeypatch.chdir(solved / where)
    out = cli("check", "computeCost")[1]
    call = out.partition("To see it, run:\n\n")[2].partition("\n\n")[0]
    printed = python(solved / where, "-q", "-i", typed=call + "\n")
    assert "Error" not in printed
    assert float(printed.split()[0]) == pytest.approx(
        float(re.search(r"returned J = (\S+)", out)[1])
    )


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.id)
def test_every_case_is_spelt_exactly(task):
    from mlclass.answers.python.spelling import spell_call

    for case in task.cases:
        taken = []
        namespace = {task.name: lambda *arguments, taken=taken: taken.extend(arguments)}
        exec("\n".join(spell_call(task.name, case, [])), namespace)
        np.testing.assert_equal([getattr(v, "__dict__", v) for v in taken], list(case.values()))


def test_debug_stops_at_a_breakpoint_in_the_call_that_fails(solved):
    write_answer(solved, "computeCost", "breakpoint()\n" + HALF_MISSING + " / 2 + (m == 5)")
    out = python(solved, "-m", "mlclass", "check", "computeCost", "--debug", typed="p m * 111\nc\n")
    assert "(Pdb) 555" in out


def test_debug_prints_and_holds_a_post_mortem(solved):
    write_answer(solved, "computeCost", "secret = 6 * 7\nprint('rows', m)\nreturn X[99]")
    out = python(solved, "-m", "mlclass", "check", "computeCost", "--debug", typed="p secret\nq\n")
    assert "\nrows 3\nTraceback" in out
    assert "(Pdb) 42" in out
    assert "mlclass" + os.sep not in out.partition("Traceback")[2].replace(str(solved), "")


@pytest.mark.parametrize("names", [[], ["ex1"], ["sigmoid", "computeCost"]])
def test_debug_takes_one_function(cli, solved, names):
    status, _, err = cli("check", *names, "--debug", "--work", solved)
    assert (status, len(err.splitlines())) == (2, 1)


def test_watch_follows_the_exercise_that_it_is_started_in(solved):
    command = [sys.executable, "-m", "mlclass", "check", "--watch"]
    with subprocess.Popen(
        command, cwd=solved / "ex2", stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            assert "100/100" in next(line for line in process.stdout if line.startswith("Score"))
        finally:
            process.kill()


def test_the_first_failure_fits_a_small_window(grade, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    verdicts = grade("polyFeatures", "for i in range(20): print(X)\nreturn np.ones((9, 6))")
    verdicts += grade("learningCurve", "return 1, 2")
    lines = screenful(verdicts, 21).splitlines()
    assert len(lines) <= 21
    assert max(map(len, lines)) <= 80
    assert "FAILED       polyFeatures" in lines[0]
    assert "X_poly should be" in lines[1]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a link")
def test_a_drivers_error_keeps_its_line_when_the_folder_is_reached_by_a_link(solved, tmp_path):
    write_answer(solved, "computeCost", "return X[999]")
    (tmp_path / "link").symlink_to(solved)
    out = python(tmp_path, tmp_path / "link" / "ex1" / "ex1.py")
    assert "computeCost.py, line" in out
    assert "return X[999]" in out


def test_json_never_replaces_a_students_file(cli, solved):
    path = path_of(solved, "computeCost")
    before = path.read_bytes()
    status, _, err = cli("check", "sigmoid", "--work", solved, "--json", path)
    assert (status, path.read_bytes()) == (2, before)
    assert "left as it is" in err
    assert [cli("check", "sigmoid", "--work", solved, "--json", "r.json")[0] for _ in "ab"] == [
        0,
        0,
    ]

"""`start`, `reset`, `hint` and `solution`, and drivers that run on a student's functions."""

import ast
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import mlclass
from in_process import verdicts_on
from mlclass.course import DRIVERS, EXERCISES
from mlclass.files.sources import open_source
from stubs import FULL_MARKS, TASKS, edit, path_of, write_answer


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def documented_names():
    """Those in the first column of the manual's tables for the package itself."""
    page = (Path(__file__).parents[2] / "docs" / "functions.md").read_text(encoding="utf-8")
    cells = re.findall(r"^\| (`.*?) \|", page.partition("## `mlclass`")[2], re.MULTILINE)
    return set(re.findall(r"`(\w+)[`(]", " ".join(cells)))


def script(folder, name):
    return subprocess.run([sys.executable, name], cwd=folder, capture_output=True, text=True)


def test_start_adds_only_what_is_missing(cli, fresh):
    write_answer(fresh, "computeCost", "return 'mine'")
    (fresh / "ex1" / "ex1data1.txt").write_text("1,2\n")
    before = contents(fresh)
    path_of(fresh, "sigmoid").unlink()
    status, out, _ = cli("start", fresh)
    assert (status, contents(fresh)) == (0, before)
    assert "sigmoid.py" in out
    cli("start", fresh / "ex1", "--solved")
    assert contents(fresh) == before


def test_start_never_mixes_bundled_files_into_other_data(cli, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "ex1data1.txt").write_text("1,2\n")
    assert "missing" in cli("start", "work", "--data", "mine")[1]
    assert "missing" in cli("start", "work")[1]
    assert [path.name for path in (tmp_path / "work").glob("*/*.txt")] == ["ex1data1.txt"]
    assert "were kept" in cli("start", "work", "--data", open_source(None).folder)[1]


def test_start_writes_nothing_if_the_data_is_not_there(cli, tmp_path):
    (tmp_path / "empty").mkdir()
    assert cli("start", "work", "--data", "empty")[0] == 2
    assert not (tmp_path / "work").exists()


def test_the_format_is_recorded_and_a_newer_one_refused(cli, fresh):
    assert json.loads((fresh / "mlclass.json").read_bytes())["format"] == 1
    (fresh / "mlclass.json").write_text('{"format": 99}')
    for command in (["start", fresh], ["check", "--work", fresh], ["run", "ex1", "--work", fresh]):
        status, _, err = cli(*command)
        assert status == 2
        assert "newer mlclass" in err


def test_work_files_are_ascii_flat_and_import_only_documented_names(fresh):
    documented = documented_names()
    for path in fresh.glob("*/*.py"):
        text = path.read_text(encoding="utf-8")
        assert "SOLUTION" not in text
        assert text.isascii() or path.stem in DRIVERS, path
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.ImportFrom) and node.module.startswith(("mlclass", "ex")):
                assert node.module == "mlclass", path
                assert {alias.name for alias in node.names} <= documented, path


def test_the_public_names_are_the_documented_ones():
    assert {name for name in documented_names() if hasattr(mlclass, name)} == documented_names()
    assert set(mlclass.__all__) == documented_names()


def test_a_driver_that_reaches_a_stub_says_which_file_to_open(fresh):
    done = script(fresh / "ex2", "ex2.py")
    assert done.returncode == 1
    assert "Functions: yours" in done.stdout.splitlines()[0]
    assert "open sigmoid.py" in done.stderr
    assert "Traceback" not in done.stderr
    assert (fresh / "ex2" / "figures" / "ex2_data.png").exists()


def test_an_error_shows_the_students_line(cli, solved, monkeypatch):
    write_answer(solved, "computeCost", "return X * theta - y")
    monkeypatch.chdir(solved / "ex2")  # anywhere in the work folder
    status, _, err = cli("run", "ex1")
    assert status == 1
    assert "computeCost.py, line" in err
    assert "return X * theta - y" in err


def test_a_solved_folder_on_the_courses_data(cli, course_data):
    cli("start", "work", "--solved", "--data", course_data)
    status, out, _ = cli("compare", "--work", "work")
    assert status == 0
    assert "334302.063993" in out


def test_compare_uses_the_students_functions_even_without_the_marker(cli, solved, monkeypatch):
    edit(path_of(solved, "computeCost"), "(2 * m)", "(1 * m)")
    (solved / "mlclass.json").unlink()
    monkeypatch.chdir(solved / "ex1")
    status, out, _ = cli("compare", "ex1")
    assert status == 1
    assert "DIFFERS" in out


@pytest.mark.parametrize("where", ["import numpy as np\n", "    m = len(y)\n"])
def test_importing_our_solution_is_refused(cli, solved, where):
    indent = where[: -len(where.lstrip())]
    edit(path_of(solved, "computeCost"), where, f"{where}{indent}import ex1_linear\n")
    status, _, err = cli("run", "ex1", "--work", solved)
    done = script(solved / "ex1", "ex1.py")
    assert status != 0 != done.returncode
    assert "own solutions" in err
    assert "own solutions" in done.stderr


@pytest.mark.parametrize("file", ["ex1data1.txt", "ex1.py", "computeCost.py"])
def test_a_missing_file_is_not_replaced_by_ours(cli, solved, file):
    (solved / "ex1" / file).unlink()
    status, _, err = cli("run", "ex1", "--work", solved)
    assert status != 0
    assert Path(file).stem in err


def test_reset_keeps_every_backup(cli, fresh):
    path = path_of(fresh, "sigmoid")
    stub = path.read_text()
    for text in ("first", "second", stub):
        path.write_text(text, newline="\n")
        assert cli("reset", "sigmoid", "--work", fresh)[0] == 0
        assert path.read_text() == stub
    backups = sorted((path.parent / "backups").iterdir())
    assert [backup.read_text() for backup in backups] == ["first", "second"]


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.id)
def test_hints_and_a_solution_that_passes(cli, task):
    assert cli("hint", task.id)[1].count("Hint ") == len(task.hints) > 1
    assert cli("hint", task.id, 1)[1].count("Hint ") == 1
    assert {verdict.status for verdict in verdicts_on(task, cli("solution", task.id)[1])} == {
        "passed"
    }


def test_a_folder_of_format_1_still_works(cli, tmp_path):
    """The archive is the code of a solved folder as format 1 wrote it. It is never rebuilt."""
    old = tmp_path / "old"
    shutil.unpack_archive(Path(__file__).with_name("work-folder-format-1.zip"), old)
    shutil.copytree(Path(__file__).with_name("format-1-data"), old, dirs_exist_ok=True)
    before = contents(old)
    assert cli("start", "old", "ex1", "ex2", "ex5", "ex6")[0] == 0
    status, out, _ = cli("check", "--work", "old")
    assert (status, "Score: 400/400" in out) == (0, True)
    status, out, _ = cli("compare", "--work", "old")
    assert (status, "0.542204" in out) == (0, True)  # the top weight on that release's spam data

    assert cli("start", "old")[0] == 0
    assert before.items() <= contents(old).items()
    assert all((old / exercise.name / "README.md").exists() for exercise in EXERCISES)


def test_a_lost_spam_file_is_not_replaced_beside_older_ones(cli, tmp_path):
    cli("start", "old", "ex6")
    shutil.copytree(Path(__file__).with_name("format-1-data"), tmp_path / "old", dirs_exist_ok=True)
    (tmp_path / "old" / "ex6" / "vocab.txt").unlink()
    assert "only fit one another" in cli("start", "old")[1]
    assert not (tmp_path / "old" / "ex6" / "vocab.txt").exists()


def test_a_folder_keeps_to_the_work_that_was_chosen_until_more_is(cli, tmp_path):
    def scores():
        folders = sorted(path.name for path in (tmp_path / "work").glob("ex*"))
        return folders, re.search(r"Score: 0/(\d+)", cli("check", "--work", "work")[1])[1]

    assert "python ex2.py" in cli("start", "work", "sigmoid", "costFunction")[1]
    cli("start", "work")
    assert scores() == (["ex2"], "65")
    cli("start", "work", "ex2", "polyFeatures")
    assert scores() == (["ex2", "ex5"], "110")
    cli("start", "work", "all")
    assert scores()[1] == str(FULL_MARKS)
    assert cli("start", "other", "sigmod")[0] == 2
    assert not (tmp_path / "other").exists()

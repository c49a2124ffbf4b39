"""`run` and `compare` with our own functions."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from scipy.io import savemat

from mlclass import load
from mlclass.course import DRIVERS, EXERCISES
from mlclass.files.sources import open_source
from mlclass.lessons.gallery import Gallery
from mlclass.lessons.references import as_reference
from mlclass.work.drivers import Driver
from stubs import write_answer
from tools.make_references.oracles import expectations

ROOT = Path(__file__).parents[2]
BUNDLED = open_source(None)
# Every file of these exercises holds examples and their targets, so rows can be picked from it.
SUPERVISED = [name for name in DRIVERS if DRIVERS[name].name in ("ex1", "ex2", "ex5", "ex6")]


def module_of(driver):
    return import_module(f"{DRIVERS[driver].package}.{driver}")


def quantities(driver):
    reported, stop = Driver(driver, DRIVERS[driver].folder, ours=True).play_silently(BUNDLED)
    assert stop is None
    return reported


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(BUNDLED.folder, tmp_path / "data")


@pytest.mark.parametrize("driver", DRIVERS)
def test_a_driver_runs_and_every_figure_is_labelled(cli, driver, monkeypatch, tmp_path):
    save, figures = Gallery.save, []
    monkeypatch.setattr(Gallery, "save", lambda *args: figures.append(args[1]) or save(*args))
    status, out, err = cli("run", driver)

    assert (status, err) == (0, "")
    assert "mlclass's solutions" in out.splitlines()[0]
    assert "bundled" in out.splitlines()[0]
    assert "agrees" in out
    assert "DIFFERS" not in out
    saved = list((tmp_path / "figures").glob("*.png"))
    assert len(saved) == len(figures) == out.count("Figure saved to") > 0
    for figure in figures:
        assert figure.get_suptitle()
        charts = [axes for axes in figure.axes if axes.axison and not axes.images]
        charts = [axes for axes in charts if axes.get_label() != "<colorbar>"]
        assert bool(figure.legends) >= bool(charts)
        assert all(axes.get_xlabel() and axes.get_ylabel() for axes in charts)


@pytest.mark.parametrize("driver", DRIVERS)
def test_a_driver_can_be_cut_into_cells_at_its_parts(driver):
    tree = ast.parse(Path(module_of(driver).__file__).read_bytes())
    main = next(node for node in tree.body if getattr(node, "name", "") == "main")
    parts = [ast.unparse(statement).startswith("lesson.part(") for statement in main.body]
    assert parts[0]
    assert sum(parts) == ast.unparse(tree).count("lesson.part(")


def test_compare_passes_on_the_bundled_data(cli, tmp_path):
    status, out, _ = cli("compare", "--json", "out.json")
    report = json.loads((tmp_path / "out.json").read_bytes())
    assert (status, report["passed"], list(report["drivers"])) == (0, True, list(DRIVERS)), out
    assert not (tmp_path / "figures").exists()


@pytest.mark.parametrize("driver", DRIVERS)
def test_bundled_references_against_scikit_learn_and_closed_forms(driver):
    exact = expectations(driver, BUNDLED, course=False)
    for quantity in quantities(driver):
        assert as_reference(exact[quantity.name]).admits(quantity.reference.value), quantity.name


def test_compare_fails_when_a_function_is_wrong(cli, monkeypatch):
    monkeypatch.setattr(module_of("ex1"), "computeCost", lambda X, y, t: np.mean((X @ t - y) ** 2))
    status, out, _ = cli("compare", "ex1")
    assert status == 1
    assert "4 agree, 2 differ" in out


def test_a_wrong_sign_is_not_blamed_on_alpha(cli, solved):
    uphill = """
        J_history = []
        for _ in range(num_iters):
            theta = theta + alpha * X.T @ (X @ theta - y) / len(y)
            J_history.append(computeCost(X, y, theta))
        return theta, J_history"""
    write_answer(solved, "gradientDescent", uphill)
    status, _, err = cli("run", "ex1", "--work", solved)
    assert (status, "uphill" in err, "too large" in err) == (1, True, False)


LONG_TRAINING = ("ex3", "ex4", "ex8_cofi")
slow = [
    pytest.mark.slow,
    pytest.mark.skipif(not os.environ.get("MLCLASS_SLOW_TESTS"), reason="set MLCLASS_SLOW_TESTS"),
]


def settings():
    for driver in DRIVERS:
        source = Path(module_of(driver).__file__).read_text(encoding="utf-8")
        block = source.partition("# Settings to play with\n")[2].split("\n\n")[0]
        for name in ", ".join(re.findall(r"^(\w[\w, ]*?)(?::| =)", block, re.M)).split(", "):
            value = np.asarray(getattr(module_of(driver), name, None))
            if value.size and value.dtype.kind in "if":
                yield pytest.param(driver, name, marks=slow if driver in LONG_TRAINING else ())


@pytest.mark.parametrize(("driver", "name"), list(settings()))
def test_an_edited_setting_never_meets_a_false_reference(driver, name, monkeypatch):
    def changed(value):
        if isinstance(value, list):
            return [changed(each) for each in value]
        return value + 1 if isinstance(value, int) else value * 0.7

    monkeypatch.setattr(module_of(driver), name, changed(getattr(module_of(driver), name)))
    verdicts = {quantity.verdict for quantity in quantities(driver)}
    assert "differs" not in verdicts
    assert "no reference" in verdicts or name == "alphas_to_compare"  # which is only drawn


def test_other_data_has_no_reference(cli, data):
    np.savetxt(data / "ex1data1.txt", load(data / "ex1data1.txt")[:-1], delimiter=",")
    assert "expected" not in cli("run", "ex1", "--data", data)[1].partition("The data")[2]
    status, out, _ = cli("compare", "ex1", "--data", data)
    assert status == 1
    assert "1 agree, 0 differ, 5 have no reference" in out  # warming up needs no data


def test_the_same_data_saved_by_excel_keeps_its_references(cli, data):
    path = data / "ex1data1.txt"
    text = "Größe;Gewinn\n" + path.read_text().replace(",", ";").replace(".", ",")
    path.write_text(text, encoding="cp1252", newline="\r\n")
    assert cli("compare", "ex1", "--data", data)[0] == 0


@pytest.mark.parametrize("driver", SUPERVISED)
def test_a_handful_of_rows_just_works(cli, data, driver):
    def few(y):
        return np.argsort(y.ravel())[np.linspace(0, len(y) - 1, 6, dtype=int)]

    for name in DRIVERS[driver].data:
        if name.startswith("ex") and name.endswith(".txt"):
            table = load(data / name)
            np.savetxt(data / name, table[few(table[:, -1])], delimiter=",")
        elif name.endswith(".mat"):
            stored = load(data / name)
            savemat(data / name, {k: v[few(stored["y" + k[1:]])] for k, v in stored.items()})
    status, _, err = cli("run", driver, "--data", data)
    assert (status, err) == (0, "")


def table(text):
    return lambda path: path.write_text(text)


def variables(**content):
    return lambda path: savemat(path, content)


@pytest.mark.parametrize(
    ("driver", "file", "spoil", "message"),
    [
        ("ex1", "ex1data1.txt", Path.unlink, "there is no ex1data1.txt"),
        ("ex1", "ex1data1.txt", table("1,2\n3,x\n"), "line 2"),
        ("ex1", "ex1data1.txt", table("1,2,3\n4,5,6\n"), "3 column(s), but needs 2"),
        ("ex1", "ex1data1.txt", table("100,2\n300,5\n"), "alpha = 0.01 is too large"),
        ("ex2", "ex2data1.txt", table("1,2,1\n4,5,2\n"), "must be 0 or 1"),
        ("ex2", "ex2data1.txt", table("1,2,1\n4,5,1\n"), "one class"),
        ("ex5", "ex5data1.mat", variables(X=[[1], [2]], y=[1, 2]), "no variable Xval"),
        ("ex5", "ex5data1.mat", variables(X=[[1], [np.nan]], y=[1, 2]), "is NaN"),
        ("ex6", "ex6data1.mat", variables(X=np.eye(3), y=[0, 1, 1]), "X has 3 column(s)"),
        ("ex6", "ex6data1.mat", variables(X=np.eye(2), y=[0, 1, 1]), "one row per example"),
    ],
)
def test_bad_data_gets_one_line(cli, data, driver, file, spoil, message):
    spoil(data / file)
    status, _, err = cli("run", driver, "--data", data)
    assert (status, len(err.splitlines())) == (2, 1)
    assert message in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "ex1multi"], "did you mean ex1_multi?"),
        (["compare", "--data", "nowhere"], "no folder nowhere"),
        (["run", "ex6_spam", "--email", "none.txt"], "none.txt"),
        (["run", "ex1", "--email", "none.txt"], "ex6_spam"),
        (["compare", "--data", "."], "none of the exercises' data files"),
        (["run", "ex1", "--save", Path(__file__, "figures")], "--save DIR"),
    ],
)
def test_a_wrong_call_gets_one_line(cli, arguments, message):
    status, _, err = cli(*arguments)
    assert (status, len(err.splitlines())) == (2, 1)
    assert message in err


def test_an_exercise_with_none_of_its_files_is_left_out(cli, tmp_path):
    for name in DRIVERS["ex1"].data:
        shutil.copy(BUNDLED.find(name), tmp_path)
    status, out, _ = cli("compare", "--data", ".", "--json", "out.json")
    others = [exercise.name for exercise in EXERCISES[1:]]
    assert status == 0
    assert f"none of their files: {', '.join(others)}." in out
    assert json.loads((tmp_path / "out.json").read_bytes())["left_out"] == others
    assert cli("compare", "ex2", "--data", ".")[0] == 2  # but not if it is named,
    assert cli("compare", "all", "ex2", "--data", ".")[0] == 2
    shutil.copy(BUNDLED.find("ex2data1.txt"), tmp_path)
    assert cli("compare", "--data", ".")[0] == 2  # or has some of them


def test_all_is_the_exercises_that_a_work_folder_has(cli, solved):
    for exercise in EXERCISES[1:]:
        shutil.rmtree(solved / exercise.name)
    status, out, _ = cli("compare", "all", "--work", solved)
    assert (status, "ex1_multi" in out, "ex2" in out) == (0, True, False)


def test_own_emails_are_judged(cli, tmp_path):
    spam = BUNDLED.find("spamSample1.txt").read_text()
    (tmp_path / "mine.txt").write_text(spam, encoding="utf-16", newline="\r\n")
    (tmp_path / "empty.txt").touch()
    status, out, _ = cli("run", "ex6_spam", "--email", "mine.txt", "--email", "empty.txt")
    assert status == 0
    assert "mine.txt: spam" in out
    assert "(0 words of the vocabulary)" in out
    assert "expected" in out.partition("labels of")[2]
    assert module_of("ex6_spam").own_emails == []


def test_a_format_1_driver_takes_own_emails_as_a_script(cli, tmp_path):
    shutil.unpack_archive(ROOT / "tests" / "work" / "work-folder-format-1.zip", tmp_path)
    for name in DRIVERS["ex6"].data:
        shutil.copy(BUNDLED.find(name), tmp_path / "ex6")
    shutil.copy(BUNDLED.find("spamSample1.txt"), tmp_path / "mine.txt")
    command = [sys.executable, "ex6/ex6_spam.py", "--email", "mine.txt"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "mine.txt: spam" in done.stdout


def test_a_driver_declares_its_own_options(tmp_path):
    (tmp_path / "mine.py").write_text("""
from mlclass import run_driver
picture, stars, loud = None, [], False
OPTIONS = {
    "picture": ("--image FILE", "a picture"),
    "stars": ("--rate STARS...", "up to 100%"),
    "loud": ("--loud", "shout"),
}
run_driver(lambda lesson: print((picture, stars, loud)))
""")

    def run(arguments):
        command = [sys.executable, "mine.py", *arguments.split()]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return done.stdout + done.stderr

    assert "('mine.py', ['1', '2', '3'], True)" in run("--image mine.py --rate 1 2 --loud --rate 3")
    assert "only one --image" in run("--image mine.py --image mine.py")
    assert "up to 100%" in run("--help")


@pytest.mark.parametrize("how", [[ROOT / "ex1_linear" / "ex1.py"], ["-m", "ex1_linear.ex1"]])
def test_as_a_script_on_an_ascii_console(how, tmp_path):
    done = subprocess.run(
        [sys.executable, *how, "--save", "géométrie θ"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"32.072734" in done.stdout
    assert len(list((tmp_path / "géométrie θ").glob("*.png"))) == 5

"""`run` and `compare` with our own functions."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import redirect_stdout
from importlib import import_module
from io import StringIO
from pathlib import Path

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from scipy.io import savemat

from mlclass import load
from mlclass.course import DRIVERS
from mlclass.files.sources import open_source
from mlclass.lessons.figures import Figures, can_open_windows
from mlclass.lessons.lesson import Lesson
from tools.make_references.__main__ import ORACLES

ROOT = Path(__file__).parents[2]
BUNDLED = open_source(None)


def module_of(driver):
    return import_module(f"{DRIVERS[driver].package}.{driver}")


def quantities(driver):
    lesson = Lesson(driver, BUNDLED)
    with redirect_stdout(StringIO()):
        module_of(driver).main(lesson)
    return lesson.quantities


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(BUNDLED.folder, tmp_path / "data")


@pytest.mark.parametrize("driver", DRIVERS)
def test_a_driver_runs_and_every_figure_is_labelled(cli, driver, monkeypatch, tmp_path):
    save, figures = Figures._save, []
    spy = staticmethod(lambda figure, path: figures.append(figure) or save(figure, path))
    monkeypatch.setattr(Figures, "_save", spy)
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
        assert figure.legends
        assert all(axes.get_xlabel() and axes.get_ylabel() for axes in figure.axes)


def test_compare_passes_on_the_bundled_data(cli, tmp_path):
    status, out, _ = cli("compare", "--json", "out.json")
    report = json.loads((tmp_path / "out.json").read_bytes())
    assert (status, report["passed"], list(report["drivers"])) == (0, True, list(DRIVERS)), out
    assert not (tmp_path / "figures").exists()


@pytest.mark.parametrize("driver", DRIVERS)
def test_bundled_references_against_scikit_learn_and_closed_forms(driver):
    exact = ORACLES[driver](BUNDLED)
    for quantity in quantities(driver):
        value, atol, _ = quantity.reference
        wanted = np.ravel(exact[quantity.name]).tolist()
        assert value.tolist() == pytest.approx(wanted, abs=atol), quantity.name


def test_compare_fails_when_a_function_is_wrong(cli, monkeypatch):
    monkeypatch.setattr(module_of("ex1"), "computeCost", lambda X, y, t: np.mean((X @ t - y) ** 2))
    status, out, _ = cli("compare", "ex1")
    assert status == 1
    assert "4 agree, 2 differ" in out


def settings():
    for driver in DRIVERS:
        source = Path(module_of(driver).__file__).read_text(encoding="utf-8")
        for line in source.partition("# Settings to play with\n")[2].split("\n\n")[0].splitlines():
            yield from ((driver, name) for name in line.partition(" = ")[0].split(", "))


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
    assert "expected" not in cli("run", "ex1", "--data", data)[1]
    status, out, _ = cli("compare", "ex1", "--data", data)
    assert status == 1
    assert "6 have no reference" in out


def test_the_same_data_saved_by_excel_keeps_its_references(cli, data):
    path = data / "ex1data1.txt"
    text = "Größe;Gewinn\n" + path.read_text().replace(",", ";").replace(".", ",")
    path.write_text(text, encoding="cp1252", newline="\r\n")
    assert cli("compare", "ex1", "--data", data)[0] == 0


@pytest.mark.parametrize("driver", DRIVERS)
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
        (["run", "ex1", "--save", Path(__file__, "figures")], "--save DIR"),
    ],
)
def test_a_wrong_call_gets_one_line(cli, arguments, message):
    status, _, err = cli(*arguments)
    assert (status, len(err.splitlines())) == (2, 1)
    assert message in err


def test_in_a_read_only_folder_figures_go_elsewhere(cli, monkeypatch, tmp_path):
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temp"))
    monkeypatch.setattr("os.access", lambda path, mode: path != ".")
    assert cli("run", "ex2")[0] == 0
    assert len(list(tmp_path.glob("temp/*/*.png"))) == 2


def test_own_emails_are_judged(cli, tmp_path):
    spam = BUNDLED.find("spamSample1.txt").read_text()
    (tmp_path / "mine.txt").write_text(spam, encoding="utf-16", newline="\r\n")
    (tmp_path / "empty.txt").touch()
    status, out, _ = cli("run", "ex6_spam", "--email", "mine.txt", "--email", "empty.txt")
    assert status == 0
    assert "mine.txt: spam" in out
    assert "(0 words of the vocabulary)" in out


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
    assert len(list((tmp_path / "géométrie θ").glob("*.png"))) == 4


def test_a_closed_pipe_is_no_error(tmp_path):
    command = [sys.executable, "-u", "-m", "mlclass", "run", "all"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=-1, stderr=-1) as process:
        process.stdout.readline()
        process.stdout.close()
        assert b"Traceback" not in process.stderr.read()


def test_a_backend_with_windows_is_recognised(monkeypatch):
    assert not can_open_windows()
    monkeypatch.setattr(FigureCanvasAgg, "required_interactive_framework", "headless")
    assert can_open_windows()


def test_at_a_terminal_with_windows_it_pauses_between_parts(cli, monkeypatch, tmp_path):
    prompts = []
    monkeypatch.setattr("mlclass.cli.run.can_open_windows", lambda: True)
    monkeypatch.setattr("matplotlib.figure.Figure.show", lambda self: prompts.append("figure"))
    monkeypatch.setattr("os.read", lambda descriptor, size: prompts.append("Enter"))
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    assert cli("run", "ex2")[0] == 0
    assert prompts == ["figure", "Enter", "Enter", "figure", "Enter", "Enter"]
    assert not (tmp_path / "figures").exists()

"""What a Lesson does for a driver: loading, expected values and figures."""

import hashlib
import shutil

import numpy as np
import pytest
from matplotlib.image import imread, imsave
from scipy.io import savemat

from mlclass import Lesson
from mlclass.files.sources import open_source
from mlclass.lessons.figures import Figures
from mlclass.lessons.inputs import DataError
from mlclass.lessons.wrapping import fill

BUNDLED = open_source(None)


@pytest.fixture
def lesson(tmp_path):
    weights = {"W": np.ones((2, 3)), "b": [[1], [2]], "n": 7, "bad": [[1, np.inf]]}
    savemat(tmp_path / "a.mat", {"X": np.eye(3), "y": np.uint8([10, 1, 2]), **weights})
    return Lesson("mine", tmp_path)


def expect(monkeypatch, data=None, **entry):
    entry |= {"name": "it", "settings": {}, "data": data or {}, "source": "exact"}
    monkeypatch.setattr("mlclass.lessons.references._entries", lambda: {"mine": [entry]})


def test_variables_come_in_the_shapes_asked_for(lesson):
    W, b, n = lesson.variables("a.mat", W=("k", 3), b=("k",), n=())
    assert (W.shape, b.tolist(), n, type(n)) == ((2, 3), [1, 2], 7, float)
    assert lesson.variables("a.mat", X=("m", "m")).shape == (3, 3)


@pytest.mark.parametrize(
    ("shapes", "message"),
    [
        ({"W": (3, 2)}, r"W has shape \(2, 3\), but needs shape \(3, 2\)"),
        ({"W": ("k", "n"), "X": ("k", "n")}, r"X has shape \(3, 3\), but needs shape \(2, 3\)"),
        ({"W": ("n",)}, r"needs shape \(n\)"),
        ({"b": ()}, "must be one number"),
        ({"Theta": (1, 1)}, "no variable Theta"),
        ({"bad": (1, 2)}, "infinite"),
    ],
)
def test_a_variable_that_does_not_fit_is_named(lesson, shapes, message):
    with pytest.raises(DataError, match=rf"a\.mat.*{message}"):
        lesson.variables("a.mat", **shapes)


def test_class_labels(lesson):
    _, y = lesson.load("a.mat", labels=range(1, 11))
    assert (y.tolist(), y.dtype.kind) == ([10, 1, 2], "i")
    with pytest.raises(DataError, match="from 0 to 9, but one is 10"):
        lesson.load("a.mat", labels=range(10))


def test_loading_again_gives_the_file_and_not_what_was_done_to_it(lesson):
    lesson.variables("a.mat", W=(2, 3))[:] = 0
    assert lesson.variables("a.mat", W=(2, 3)).all()


@pytest.mark.parametrize(
    ("loads", "expected"),
    [
        ("1 2", True),
        ("2 1 1 3 2", True),
        ("2", True),
        ("1", False),
        ("1 2 _mine", False),
    ],
)
def test_expected_values_outlast_loads_in_any_order(tmp_path, loads, expected):
    for name in ("1", "2", "3", "_mine"):
        original = BUNDLED.find(f"ex6data{name.replace('_mine', '2')}.mat")
        shutil.copy(original, tmp_path / f"ex6data{name}.mat")
    lesson = Lesson("ex6", tmp_path)
    for name in loads.split():
        lesson.load(f"ex6data{name}.mat")
    lesson.part("Dataset 2", C=1, sigma=0.1)
    lesson.report("dataset 2, accuracy", 0)
    assert (lesson.quantities[0].reference is not None) == expected


def test_a_reference_can_hold_for_several_pictures(lesson, tmp_path, monkeypatch):
    def verdict(shade):
        imsave(tmp_path / "a.png", np.full((2, 2, 3), shade))
        lesson.read("a.png", imread)
        lesson.report("it", 1)
        return lesson.quantities[-1].verdict

    verdict(0.0)
    fingerprint = lesson.quantities[-1].loads["a.png"].fingerprint
    verdict(0.5)
    content = (tmp_path / "a.png").read_bytes()
    blob_id = hashlib.sha1(f"blob {len(content)}\0".encode() + content).hexdigest()
    expect(monkeypatch, {"a.png": [fingerprint, f"git:{blob_id}"]}, value=1)
    assert [verdict(0.0), verdict(0.5), verdict(1.0)] == ["agrees", "agrees", "no reference"]


@pytest.mark.parametrize(
    ("entry", "value", "printed"),
    [
        ({"range": [95, 97]}, 97.0, "97.000000   (expected 95 to 97, agrees)"),
        ({"range": [95, 97]}, 94.9, "(expected 95 to 97, DIFFERS)"),
        ({"range": [95, 97]}, np.nan, "(expected 95 to 97, DIFFERS)"),
        (
            {"value": 1.377229e-18, "rtol": 0.002},
            1.378607e-18,
            "1.378607e-18   (expected 1.377229e-18, agrees within 0.2%)",
        ),
        ({"value": 1.377229e-18, "rtol": 0.002}, 1.37e-18, "DIFFERS"),
    ],
)
def test_ranges_and_relative_tolerances(lesson, monkeypatch, capsys, entry, value, printed):
    expect(monkeypatch, **entry)
    lesson.report("it", value, exponent=value < 1)
    assert printed in capsys.readouterr().out


def test_without_a_folder_the_data_is_the_current_folders_or_else_bundled(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(Lesson("ex1").load("ex1data1.txt")[1]) == 97
    (tmp_path / "ex1data1.txt").write_text("1,2\n3,4\n")
    lesson = Lesson("ex1")
    assert len(lesson.load("ex1data1.txt")[1]) == 2
    with pytest.raises(FileNotFoundError):  # the two are never mixed
        lesson.load("ex1data2.txt")


def test_pictures_in_a_grid_have_no_axes_and_no_legend():
    figures = Figures()
    lesson = Lesson("mine", figures=figures)
    figure = lesson.figure("digits", "Digits", panels=(2, 2), picture=True).figure
    for title in "abcd":
        lesson.panel(title).imshow(np.eye(2))
    with pytest.raises(ValueError, match="no panel left"):
        lesson.panel()
    figures.finish()
    assert [axes.get_title() for axes in figure.axes if not axes.axison] == list("abcd")
    assert not figure.legends


@pytest.mark.parametrize(("columns", "widest"), [(60, 60), (200, 100)])
def test_output_fits_the_terminal(cli, monkeypatch, columns, widest):
    monkeypatch.setenv("COLUMNS", str(columns))
    assert max(map(len, fill("a " * 99, " ").splitlines())) == widest
    lines = cli("run", "ex2_reg")[1].splitlines()[1:]
    assert widest - 15 < max(len(line) for line in lines if "(agrees" not in line) <= widest

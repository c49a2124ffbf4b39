"""`compare --json` and saved figures replace nothing but their own earlier output."""

import errno
import json
from pathlib import Path

import pytest
from matplotlib.figure import Figure
from PIL import Image


@pytest.mark.parametrize("text", ["def computeCost(): ...", '{"passed": 3}', "[1]"])
def test_compare_refuses_another_file_before_it_starts(cli, text):
    Path("mine").write_text(text)
    status, out, err = cli("compare", "ex1", "--json", "mine")
    assert (status, out, Path("mine").read_text()) == (2, "", text)
    assert "mine" in err


@pytest.mark.parametrize("text", ["", '{"passed": false, "drivers": {}}'])
def test_compare_replaces_an_empty_file_or_an_earlier_result(cli, text):
    Path("out").write_text(text)
    assert cli("compare", "ex1", "--json", "out")[0] == 0
    assert cli("compare", "ex2", "--json", "out")[0] == 0
    assert list(json.loads(Path("out").read_bytes())["drivers"]) == ["ex2"]


def saved_by_release_0_1(path):
    Figure(figsize=(8, 5.6)).savefig(path, dpi=130, pil_kwargs={"compress_level": 1})


def drawn_by_a_student(path):
    Figure(figsize=(8, 5.6)).savefig(path, dpi=130)


def annotated(path):
    saved_by_release_0_1(path)
    with Image.open(path) as image:
        edited = image.rotate(180)
    edited.save(path, dpi=(130, 130), compress_level=1)


@pytest.mark.parametrize("make", [Path.touch, saved_by_release_0_1])
def test_an_earlier_figure_is_replaced(cli, make):
    make(path := Path("ex2_data.png"))
    before = path.read_bytes()
    assert cli("run", "ex2", "--save", ".")[0] == 0
    assert path.read_bytes() != before


@pytest.mark.parametrize("make", [drawn_by_a_student, annotated])
def test_any_other_picture_is_kept(cli, make):
    make(path := Path("ex2_data.png"))
    before = path.read_bytes()
    status, _, err = cli("run", "ex2", "--save", ".")
    assert (status, path.read_bytes()) == (2, before)
    assert "ex2_data.png is not a figure of mlclass's" in err


def test_a_read_only_folder_is_found_by_trying(cli, monkeypatch, tmp_path):
    """On Windows, os.access says that every folder can be written."""

    def mkdir(path, *args, **kwargs):
        if path.name == "figures":
            raise PermissionError(errno.EACCES, "Access is denied", str(path))

    (tmp_path / "temp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temp"))
    monkeypatch.setattr(Path, "mkdir", mkdir)
    status, out, _ = cli("run", "ex2")
    assert (status, out.count("Access is denied")) == (0, 1)
    assert len(list(tmp_path.glob("temp/*/*.png"))) == 3

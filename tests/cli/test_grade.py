"""`mlclass grade`."""

import csv
import shutil

import pytest

from mlclass.grader.classroom import Marks, as_csv
from stubs import FULL_MARKS, write_answer


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def test_a_class(cli, solved, fresh, tmp_path):
    folder = tmp_path / "class"
    shutil.copytree(solved, folder / "all done é" / "unpacked" / "work")
    for name in ("halved 1", "halved 2", "wrecker"):
        shutil.copytree(fresh / "ex1", folder / name / "ex1")
        write_answer(folder / name, "warmUpExercise", "return np.eye(5)")
        write_answer(folder / name, "computeCost", "return np.mean((X @ theta - y) ** 2)")
    write_answer(folder / "wrecker", "computeCost", "import os\nos.remove('ex1.py')\nos._exit(1)")
    (folder / "empty").mkdir()
    (folder / "packed.zip").touch()
    before = {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}

    status, out, _ = cli("grade", folder, "--csv", "marks.csv")

    marks = rows(tmp_path / "marks.csv")
    assert status == 1
    assert {name: row["score"] for name, row in marks.items()} == {
        "all done é": str(FULL_MARKS),
        "empty": "",
        "halved 1": "10",
        "halved 2": "10",
        "packed.zip": "",
        "wrecker": "10",
    }
    assert marks["all done é"]["costFunction (gradient)"] == "30"
    assert marks["halved 1"]["normalEqn"] == "not started"
    assert "no answers" in marks["empty"]["problem"]
    assert "2  computeCost: The factor 1/2 is missing" in out
    assert {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")} == before


@pytest.mark.parametrize("name", ["=1+1", "+a", "-a", "@a", "\t=a", "007", "1-2", "Mar 3", "TRUE"])
def test_a_folder_name_stays_text(name, tmp_path):
    (tmp_path / "marks.csv").write_bytes(as_csv([Marks(name, []), Marks('margin, "b"', [])]))
    assert list(rows(tmp_path / "marks.csv")) == [f"'{name}", 'margin, "b"']


def test_wrong_calls(cli, fresh, tmp_path):
    assert "itself a work folder" in cli("grade", fresh, "--csv", "marks.csv")[2]
    status, out, _ = cli("grade", tmp_path, "--csv", "no/such/marks.csv")
    assert (status, out) == (2, "")

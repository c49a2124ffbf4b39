"""`mlclass grade`, on submissions as they really come."""

import csv
import io
import json
import os
import shutil
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

import pytest

from mlclass.course.catalogue import select_tasks
from mlclass.course.stubs import student_file
from mlclass.grader.classroom.feedback import file_names
from mlclass.grader.classroom.marks import Marks
from mlclass.grader.classroom.spreadsheet import as_csv
from stubs import filled_in

SOLVED = {
    f"{task.name}.py": student_file(task.exercise, task.name, solved=True)
    for task in select_tasks(["ex2"])
}
STUBS = {
    f"{task.name}.py": student_file(task.exercise, task.name, solved=False)
    for task in select_tasks(["ex2"])
}
MIRRORED = SOLVED | {"sigmoid.py": filled_in("sigmoid", "return 1 / (1 + np.exp(z))")}  # 95


def under(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files, mode="w:gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(as_bytes(content))
            archive.addfile(info, io.BytesIO(as_bytes(content)))
    return buffer.getvalue()


def notebook(files):
    sources = [
        "\n".join(
            line for line in text.splitlines() if not line.startswith("from ") or "mlclass" in line
        )
        for text in files.values()
    ]
    return json.dumps({"cells": [{"cell_type": "code", "source": each} for each in sources]})


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))


def forms(n):
    """One student for each form: the files, and each one's score or reason."""
    work = under("my work/ex2", MIRRORED)
    entries = {
        f"plain{n} é": (under(f"plain{n} é/ex2", SOLVED), 100),
        f"nested{n}": (under(f"nested{n}/Downloads/final", work), 95),
        f"renamed{n}": (under(f"renamed{n}/Logistic regression", SOLVED), 100),
        f"loose{n}": (under(f"loose{n}", {"sigmoid.py": SOLVED["sigmoid.py"]}), 5),
        f"zip{n}": ({f"zip{n}.ZIP": zipped(work | {"__MACOSX/ex2/._sigmoid.py": "\0"})}, 95),
        f"windows{n}": (
            {f"windows{n}.zip": zipped({f"ex2\\{k}": v for k, v in SOLVED.items()})},
            100,
        ),
        f"tar{n}": ({f"tar{n}.Tar.GZ": tarred(under(".", work))}, 95),
        f"twice{n}": ({f"twice{n}/a.tar": tarred({"b.zip": zipped(SOLVED)}, "w")}, 100),
        f"backup{n}": (under(f"backup{n}", work | {"old.zip": zipped(under("ex2", SOLVED))}), 95),
        f"book{n}": ({f"book{n}.ipynb": notebook(MIRRORED)}, 95),
        f"named{n}": ({f"named{n}_{name}": text for name, text in SOLVED.items()}, 100),
        f"smithjo{n}": (
            {f"smithjo{n}_LATE_12{n}_45{i}_{name}": MIRRORED[name] for i, name in enumerate(SOLVED)}
            | {f"smithjo{n}_LATE_12{n}_499_sigmoid-1.py": SOLVED["sigmoid.py"]},
            100,
        ),
        f"leeal{n}": ({f"leeal{n}_7{n}_8_my-work-2.zip": zipped(work)}, 95),
        f"Jo Smith {n}": (under(f"Jo Smith {n}_3{n}_assignsubmission_file_", MIRRORED), 95),
        f"wrecker{n}": (
            under(
                f"wrecker{n}",
                SOLVED | {"predict.py": "import os\nos.remove('predict.py')\nos._exit(1)"},
            ),
            95,
        ),
        f"beside{n}": (under(f"beside{n}/ex2", STUBS) | under(f"beside{n}/mine", SOLVED), 100),
        f"again{n}": ({f"again{n}/{name[:-3]} (1).py": SOLVED[name] for name in SOLVED}, 100),
        f"rare{n}": ({f"rare{n}.rar": "Rar!"}, "only zip and tar"),
        f"cut{n}": ({f"cut{n}.zip": zipped(SOLVED)[:200]}, "damaged"),
        f"essay{n}": ({f"essay{n}.pdf": "%PDF"}, "no answers"),
        f"other{n}": (
            {f"other{n}/computeCost.py": filled_in("computeCost", "pass")},
            "only to ex1",
        ),
        f"both{n}": (
            under(f"both{n}/a/ex2", SOLVED) | under(f"both{n}/b/ex2", MIRRORED),
            "different answers",
        ),
        f"escape{n}": ({f"escape{n}.zip": zipped({"../../escaped.py": ""})}, "outside"),
    }
    files = {name: content for each, _ in entries.values() for name, content in each.items()}
    return files, {student: outcome for student, (_, outcome) in entries.items()}


def rows(path="marks.csv"):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def assert_marks(expected):
    assert rows().keys() == expected.keys()
    for student, row in rows().items():
        if isinstance(expected[student], int):
            assert (row["score"], row["problem"]) == (str(expected[student]), ""), student
        else:
            assert row["score"] == "", student
            assert expected[student] in row["problem"]


@pytest.mark.slow
def test_a_class_in_every_form(cli, tmp_path):
    """A student for each form, or ten times as many with MLCLASS_SLOW_TESTS set."""
    copies, expected = 10 if os.environ.get("MLCLASS_SLOW_TESTS") else 1, {}
    for n in range(copies):
        files, outcomes = forms(n)
        lay_out(tmp_path / "class", files | {".DS_Store": ""})
        expected |= outcomes
    before = contents(tmp_path / "class")

    status, out, _ = cli("grade", "class", "ex2", "--csv", "marks.csv", "--feedback", "back")

    assert status == 1
    assert_marks(expected)
    assert contents(tmp_path / "class") == before
    assert {path.stem for path in (tmp_path / "back").iterdir()} == expected.keys()
    assert "minus in the exponent" in (tmp_path / "back" / "zip0.txt").read_text()
    assert "could not be graded" in (tmp_path / "back" / "cut0.txt").read_text()
    assert f"{10 * copies}   59%  sigmoid" in out
    assert f"{7 * copies}  sigmoid: The curve is mirrored" in out


@pytest.mark.parametrize("where", ["all.zip", "."])
def test_the_one_zip_of_canvas_or_moodle(cli, tmp_path, where):
    files = {
        "smithjo_1_2_sigmoid-3.py": SOLVED["sigmoid.py"],
        "smithjo_9_3_work.zip": zipped(SOLVED),
        "late_5_text.html": "<p>Sorry",
        "Ana Día_4_assignsubmission_file_sigmoid.py": MIRRORED["sigmoid.py"],
        "Ana Día_4_assignsubmission_onlinetext_/onlinetext.html": "<p>Here",
    }
    lay_out(tmp_path, {"all.zip": zipped(files)})
    cli("grade", where, "--csv", "marks.csv")
    assert_marks({"smithjo_1": 5, "smithjo_9": 100, "late": "no answers", "Ana Día": 0})


def test_without_names_it_takes_what_anybody_handed_in(cli, tmp_path):
    cost = {"computeCost.py": filled_in("computeCost", "return np.mean((X @ theta - y) ** 2) / 2")}
    lay_out(tmp_path, {"all.tgz": tarred(under("class/a", SOLVED) | under("class/b", cost))})
    status, out, _ = cli("grade", "all.tgz", "--csv", "marks.csv", "--jobs", 1)
    assert (status, "70.0 of 200" in out) == (0, True)
    assert rows()["a"]["normalEqn"] == "not started"
    assert rows()["a"]["costFunction (gradient)"] == "30"
    cli("grade", "all.tgz", "ex2/predict", "--csv", "marks.csv")
    assert list(rows()["a"].items())[1:] == [("score", "5"), ("predict", "5"), ("problem", "")]


def test_check_and_grade_agree_on_a_helper_beside_the_exercises(cli, tmp_path):
    body = (
        "import sys\nsys.path.append('..')\nfrom helpers import ONE\nreturn ONE / (1 + np.exp(-z))"
    )
    files = under("ex2", SOLVED | {"sigmoid.py": filled_in("sigmoid", body)})
    lay_out(tmp_path / "class" / "a", files | {"helpers.py": "ONE = 1"})
    lay_out(tmp_path / "class" / "b", files | {"helpers.py": "ONE = 2"})
    cli("grade", "class", "--jobs", 1)
    assert_marks({"a": 100, "b": 95})
    assert "Score: 100/100" in cli("check", "--work", "class/a")[1]


def test_feedback_names_no_folder_of_this_machine(cli, tmp_path):
    answers = {
        "sigmoid.py": filled_in("sigmoid", "import os\nprint(os.getcwd(), __file__)\nreturn 0"),
        "predict.py": filled_in("ex2/predict", "from numpy import nothing"),
        "costFunction.py": filled_in("costFunction", "open(__file__ + 'x')"),
    }
    lay_out(tmp_path / "class" / "a" / "ex2", answers)
    cli("grade", "class", "--feedback", "back")
    text = (tmp_path / "back" / "a.txt").read_text()
    assert "ImportError" in text
    for folder in (tempfile.gettempdir(), sys.prefix, tmp_path, Path(pytest.__file__).parents[1]):
        assert str(folder) not in text


@pytest.mark.parametrize(
    ("archive", "reason"),
    [
        (lambda: zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped(SOLVED)})})}), "nested"),
        (lambda: zipped({f"{i}.py": "" for i in range(60)}), "too large"),
        (lambda: tarred({"zeros": bytes(2_000_000)}), "too large"),
    ],
)
def test_limits(cli, tmp_path, monkeypatch, archive, reason):
    monkeypatch.setattr("mlclass.grader.classroom.handins.STUDENT_LIMITS", (50, 1_000_000))
    lay_out(tmp_path, {"class/a.zip": archive()})
    cli("grade", "class")
    assert_marks({"a": reason})


def test_a_submission_that_cannot_be_copied_has_no_score(cli, tmp_path, monkeypatch):
    def full(*arguments):
        raise OSError(28, "No space left on device")

    lay_out(tmp_path / "class" / "a", SOLVED)
    monkeypatch.setattr("mlclass.files.archives.write_file", full)
    assert cli("grade", "class")[0] == 1
    assert_marks({"a": "No space"})


def test_earlier_results_are_replaced_whole_and_only_if_they_are_ours(cli, tmp_path, monkeypatch):
    lay_out(tmp_path / "class" / "a", SOLVED)
    command = ("grade", "class", "sigmoid", "--csv", "class/marks.csv", "--feedback", "class/back")
    assert [cli(*command)[0], cli(*command)[0]] == [0, 0]
    before = contents(tmp_path)

    with monkeypatch.context() as patch:
        patch.setattr(
            "mlclass.cli.grade.completed", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt)
        )
        assert cli(*command)[0] == cli("grade", "class", "--csv", "new.csv")[0] == 130
    assert contents(tmp_path) == before

    for name, (old, new) in {
        "marks.csv": (b'"a",5', b'"a",4'),
        "back/a.txt": (b"Score", b"Good. Score"),
    }.items():
        path = tmp_path / "class" / name
        path.write_bytes(before[path].replace(old, new))
        assert cli(*command)[0] == 2
        assert new in path.read_bytes()
        path.write_bytes(before[path])


def students_in(*names):
    Path("marks.csv").write_bytes(as_csv([Marks(name, [], "none") for name in names], []))
    return list(rows())


def test_only_what_a_spreadsheet_would_misread_is_protected(cli):
    misread = [
        "=1+1",
        "+a",
        "-a",
        "@a",
        "\t=a",
        " =a",
        "007",
        "1-2",
        "Mar 3",
        "TRUE",
        "1e5",
        "sept2",
        "3 May",
        "12:30",
        "50%",
        "#N/A",
    ]
    text = [
        "julia1",
        "martinez12",
        "mayer2",
        "jan",
        "may",
        "12abc",
        "_x",
        "(late) Bo",
        "Émile",
        'margin, "b"',
        "e1",
        "2027-hw",
    ]
    assert students_in(*misread) == [f"'{name}" for name in misread]
    assert students_in(*text) == text


def test_feedback_files_have_names_of_their_own_on_every_system():
    names = file_names(["a:b", "a?b", "A_B", "con", "a_b (2)"])
    assert len({name.casefold() for name in names}) == 5
    assert names[0::3] == ["a_b.txt", "_con.txt"]


def test_wrong_calls(cli, fresh, tmp_path):
    assert "itself a work folder" in cli("grade", fresh)[2]
    assert cli("grade", tmp_path, "--csv", "no/such/marks.csv")[:2] == (2, "")
    assert "--jobs" in cli("grade", tmp_path, "--jobs", 0)[2]
    shutil.rmtree(fresh)
    assert "is empty" in cli("grade", tmp_path)[2]

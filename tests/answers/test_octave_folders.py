"""The commands, in folders of Octave answers."""

import json
import os
import subprocess
import sys

import pytest

from mlclass.answers.octave.program import OPTIONS, find_octave
from mlclass.cli import check_modes
from octave_folders import (
    COURSE_TASKS,
    contents,
    filled_in,
    lay_out,
    needs_octave,
    solution,
    stub,
)
from stubs import FULL_MARKS, write_answer


def with_old_grader(folder):
    """Running any of it leaves a mark."""
    trap = f"function submit()\n  mkdir('{(folder / 'submitted').as_posix()}');\nend\n"
    (folder / "lib").mkdir()
    for name in ("submit.m", "lib/submitWithConfiguration.m", "lib/sigmoid.m"):
        (folder / name).write_text(trap)
    (folder / "token.mat").write_text("# name: token\n# type: scalar\n12345\n")


@needs_octave
def test_a_solved_folder_gets_full_marks_and_is_left_as_it_was(cli, tmp_path, monkeypatch):
    root = lay_out(tmp_path / "my cöurse")
    with_old_grader(root / "machine-learning-ex2" / "ex2")
    before = contents(root)
    monkeypatch.chdir(root)
    status, out, err = cli("check", "--json", tmp_path / "results.json")
    assert (status, err) == (0, "")
    assert "Octave" in out.splitlines()[0]
    assert f"Score: {FULL_MARKS}/{FULL_MARKS}" in out
    assert "FAILED" not in out
    assert "not started" not in out
    assert json.loads((tmp_path / "results.json").read_text())["score"] == FULL_MARKS
    assert contents(root) == before


@needs_octave
def test_untouched_stubs_are_not_started(cli, tmp_path):
    lay_out(tmp_path, text=stub)
    out = cli("check")[1]
    assert out.count("not started ") == sum(len(task.parts) for task in COURSE_TASKS)
    assert "FAILED" not in out
    assert "placeholder" not in out


@needs_octave
def test_an_answer_beside_a_stub_of_ours_is_graded(cli, fresh):
    (fresh / "ex2" / "sigmoid.m").write_text(solution("sigmoid"))
    assert cli("check", "sigmoid", "--work", fresh)[0] == 0
    assert "./" in cli("hint", "sigmoid", "--work", fresh)[1]
    write_answer(fresh, "sigmoid", "return 0 * z")
    assert "FAILED" in cli("check", "sigmoid", "--work", fresh)[1]


def test_hints_are_in_octave_and_reset_refuses(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("MLCLASS_OCTAVE", "nowhere")
    before = contents(lay_out(tmp_path))
    hints = cli("hint", "gaussianKernel")[1]
    assert ".^ 2" in hints
    assert "np." not in hints
    status, _, err = cli("reset", "sigmoid")
    assert status == 2
    assert "never writes" in err
    assert contents(tmp_path) == before


@needs_octave
def test_a_class_is_graded(cli, tmp_path):
    with_old_grader(lay_out(tmp_path / "class" / "ada", "ex{n}", only=["ex2"]) / "ex2")
    lay_out(tmp_path / "class" / "bob", "mlclass-ex{n}", stub, only=["ex2"])
    assert cli("grade", "class", "--csv", "marks.csv")[0] == 0
    rows = (tmp_path / "marks.csv").read_text(encoding="utf-8-sig").splitlines()
    assert [row.split(",")[:2] for row in rows[1:]] == [['"ada"', "100"], ['"bob"', "0"]]


@needs_octave
def test_watch_sees_a_file_being_saved(cli, tmp_path, monkeypatch):
    path = lay_out(tmp_path, "ex{n}", stub, only=["ex2"]) / "ex2" / "sigmoid.m"
    saves = iter([solution("sigmoid")] * 2)

    class Clock:
        strftime = str

        @staticmethod
        def sleep(seconds):
            if (text := next(saves, None)) is None:
                raise KeyboardInterrupt
            path.write_text(text)

    monkeypatch.setattr(check_modes, "time", Clock)
    out = cli("check", "sigmoid", "--watch")[1]
    assert 0 < out.index("not started") < out.index("passed       sigmoid")


@pytest.fixture
def no_octave(monkeypatch):
    monkeypatch.delenv("MLCLASS_OCTAVE", raising=False)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("mlclass.answers.octave.program._install_folders", list)


def test_without_octave_one_line_says_how_to_get_it(cli, tmp_path, no_octave):
    lay_out(tmp_path)
    status, _, err = cli("check")
    assert status == 2
    assert len(err.splitlines()) == 1
    assert "install" in err


def test_python_answers_do_not_need_octave(cli, fresh, no_octave):
    (fresh / "ex2" / "sigmoid.m").write_text(solution("sigmoid"))
    write_answer(fresh, "gaussianKernel", "return np.exp(-sum((x1 - x2) ** 2) / (2 * sigma**2))")
    _, out, err = cli("check", "sigmoid", "gaussianKernel", "--work", fresh)
    assert err == ""
    assert "need GNU Octave" in out
    assert "passed       gaussianKernel" in out


def program(path):
    path.parent.mkdir(parents=True)
    path.touch(0o755)
    return str(path)


@pytest.mark.skipif(os.name == "nt", reason="Windows knows programs by their endings")
def test_octave_is_found_by_its_variable(tmp_path, monkeypatch):
    path = program(tmp_path / "my octave" / "bin" / "octave-cli")
    for named in (path, f'"{path}"', tmp_path / "my octave"):
        monkeypatch.setenv("MLCLASS_OCTAVE", str(named))
        assert find_octave() == path
    monkeypatch.setenv("MLCLASS_OCTAVE", str(tmp_path / "typo"))
    with pytest.raises(FileNotFoundError, match=r"MLCLASS_OCTAVE is .*typo"):
        find_octave()


def test_the_newest_octave_is_found_where_windows_installs_it(tmp_path, monkeypatch):
    monkeypatch.delenv("MLCLASS_OCTAVE", raising=False)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path))
    monkeypatch.setattr(
        "mlclass.answers.octave.program.sys", type("sys", (), {"platform": "win32"})
    )
    folders = [tmp_path / "GNU Octave" / f"Octave-{version}" for version in ("9.4.0", "10.1.0")]
    paths = [program(folder / "mingw64" / "bin" / "octave-cli.exe") for folder in folders]
    assert find_octave() == paths[1]


@needs_octave
@pytest.mark.parametrize(
    ("name", "body", "shown"),
    [
        ("costFunction", "J = sum(sigmoid(X * theta));", "J"),  # and its sigmoid.m is lost
        ("processEmail", "word_indices = [word_indices; 1 + find(strcmp(vocabList, str))];", ""),
        ("costFunctionReg", "J = lambda + sum(X(:));", "J"),
    ],
)
def test_the_call_to_paste_gives_what_the_grader_got(grade_in, tmp_path, name, body, shown):
    lay_out(tmp_path, "it's ex{n}", only=["ex2", "ex6"])
    (tmp_path / "it's ex2" / "sigmoid.m").unlink()
    next(tmp_path.glob(f"*/{name}.m")).write_text(filled_in(name, body))
    verdict = grade_in(tmp_path, name)[0]
    output = shown or "word_indices"
    pasted = "\n".join([*verdict.call, f"printf('\\n@'); printf('%.17g ', {output})\n"])
    octave = subprocess.run(
        [find_octave(), *OPTIONS], input=pasted, cwd=tmp_path, capture_output=True, text=True
    )
    call = next(call for call in verdict.trial.calls if call.case is verdict.case)
    got = [float(number) for number in octave.stdout.rpartition("@")[2].split()]
    assert got == pytest.approx(call.returned[output].ravel(), rel=1e-14)


@needs_octave
def test_debug_stops_in_the_students_function(tmp_path):
    lay_out(tmp_path, "ex{n}", only=["ex2"])
    body = "secret = 6 * 7;\nsave kept.mat secret\nkeyboard\ng = z(99);"
    (tmp_path / "ex2" / "sigmoid.m").write_text(filled_in("sigmoid", body))
    before = contents(tmp_path)
    out = subprocess.run(
        [sys.executable, "-m", "mlclass", "check", "sigmoid", "--debug"],
        input="secret\ndbcont\nsecret + 1\n",
        cwd=tmp_path / "ex2",
        capture_output=True,
        text=True,
        timeout=120,
    ).stdout
    assert "secret = 42" in out
    assert "ans = 43" in out
    assert "mlclass_" not in out
    assert contents(tmp_path) == before

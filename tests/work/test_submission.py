"""Which file is taken for each task, in the layouts that people really have."""

import shutil

import pytest

from mlclass.answers.interface import Missing
from mlclass.answers.process import Runner
from mlclass.work.contents import answer_files
from mlclass.work.submission import Submission, find_submission
from octave_folders import COURSE_TASKS, lay_out, solution, stub
from stubs import task_called

WRONG = "function x = wrong(a, b)\n  x = 1;\nend\n"
# Given files with the names of other exercises' tasks, and copies that were left about.
STRAYS = {
    3: ["sigmoid", "costFunctionReg"],
    4: ["sigmoid", "predict"],
    5: ["featureNormalize", "computeCost"],
    7: ["featureNormalize"],
}


@pytest.fixture(autouse=True)
def octave_is_not_needed(monkeypatch):
    monkeypatch.setattr("mlclass.work.submission.find_octave", lambda: "octave-cli")


def place(root, name):
    answer = Submission(root, root).answer(task_called(name), Runner())
    return answer.reason if isinstance(answer, Missing) else answer.place.replace("\\", "/")


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.mark.parametrize(
    "pattern",
    [
        "machine-learning-ex{n}/ex{n}",
        "machine-learning-ex{n}/machine-learning-ex{n}/ex{n}",
        "mlclass-ex{n}",
        "mlclass-ex{n}-005/mlclass-ex{n}",
        "ex{n}-octave",
        "machine-learning-ex/ex{n}",
        "Week {week}/machine-learning-ex{n}/ex{n}",
        "week{week}",
        "Assignments/Exercise {n}/code",
    ],
)
def test_each_task_is_found_in_its_own_folder(tmp_path, pattern):
    lay_out(tmp_path, pattern)
    folders = {n: pattern.format(n=n, week=n + 1) for n in range(1, 9)}
    for n, folder in folders.items():
        for name in STRAYS.get(n, ()):
            put(tmp_path / folder / f"{name}.m", WRONG)
        for name in (f"ex{n}.m", f"ex{n}.mlx", "submit.m", "token.mat", "lib/pca.m", "all.zip"):
            put(tmp_path / folder / name, WRONG)
    for name in ("learningCurve.m~", "learningCurve.asv", "learningCurve_2.m", "._learningCurve.m"):
        put(tmp_path / folders[5] / name, WRONG)
    put(tmp_path / folders[5] / "old" / "polyFeatures.m", WRONG)
    put(tmp_path / "__MACOSX" / folders[5] / "polyFeatures.m", WRONG)

    submission = Submission(tmp_path, tmp_path)
    for task in COURSE_TASKS:
        answer = submission.answer(task, Runner())
        assert answer.path == tmp_path / folders[int(task.exercise.name[2:])] / f"{task.name}.m"


def test_a_flat_folders_predict_is_known_by_its_arguments(tmp_path):
    lay_out(tmp_path, ".")
    for name, other in [("ex2/predict", "ex3/predict"), ("ex3/predict", "ex2/predict")]:
        (tmp_path / "predict.m").write_text(solution(name), encoding="utf-8-sig")
        assert place(tmp_path, name) == "predict.m"
        assert place(tmp_path, other) == "There is no predict here."
    submission = Submission(tmp_path, tmp_path)
    rest = [task for task in COURSE_TASKS if task.name != "predict"]
    assert [submission.answer(t, Runner()).place for t in rest] == [f"{t.name}.m" for t in rest]

    put(tmp_path / "predict.m", "function p = predict(varargin)\n")
    assert place(tmp_path, "ex2/predict") == place(tmp_path, "ex3/predict") == "predict.m"


def test_a_stray_predict_is_not_taken_for_its_namesake(tmp_path):
    put(lay_out(tmp_path, "ex{n}", only=["ex5"]) / "ex5" / "predict.m", solution("ex2/predict"))
    assert place(tmp_path, "ex3/predict") == "There is no predict here."


def test_a_given_file_is_no_answer_to_an_earlier_exercise(tmp_path):
    put(lay_out(tmp_path, ".", only=["ex3", "ex4"]) / "sigmoid.m", solution("sigmoid"))
    assert [exercise.name for exercise in Submission(tmp_path).exercises] == ["ex3", "ex4"]


@pytest.mark.parametrize("mine", ["solutions/ex{n}", "my work/week{week}", "answers"])
def test_answers_count_before_the_courses_untouched_folder(tmp_path, mine):
    lay_out(lay_out(tmp_path, text=stub), mine)
    assert place(tmp_path, "learningCurve") == f"{mine.format(n=5, week=6)}/learningCurve.m"


def test_a_stub_is_not_passed_over_for_a_given_file(tmp_path):
    lay_out(tmp_path, "ex{n}", stub)
    put(tmp_path / "ex3" / "sigmoid.m", solution("sigmoid"))
    put(tmp_path / "sigmoid.m", solution("sigmoid"))
    assert place(tmp_path, "sigmoid") == "ex2/sigmoid.m"


def test_two_different_answers_are_both_named_and_copies_are_not(tmp_path):
    lay_out(tmp_path, "a/ex{n}", only=["ex2"])
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    copy = tmp_path / "b" / "ex2" / "sigmoid.m"
    copy.write_bytes(copy.read_bytes().replace(b"\r\n", b"\n"))
    assert place(tmp_path, "sigmoid") == "a/ex2/sigmoid.m"
    put(copy, WRONG)
    assert "a/ex2/sigmoid.m and b/ex2/sigmoid.m" in place(tmp_path, "sigmoid")


def test_a_misnamed_file_is_pointed_out(tmp_path):
    folder = lay_out(tmp_path, "ex{n}", only=["ex1"]) / "ex1"
    (folder / "computeCost.m").rename(folder / "compute_cost.m")
    assert "must be called computeCost.m" in place(tmp_path, "computeCost")


def test_one_exercises_folder_can_be_checked_by_itself(tmp_path):
    folder = lay_out(tmp_path) / "machine-learning-ex4" / "ex4"
    for name in STRAYS[4]:
        put(folder / f"{name}.m", WRONG)
    for start in (folder, folder.parent):
        submission, here = find_submission(str(start))
        assert submission.exercises == [here]
        assert here.name == "ex4"


def test_the_old_grader_is_not_among_the_files_that_are_read(tmp_path):
    kept = ["sigmoid.m", "submitted.ipynb", "tokenise.m"]
    for name in [*kept, "submit.m", "submitWeb.m", "token.mat", "lib/loadjson.m", "utils.py"]:
        put(tmp_path / name, "")
    assert [path.name for path in answer_files(tmp_path)] == kept


def test_in_a_work_folder_its_own_file_counts_before_any_copy(cli, tmp_path):
    cli("start", "work", "ex2", "--solved")
    for folder in ("old/ex2", "ex2/ex2", "ex2_old", "."):
        (tmp_path / "work" / folder).mkdir(parents=True, exist_ok=True)
        (tmp_path / "work" / folder / "sigmoid.py").write_text("def sigmoid(z): return z")
    assert cli("check", "sigmoid", "--work", "work")[0] == 0


def test_an_answer_key_within_a_work_folder_is_not_its_work(cli):
    cli("start", "work", "ex2")
    cli("start", "work/key", "ex2", "--solved")
    assert "Score: 0/100" in cli("check", "--work", "work")[1]


def test_an_answer_beside_an_untouched_stub_is_graded_and_named(cli, tmp_path):
    cli("start", "work", "ex2")
    (tmp_path / "work" / "sigmoid.py").write_text(cli("solution", "sigmoid")[1])
    out = cli("check", "--work", "work")[1]
    assert "sigmoid.py is untouched, so sigmoid.py is graded" in out
    assert "Score: 5/100" in out


def test_a_duplicate_of_our_notebook_does_not_count_against_it(cli, tmp_path):
    cli("start", "work", "ex2", "--notebooks", "--solved")
    text = (tmp_path / "work" / "ex2" / "ex2.ipynb").read_text(encoding="utf-8")
    copy = text.replace("np.exp(-z)", "np.exp(z)")
    (tmp_path / "work" / "ex2" / "ex2-Copy1.ipynb").write_text(copy, encoding="utf-8")
    assert cli("check", "sigmoid", "--work", "work")[0] == 0

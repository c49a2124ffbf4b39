"""Our Octave helpers agree with the Python ones, which are tested against the course."""

import json
import subprocess
from functools import partial

import numpy as np
import pytest

from ex5_biasvariance import trainLinearReg
from ex_svm import gaussianKernel, getVocabList, linearKernel, porterStemmer, svmPredict, svmTrain
from mlclass.answers.octave.answer import OctaveAnswer
from mlclass.answers.octave.program import OPTIONS, find_octave
from mlclass.answers.octave.spelling import literal
from mlclass.answers.octave.staging import STAND_INS
from mlclass.course.draw import Draw
from mlclass.course.ex6 import search
from mlclass.grader.examiner import Examiner
from octave_folders import COURSE_TASKS, needs_octave

pytestmark = needs_octave
USED = sorted({name for task in COURSE_TASKS for name in task.uses})


def in_octave(code, **variables):
    """What the code leaves in `result`."""
    settings = "".join(f"{name} = {literal(value)};\n" for name, value in variables.items())
    octave = subprocess.run(
        [find_octave(), *OPTIONS, "--path", STAND_INS.with_name("runtime")],
        input=f"{settings}{code}\ndisp(mlclass_json(result))\n",
        cwd=STAND_INS,
        capture_output=True,
        text=True,
    )
    assert octave.stdout, octave.stderr
    return json.loads(octave.stdout)


@pytest.mark.parametrize("name", [*USED, "featureNormalize"])
def test_a_task_that_another_uses_has_a_stand_in_that_passes(runner, tmp_path, name):
    def ours(task):
        path = tmp_path / f"{task.name}.m"
        path.write_bytes((STAND_INS / path.name).read_bytes())
        return OctaveAnswer(task, runner, path)

    runner.time_limit = 20
    verdicts = Examiner(ours).grade(next(task for task in COURSE_TASKS if task.name == name))
    assert [(verdict.status, verdict.notes) for verdict in verdicts] == [("passed", ())] * len(
        verdicts
    )


def test_numbers_cross_at_full_precision():
    numbers = np.array([0.1, 1 / 3, -2e-308, 1.7e308, 2.0**53 + 2, np.inf, -np.inf, np.nan])
    np.testing.assert_array_equal(in_octave("result = x;", x=numbers), numbers)


def test_the_stemmer_agrees():
    endings = [
        "s",
        "ies",
        "eed",
        "ed",
        "ing",
        "y",
        "ational",
        "ization",
        "fulness",
        "icate",
        "ement",
        "sion",
        "tion",
        "ll",
        "e",
        "ying",
    ]
    words = [stem + endings[i % len(endings)] for i, stem in enumerate(getVocabList()[::4])]
    words += [
        "a",
        "is",
        "ies",
        "sses",
        "eed",
        "agreed",
        "hopping",
        "hoping",
        "falling",
        "sky",
        "syzygy",
        "ion",
        "controlling",
    ]
    code = "result = cellfun(@porterStemmer, words, 'UniformOutput', false);"
    assert in_octave(code, words=words) == list(map(porterStemmer, words))


def test_the_svm_picks_the_same_pairs():
    code = """
        for i = 1:8, for j = 1:8
          model = svmTrain(X, y, values(i), @(a, b) gaussianKernel(a, b, values(j)));
          result(j, i) = mean(svmPredict(model, Xval) ~= yval);
        end, end"""
    pairs = [(C, sigma) for C in search.CANDIDATES for sigma in search.CANDIDATES]
    for case in search.cases():
        errors = in_octave(code, values=np.array(search.CANDIDATES), **case)
        best = {pair for pair, error in zip(pairs, errors, strict=True) if error == min(errors)}
        assert best == search.choices(case)


@pytest.mark.parametrize(
    ("in_python", "kernel"),
    [
        (linearKernel, "@linearKernel"),
        (partial(gaussianKernel, sigma=0.8), "@(a, b) gaussianKernel(a, b, 0.8)"),
        (lambda a, b: np.exp(-np.linalg.norm(a - b)), "@(a, b) exp(-norm(a - b))"),
    ],
)
def test_the_svm_agrees_for_any_kernel(in_python, kernel):
    X, y, Xval, _ = search.cases()[0].values()
    model = svmTrain(X, y, 3, in_python, tol=1e-8)
    code = f"model = svmTrain(X, y, 3, {kernel}); result = [model.b; svmPredict(model, Xval)];"
    expected = [model.b, *svmPredict(model, Xval)]
    assert in_octave(code, X=X, y=y, Xval=Xval) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("m", "lambda_"), [(6, 0.0), (6, 2.0), (2, 0.0), (1, 1.0)])
def test_both_trainers_reach_the_same_minimum(m, lambda_):
    X, y = Draw(m).design(m, 3), Draw(m + 1).numbers(m)
    code = """
        f = @(t) linearRegCostFunction(X, y, t, lambda);
        result = [trainLinearReg(X, y, lambda), fmincg(f, zeros(3, 1), struct('MaxIter', 50))];"""
    found = in_octave(code, **{"X": X, "y": y, "lambda": lambda_})
    assert found == pytest.approx(np.tile(trainLinearReg(X, y, lambda_), 2), abs=1e-6)

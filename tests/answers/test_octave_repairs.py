"""The search for the line at fault, in Octave."""

from functools import partial

import pytest

from mlclass.answers.conventions import OCTAVE
from mlclass.answers.edits import Change, Edit, Fault
from mlclass.answers.octave.answer import OctaveAnswer
from mlclass.answers.octave.syntax import parse
from octave_folders import edited, graded, needs_octave
from stubs import said, task_called


@pytest.fixture
def grade(tmp_path, grade_in):
    return partial(graded, tmp_path, grade_in)


def marked(verdicts):
    """The first place that is quoted, and the code that is underlined there."""
    place, code, marks, *_ = next(verdict.line for verdict in verdicts if verdict.line)
    return place, "".join(c for c, mark in zip(code, marks, strict=False) if mark == "^")


@needs_octave
@pytest.mark.parametrize(
    ("name", "old", "new", "mark"),
    [
        ("gradientDescent", "alpha / m", "alpha * m", "*"),
        ("costFunction", "- (1 - y)", "+ (1 - y)", "+"),  # on a continued line
        ("lrCostFunction", "X' * (h", "X * (h", "X"),
        ("findClosestCentroids", "1:size(X, 1)", "1:length(X)", "length(X)"),
        ("featureNormalize", "X_norm = (X", "Xnorm = (X", "Xnorm"),
        ("learningCurve", "y(1:i), theta, 0", "y(1:i), theta, lambda", "lambda"),
        ("validationCurve", "trainLinearReg(X, y", "trainLinearReg(Xval, yval", "Xvalyval"),
        ("linearRegCostFunction", "sum(v .^ 2)", "sum(v .^ 3)", "3"),  # in a subfunction
    ],
)
def test_the_slip_is_underlined(grade, name, old, new, mark):
    source = edited(name, old, new)
    place, underlined = marked(grade(name, source=source.replace("\n", "\r\n")))
    line = source.count("\n", 0, source.index(new)) + 1
    assert place.endswith(f"{name}.m, line {line}:")
    assert underlined == mark


@needs_octave
def test_a_slip_in_a_helper_of_its_own_is_found_there(grade):
    helper = {
        "squash.m": "function g = squash(z)\n% caf\xe9\ng = 1 ./ (1 - exp(-z));\n".encode("latin-1")
    }
    verdicts = grade("sigmoid", "g = squash(z);", beside=helper)
    assert marked(verdicts)[0].endswith("squash.m, line 3:")
    assert "subtracts" in said(verdicts)


@needs_octave
def test_matlabs_all_is_the_cause_and_no_slip(grade):
    source = edited("cofiCostFunc", "sum(sum(errors .^ 2))", "sum(errors .^ 2, 'all')")
    assert grade("cofiCostFunc", source=source)[0].cause.startswith("The option 'all' is MATLAB's")


@needs_octave
def test_code_that_touches_files_is_not_edited(grade):
    (verdict,) = grade("sigmoid", "save z.mat z\ng = 1 ./ (1 - exp(-z));")
    assert (verdict.status, verdict.line) == ("failed", ())


@needs_octave
def test_an_edit_that_runs_away_or_cannot_be_read_costs_only_itself(runner, tmp_path):
    path, task = tmp_path / "sigmoid.m", task_called("sigmoid")
    path.write_text("function g = sigmoid(z)\ng = 0;\nfor i = 1:2, g += 0.25; end\n")
    at = path.read_text().index(", g +=")
    repairs = [
        (Edit(str(path), (Change(at, at, text),), (), Fault.EXTRA, 1),)
        for text in ("e12", "(", "0")
    ]
    attempts = OctaveAnswer(task, runner, path).attempt(repairs, task.cases[:1], OCTAVE, (), 10**7)
    endless, unreadable, sound = (attempt.outcomes[0] for attempt in attempts)
    assert (endless.crash.kind, unreadable.crash.kind) == ("Timeout", "parse error")
    assert sound.values == [5]


def bracketed(node):
    if node.kind in ("name", "number", "string", "colon"):
        return node.text
    return f"<{' '.join([node.text, *map(bracketed, node.parts)])}>"


@pytest.mark.parametrize(
    ("code", "tree"),
    [
        ("-a^2' * b", "<* <- <' <^ a 2>>> b>"),
        ("1./a.^-2", "<./ 1 <.^ a <- 2>>>"),
        ("1:n - 1 == k", "<== <: 1 <- n 1>> k>"),
        ("[a -b, c - d (e)]", "<[ a <- b> <- c d> <( e>>"),
        ("[a' 'b%'] % c", "<[ <' a> 'b%'>"),
        ("X(:, end)(2) ... it's\n + f(@(t) t)", "<+ <( <( X : end> 2> <( f <@ t t>>>"),
    ],
)
def test_expressions_are_read_as_octave_reads_them(code, tree):
    (statement,) = parse(f"x = {code}\n")
    assert bracketed(statement.value) == tree

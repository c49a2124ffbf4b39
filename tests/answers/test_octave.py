"""Single Octave answers: right ones in many styles, mistakes, and accidents."""

from functools import partial

import numpy as np
import pytest

from mlclass.answers.interface import Survey
from mlclass.answers.octave.answer import OctaveAnswer
from octave_folders import edited, filled_in, graded, needs_octave, solution, stub
from stubs import said

pytestmark = needs_octave
RIGHT = "g = 1 ./ (1 + exp(-z));"


@pytest.fixture
def grade(tmp_path, grade_in, monkeypatch):
    """Without the search for a repair, which takes a while and has tests of its own."""
    monkeypatch.setattr(OctaveAnswer, "survey", lambda *how: Survey({}, []))
    return partial(graded, tmp_path, grade_in)


def statuses(verdicts):
    return {verdict.status for verdict in verdicts}


def shown(verdicts):
    return "\n".join(line for verdict in verdicts for line in verdict.evidence)


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("warmUpExercise", "A = speye(5);"),
        ("warmUpExercise", "A = uint8(eye(5));"),
        ("warmUpExercise", "A = (1:5)' == 1:5;"),
        ("sigmoid", f"figure; hold on\nh = plot(z, 'rx'); title('for z');\n{RIGHT} close all"),
        ("sigmoid", f"clc; more off; pause(100); format long\n{RIGHT}"),
        ("sigmoid", "for i = 1:numel(z) g(i) = 1 / (1 + exp(-z(i))); end"),
        ("sigmoid", "for i = 1:numel(z) if true, g(i) = 1 / (1 + exp(-z(i))); end end"),
        ("sigmoid", "for (i = 1:numel(z))  # it's 'for' each\n g(i) = 1 / (1 + e^-z(i))\nendfor"),
        ("sigmoid", f"for i = [1 2 ... for\n 3]\nswitch i\ncase 1\n{RIGHT}\nend\nend"),
        ("sigmoid", f"s.for = [65' 'while']'(1) ; disp 'do it; now'\n{RIGHT}"),
        ("sigmoid", "g = arrayfun(@(t) 1 / (1 + exp(-t)), z); assert(size(g), size(z));"),
        ("emailFeatures", "for i = 1:n\n  x(i) = any(word_indices == i)\nend"),  # 14 million lines
        ("emailFeatures", "x = ismember(1:n, word_indices);"),
        ("dataset3Params", "C = 0.3; sigma = 0.1;"),
        ("computeCost", "J = sum((theta(1) + theta(2) * X(:, 2) - y) .^ 2) / (2 * m);"),
        (
            "oneVsAll",
            """
            for c = 1:num_labels
              cost = @(t) lrCostFunction(t, X, y == c, lambda);
              all_theta(c, :) = fminunc(cost, zeros(n + 1, 1), optimset('GradObj', 'on'));
            end""",
        ),
    ],
)
def test_right_answers_pass(grade, name, body):
    verdicts = grade(name, body)
    assert statuses(verdicts) == {"passed"}, said(verdicts) + shown(verdicts)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "gbk"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_file_may_be_saved_in_any_way(grade, encoding, newline):
    source = filled_in("sigmoid", f"for i = 1 % ±é\n{RIGHT}\nend").replace("\n", newline)
    assert statuses(grade("sigmoid", source=source.encode(encoding))) == {"passed"}


@pytest.mark.parametrize("file", ["squash.m", "private/squash.m", "tools/squash.m"])
def test_helpers_of_its_own_are_found(grade, file):
    helper = {file: f"function g = squash(z)\n{RIGHT}\n"}
    body = "addpath('./tools');\ng = feval('squash', z);"
    assert statuses(grade("sigmoid", body, beside=helper)) == {"passed"}


def test_a_mistake_counts_once(grade):
    verdicts = grade("predict", source=solution("predict"), beside={"sigmoid.m": stub("sigmoid")})
    assert statuses(verdicts) == {"passed"}
    assert "a working sigmoid" in verdicts[0].notes[0]


def test_code_that_is_written_for_its_own_helper_passes(grade):
    helper = "function theta = trainLinearReg(X, y, lambda, steps)\n" + (
        "L = eye(columns(X)); L(1) = 0;\ntheta = pinv(X' * X + lambda * L) * X' * y;\n"
    )
    source = edited("validationCurve", "lambda_vec(i));", "lambda_vec(i), 200);")
    verdicts = grade("validationCurve", source=source, beside={"trainLinearReg.m": helper})
    assert statuses(verdicts) == {"passed"}


def test_process_email_may_keep_its_own_helpers_and_vocabulary(grade):
    source = edited("processEmail", "getVocabList()", "getVocabList('vocab.txt')")
    reader = "function list = getVocabList(name)\nlist = textscan(fopen(name), '%d %s'){2};\n"
    beside = {"vocab.txt": "1\taa\n2\tab\n", "getVocabList.m": reader}
    assert statuses(grade("processEmail", source=source, beside=beside)) == {"passed"}


def test_a_finished_stage_gets_its_points(grade):
    cost = "h = sigmoid(X * theta);\nJ = -mean(y .* log(h) + (1 - y) .* log(1 - h));"
    for source in (
        filled_in("costFunction", cost),
        f"function [J, grad] = costFunction(theta, X, y)\n{cost}",
    ):
        verdicts = grade("costFunction", source=source)
        assert [verdict.status for verdict in verdicts] == ["passed", "not started"]


def test_wrong_code_outside_the_banners_is_not_taken_for_a_stub(grade):
    source = stub("sigmoid").replace("zeros(size(z))", "1 ./ (1 + exp(z))")
    assert statuses(grade("sigmoid", source=source)) == {"failed"}


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("while true, g += 1; end", "never ends"),
        ("for i = 1:1e12, try, error('again'); end, end", "never ends"),
        ("do, fprintf('%s\\n', repmat('x', 1, 500)); until false", "prints without end"),
        ("keyboard", "waits for the keyboard"),
        ("z = input('z? ');", "waits for the keyboard"),
        ("pause;", "waits for the keyboard"),
        ("exit(3)", "ends Octave"),
        ("quit", "ends Octave"),
        ("clear all; g = z;", "clear takes away"),
        ("g = sigmoid(z);", "calls itself"),
        ("g = ones(1e7);", "memory"),
        ("g = (1 + ;", "syntax error"),
        ("g = 1 ./ (1 + exp(\u2212z));", "character \u2212"),
        ("g = sum(z, 'all');", "'all' is MATLAB's"),
        ('g = mean(z, "all");', "'all' is MATLAB's"),
        ("g = max(z, [], 'all');", "'all' is MATLAB's"),
        ("print(z)", "use disp"),
        ("g = Tr(z);", "Nothing is called Tr"),
        ("g = z(0);", "start at 1"),
        ("submit();", "old grader"),
        ("error('na\u00efve');", "stops with an error"),
    ],
)
def test_an_accident_costs_one_part_and_has_its_line(grade, grade_in, tmp_path, code, cause):
    beside = {"submit.m": "function submit()\nend\n"}
    verdicts = grade("sigmoid", f"{code}\n{RIGHT}", beside=beside, time_limit=0.5)
    assert cause in said(verdicts)
    assert f"sigmoid.m, line 4:\n    {code}" in shown(verdicts)
    assert statuses(grade_in(tmp_path, "predict", 0.5)) == {"passed"}


def test_an_error_in_a_helper_is_shown_there(grade):
    for line in ("g = z(9, 9);", "g = z +* 1;"):
        helper = {"squash.m": f"function g = squash(z)\n\n{line}\n"}
        assert "squash.m, line 3" in shown(grade("sigmoid", "g = squash(z);", beside=helper))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"\0" * 40 + solution("sigmoid").encode(), "NUL bytes"),
        (solution("sigmoid").replace("g = 1", "g \0= 1").encode(), "NUL bytes"),
        (solution("sigmoid").encode("utf-16"), "UTF-16"),
        (f"clear\n{solution('sigmoid')}", "script"),
        ("", "script"),
        (f"function g = sigmoid(z\n{RIGHT}\n", "cannot read the file"),
        (filled_in("sigmoid", "if z > 0\ng = 1;"), "has one end"),
        ("function g = sigmoid()\ng = 1;", "Keep the parameters"),
        (f"function result = sigmoid(z)\n{RIGHT}", "returns nothing"),
        (filled_in("sigmoid", "g = sqrt(-1 - z .^ 2);"), "complex numbers"),
        (filled_in("sigmoid", "g = {z};"), "cell array"),
    ],
)
def test_a_file_that_gives_no_numbers_is_told_why(grade, source, cause):
    assert cause in said(grade("sigmoid", source=source))


def test_what_the_code_saves_stays_out_of_the_folder(grade, tmp_path):
    folder = (tmp_path / "ex2").as_posix()
    body = f"""
        save here.mat z
        save('{folder}/sigmoid.m', 'z');
        csvwrite(fullfile(fileparts(mfilename('fullpath')), 'z.csv'), z);
        cd {folder}
        fclose(fopen('{tmp_path.as_posix()}/log.txt', 'w'));
        load here.mat
        g = 1 ./ (load('one.txt') + exp(-z));"""
    assert statuses(grade("sigmoid", body, beside={"one.txt": "1"})) == {"passed"}


def test_the_token_cannot_be_read(grade):
    beside = {"token.txt": "271828", "lib/helper.m": "function helper()\ndisp(314159)\n"}
    for body in ("disp(fileread('token.txt'));", "addpath('lib'); helper();"):
        verdicts = grade("sigmoid", f"{body}\n{RIGHT}", beside=beside)
        assert statuses(verdicts) == {"failed"}
        assert "it printed" not in shown(verdicts)


@pytest.mark.parametrize(
    ("leaves", "finds"),
    [
        ("global kept; kept = 1;", "global kept; assert(isempty(kept));"),
        ("persistent kept = 1; mlock();", "persistent kept; assert(isempty(kept));"),
        ("warning('error', 'Octave:singular-matrix');", "inv([1 1; 1 1]);"),
        ("format hex", "assert(strtrim(disp(1.5)), '1.5000');"),
        ("save left.txt z", "assert(~exist('left.txt', 'file'));"),
        (
            "fclose('all'); rand('seed', 1);",
            "s = rand('state'); rand; assert(any(s ~= rand('state')))",
        ),
    ],
)
def test_nothing_leaks_into_the_next_answer(grade, leaves, finds):
    for code in (leaves, finds):
        assert statuses(grade("sigmoid", f"{code}\n{RIGHT}")) == {"passed"}


def test_a_helper_does_not_outlive_its_exercise(grade):
    helper = {"std.m": "function s = std(varargin)\ns = 1;\n"}
    body = "g = 1 ./ (std([1 5]) + exp(-z));"
    assert statuses(grade("sigmoid", body, beside=helper)) == {"passed"}
    assert statuses(grade("featureNormalize", source=solution("featureNormalize"))) == {"passed"}


MISTAKES = [
    (
        "randInitializeWeights",
        "2 * epsilon_init - epsilon_init",
        "2 * epsilon init \u2212 epsilon init",
        "PDF",
    ),
    ("costFunction", "(h - y)' * X / m", "sum((h - y) .* X) / m", "single example"),
    ("lrCostFunction", "X' * (h - y) / m", "sum((h - y) .* X)' / m", "single example"),
    ("linearRegCostFunction", "X' * errors / m", "sum(errors .* X)' / m", "single example"),
    ("findClosestCentroids", "1:size(X, 1)", "1:length(X)", "longer side"),
    ("costFunctionReg", "theta(1) = 0;", "theta(1) = 0; print(J)", "use disp"),
    ("lrCostFunction", "X' * (h", "Tr(X) * (h", "Nothing is called Tr"),
    ("costFunctionReg", "sumsq(theta)", "sum(theta * theta)", ".*"),
    ("costFunctionReg", "m * theta;", "m * theta(2:end);", "2:end"),
    (
        "costFunction",
        "(h - y)' * X / m",
        "[mean(h - y); mean((h - y) .* X(:, 2)); mean((h - y) .* X(:, 3))]",
        "parameters",
    ),
    (
        "gradientDescentMulti",
        "sum((X*theta - y) .* X, 1)'",
        "[X(:, 1) X(:, 2)]' * (X*theta - y)",
        "parameters",
    ),
    ("nnCostFunction", "(d3 * Theta2(:, 2:end))", "(d3 * Theta2)(2:end)", "flattened"),
    ("nnCostFunction", "d3 * Theta2(:, 2:end)", "d3 * Theta2(:, 2:end)'", "transposing"),
    ("featureNormalize", "X_norm = (X", "Xnorm = (X", "X_norm"),
    ("polyFeatures", "X .^ j", "X .* j", "multiplies by j"),
    ("computeCentroids", ", :), 1)", ", :))", "one point"),
    ("estimateGaussian", "var(X, 1)", "var(X)", "m - 1"),
    ("sigmoidGradient", ".*", "*", "matrix product"),
    ("processEmail", "; i]", "; i - 1]", "Indices start at 1"),
]


@pytest.mark.parametrize(("name", "old", "new", "cause"), MISTAKES)
def test_mistakes_get_their_causes(grade, name, old, new, cause):
    verdicts = grade(name, source=edited(name, old, new))
    assert cause in said(verdicts)
    assert "np." not in said(verdicts)


def test_the_population_deviation_passes_with_a_note(grade):
    (verdict,) = grade("featureNormalize", source=edited("featureNormalize", "std(X)", "std(X, 1)"))
    assert "m - 1" in " ".join(verdict.notes) + said([verdict])


@pytest.mark.parametrize(
    ("code", "sizes"),
    [
        ("h = X * theta'; J = h;", "X is 2x3, theta is 3x1"),
        ("A = X';\nif y * ...\n A, end", "y is 2x1, A is 3x2"),
        ("grad = X;\nfor i = 1:3, grad = grad(1:2, 2:end)(:, 1); end", "grad is 2x1"),
    ],
)
def test_a_crash_has_the_sizes_of_the_arrays_on_its_line(grade, code, sizes):
    source = f"function [J, grad] = costFunction(theta, X, y)\n{code}"
    verdict = grade("costFunction", source=source)[0]
    assert np.shape(verdict.case["X"]) == (2, 3)
    assert sizes in shown([verdict])

"""The files that students get: for every real exercise, and for small made-up ones."""

import ast
import re
import subprocess
import sys
from textwrap import dedent

import pytest

from mlclass.course import EXERCISES, Exercise, stubs
from mlclass.course.stubs import file_names, given_names, student_file

FILES = [
    pytest.param(exercise, name, id=f"{exercise.name}/{name}")
    for exercise in EXERCISES
    for name in file_names(exercise)
]
EX1 = EXERCISES[0]


@pytest.mark.parametrize("solved", [False, True])
@pytest.mark.parametrize(("exercise", "name"), FILES)
def test_a_file_is_plain(exercise, name, solved):
    text = student_file(exercise, name, solved=solved)
    assert not re.search(r"SOLUTION|library only|noqa|type: ignore|typing|\bArray\b|cast\(", text)
    for node in ast.walk(ast.parse(text)):
        assert not isinstance(node, ast.AnnAssign)
        assert not any(
            getattr(node, part, 0) for part in ("annotation", "returns", "decorator_list")
        )
        if isinstance(node, ast.ImportFrom):
            assert node.module in {"mlclass", *file_names(exercise), *sys.stdlib_module_names} or (
                node.module.partition(".")[0] in ("numpy", "scipy", "matplotlib")
            )
    if name not in exercise.drivers:
        assert not re.search(r"\bcheck_\w+\(|errstate|finite=|\bfloat\(|raise (?!NotImpl)", text)
        assert f"\ndef {name}(" in f"\n{text}"
    is_stub = not solved and name not in given_names(exercise)
    assert (f'raise NotImplementedError("{name} is not written yet")' in text) == is_stub
    assert not is_stub or "import numpy as np\n" in text


@pytest.mark.parametrize("solved", [False, True])
def test_ruff_finds_nothing_to_change(tmp_path, solved):
    pytest.importorskip("ruff")
    for exercise in EXERCISES:
        for name in file_names(exercise):
            text = student_file(exercise, name, solved=solved)
            (tmp_path / f"{exercise.name}_{name}.py").write_text(text, encoding="utf-8")
    rules = "F,E501" if solved else "F821,E501"  # a stub's imports wait to be used
    for command in (["format", "--diff"], ["check", "--select", rules]):
        options = ["--isolated", "--no-cache", "--line-length=100", str(tmp_path)]
        ruff = [sys.executable, "-m", "ruff", *command, *options]
        result = subprocess.run(ruff, capture_output=True, encoding="utf-8")
        assert result.returncode == 0, result.stdout


def test_gradient_descent_is_its_formula():
    text = student_file(EX1, "gradientDescentMulti", solved=True)
    assert re.sub(r'    """.*"""\n', "", text, flags=re.DOTALL) == dedent("""\
        import numpy as np

        from computeCostMulti import computeCostMulti
        from mlclass import as_problem


        def gradientDescentMulti(X, y, theta, alpha, num_iters):
            X, y, theta = as_problem(X, y, theta)  # flat vectors of floats, or a clear error
            m = len(y)
            J_history = []  # append the cost after each step

            for _ in range(num_iters):
                gradient = X.T @ (X @ theta - y) / m
                theta = theta - alpha * gradient
                J_history.append(computeCostMulti(X, y, theta))
            return theta, np.array(J_history)
        """)


def test_generating_needs_no_numpy():
    code = """
        import sys
        from mlclass.course import EXERCISES, stubs
        for exercise in EXERCISES:
            for name in stubs.file_names(exercise):
                stubs.student_file(exercise, name, solved=False)
        sys.exit("numpy" in sys.modules)
    """
    subprocess.run([sys.executable, "-c", dedent(code)], check=True)


@pytest.fixture
def declare(tmp_path, monkeypatch):
    """Make up an exercise from the texts of its files."""
    monkeypatch.syspath_prepend(tmp_path)

    def declare(name, files, **declared):
        (tmp_path / f"{name}_made_up").mkdir()
        for file, text in {"__init__": "", **files}.items():
            (tmp_path / f"{name}_made_up/{file}.py").write_text(dedent(text), encoding="utf-8")
        monkeypatch.syspath_prepend(tmp_path)  # which makes Python look again
        exercise = Exercise(name, "Made up", f"{name}_made_up", (), {}, **declared)
        monkeypatch.setattr(stubs, "EXERCISES", (*stubs.EXERCISES, exercise))
        return exercise

    return declare


def test_every_rule_on_one_file(declare):
    source = '''\
        from functools import cache
        from typing import cast

        from mlclass import Array, as_vector, check_settings


        @cache
        def f(
            θ: Array, names: tuple[str, str] = ("a: é", "b"), *, tol: float = 1e-3
        ) -> tuple[float, Array, float]:
            """Keeps x: int -> float(x)."""
            check_settings(
                tol=tol,
            )  # library only
            θ = as_vector(θ)  # stays

            if tol > 1:  # library only: a reason
                raise ValueError("no")

            # First half.
            ### BEGIN SOLUTION
            é: Array = θ + 1  # noqa: E741
            ### END SOLUTION

            ### BEGIN SOLUTION
            return float(é @ é), cast(Array, 2 * é), float("inf")
            ### END SOLUTION
        '''
    head = '''\
        from mlclass import as_vector


        def f(θ, names=("a: é", "b"), *, tol=1e-3):
            """Keeps x: int -> float(x)."""
            θ = as_vector(θ)  # stays

            # First half.
        '''
    exercise = declare("ex91", {"f": source})
    assert student_file(exercise, "f", solved=True) == dedent(head) + (
        '    é = θ + 1\n\n    return é @ é, 2 * é, float("inf")\n'
    )
    assert student_file(exercise, "f", solved=False) == "import numpy as np\n\n" + dedent(head) + (
        "    # Write your code here, in place of the next line.\n"
        '    raise NotImplementedError("f is not written yet")\n\n'
        "    # Write your code here, in place of the next line, and return the result.\n"
        '    raise NotImplementedError("f is not written yet")\n'
    )


@pytest.mark.parametrize(
    "body",
    [
        "    ### BEGIN SOLUTION\n    return 1\n",
        "    return 1\n    ### END SOLUTION\n",
        "    ## BEGIN SOLUTION\n    return 1\n    ## END SOLUTION\n",
        "    ### begin solution\n    return 1\n    ### end solution\n",
        "    ### BEGIN SOLUTION\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION\n",
        "    ### BEGIN SOLUTION\n    return 1\n### END SOLUTION\n",
        "    ### BEGIN SOLUTION\n    ### END SOLUTION\n    return 1\n",
        "    ### BEGIN SOLUTION\n    if f:\n    ### END SOLUTION\n        return 1\n",
        "    return [\n    ### BEGIN SOLUTION\n    1\n    ### END SOLUTION\n    ]\n",
    ],
)
def test_bad_markers_are_rejected(declare, body):
    exercise = declare("ex91", {"f": f"def f():\n{body}"})
    with pytest.raises(ValueError, match=r"ex91_made_up/f\.py: solution markers must"):
        student_file(exercise, "f", solved=False)


def test_a_function_can_be_borrowed_at_second_hand(declare):
    both = {"predict": "", "sigmoid": ""}
    declare("ex91", both, borrowed={"predict": "ex2", "sigmoid": "ex2"})
    exercise = declare("ex92", both, borrowed={"predict": "ex91", "sigmoid": "ex2"})
    text = student_file(exercise, "predict", solved=False)
    assert "\nfrom sigmoid import sigmoid\n" in text and "sigmoid(X @ theta) >= 0.5" in text
    assert given_names(exercise) == {"predict", "sigmoid"}


def test_another_exercises_task_can_be_set_again(declare):
    exercise = declare("ex91", {"squash": ""}, renamed={"squash": "ex2/sigmoid"})
    assert "def squash(z):" in student_file(exercise, "squash", solved=False)
    assert given_names(exercise) == set()


@pytest.mark.parametrize(
    ("files", "declared", "message"),
    [
        ({"predict": ""}, {"borrowed": {"predict": "ex2"}}, "needs ex2's sigmoid"),
        (
            {"predict": "", "sigmoid": "def sigmoid(): ..."},
            {"borrowed": {"predict": "ex2"}},
            "needs ex2's sigmoid",
        ),
        ({"f": ""}, {"renamed": {"f": "ex2/costFunctionReg"}}, "needs ex2's costFunction"),
        ({"f": ""}, {"renamed": {"f": "costFunctionReg"}}, "written nowhere"),
        ({"f": ""}, {"renamed": {"f": "f"}}, "written nowhere"),
        ({"f": ""}, {"borrowed": {"f": "ex0"}}, "written nowhere"),
        ({"f": "def f(): ..."}, {"borrowed": {"sigmoid": "ex2"}}, r"has no sigmoid\.py"),
        ({"f": "from ex2_logistic.sigmoid import sigmoid as f"}, {}, "declare it as borrowed"),
        ({"f": "from ex2_logistic import sigmoid\ndef f(): sigmoid(0)\n"}, {}, "must import"),
    ],
)
def test_what_could_not_work_is_an_error(declare, files, declared, message):
    exercise = declare("ex91", files, **declared)
    with pytest.raises(ValueError, match=message):
        student_file(exercise, next(iter(files)), solved=False)

"""A new exercise is one folder and one declaration, even with a name that another has."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

import mlclass

FILES = {
    "ex9_ramps/__init__.py": """
        from ex9_ramps.bowl import bowl
        from ex9_ramps.predict import predict""",
    "ex9_ramps/README.md": "# Ramps",
    "ex9_ramps/predict.py": """
        import numpy as np


        def predict(scores):
            ### BEGIN SOLUTION
            return np.argmax(scores, axis=1)
            ### END SOLUTION""",
    "ex9_ramps/bowl.py": """
        def bowl(params):
            ### BEGIN SOLUTION
            return params @ params, 2 * params
            ### END SOLUTION""",
    "mlclass/course/ex9/__init__.py": """
        from mlclass.course.exercise import Exercise

        EXERCISE = Exercise("ex9", "Ramps", "ex9_ramps", drivers=(), data={})""",
    "mlclass/course/ex9/tasks.py": """
        from mlclass.course.draw import Draw
        from mlclass.course.kinds import NUMBER, WEIGHTS, gradient, indices, matrix
        from mlclass.course.tasks import Part, Task

        TASKS = [
            Task(
                "predict", {"scores": matrix()}, {"best": indices()}, (Part(40),),
                lambda: [{"scores": Draw(m).numbers(m, 3, size=9)} for m in (2, 5)], ("Look.",),
            ),
            Task(
                "bowl", {"params": WEIGHTS},
                {"height": NUMBER, "slope": gradient(WEIGHTS, of="height", by="params")},
                (Part(30, "height", ("height",)), Part(30, "slope", ("slope",))),
                lambda: [{"params": Draw(n).numbers(n)} for n in (2, 4)], ("Think.",),
            ),
        ]""",
}


@pytest.fixture
def run(tmp_path):
    installed = tmp_path / "installed"
    shutil.copytree(Path(mlclass.__file__).parent, installed / "mlclass")
    for name, text in FILES.items():
        (installed / name).parent.mkdir(exist_ok=True)
        (installed / name).write_text(dedent(text).lstrip() + "\n")

    def call(*arguments, inside="."):
        done = subprocess.run(
            [sys.executable, "-m", "mlclass", *arguments],
            cwd=tmp_path / inside,
            env=os.environ | {"PYTHONPATH": str(installed)},
            capture_output=True,
            text=True,
        )
        return done.stdout + done.stderr

    return call


def test_it_scores_rightly_beside_exercise_2(run, tmp_path):
    run("start", "work", "ex2", "ex9", "--solved")
    assert "Score: 200/200" in run("check", inside="work")

    assert "ex2/predict or ex9/predict" in run("reset", "predict", inside="work")
    assert "is a stub again" in run("reset", "predict", inside="work/ex9")
    both = run("check", "predict", inside="work")
    assert "Score: 5/45" in both
    assert "not started  ex9/predict" in both
    assert "Score: 5/5 " in run("check", "predict", inside="work/ex2")
    assert {"ex2/predict", "ex9/predict"} <= set(run("hint", "predict", inside="work").splitlines())

    bowl = tmp_path / "work" / "ex9" / "bowl.py"
    bowl.write_text(bowl.read_text().replace("2 * params", "params ** 3 + 1"))
    out = " ".join(run("check", "bowl", inside="work").split())
    assert "Score: 30/60" in out
    assert "nudging params changes height" in out

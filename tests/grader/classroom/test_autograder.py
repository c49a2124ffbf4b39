"""`mlclass gradescope`, in a stand-in for /autograder."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from stubs import write_answer

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")


@pytest.mark.slow
def test_both_scripts_grade_a_nested_upload(cli, tmp_path):
    """setup.sh installs packages, so it runs only with MLCLASS_SLOW_TESTS set."""
    assert "200 points" in cli("gradescope", "ex1", "ex2")[1]
    top = tmp_path / "stand in"
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        archive.extractall(top / "source")
        for name in ("setup.sh", "run_autograder"):
            assert archive.read(name).startswith(b"#!/usr/bin/env bash\n")
            assert archive.getinfo(name).external_attr >> 16 & 0o111
    shutil.copy(top / "source" / "run_autograder", top)
    if os.environ.get("MLCLASS_SLOW_TESTS"):
        subprocess.run(["bash", top / "source" / "setup.sh"], check=True)
    else:
        (top / "env").symlink_to(sys.prefix)

    work = top / "submission" / "upload" / "my work"
    cli("start", work, "ex1", "ex2", "--solved")
    cli("reset", "stochasticGradientDescent", "--work", work)
    write_answer(work, "sigmoid", "a = []\nwhile True: a.append(np.ones(10**7))")
    write_answer(
        work, "warmUpExercise", "import scipy.optimize, matplotlib.pyplot\nreturn np.eye(5)"
    )
    subprocess.run(["bash", top / "run_autograder"], check=True, capture_output=True)

    results = json.loads((top / "results" / "results.json").read_bytes())
    (failed,) = (test for test in results["tests"] if test["status"] == "failed")
    assert (results["score"], failed["name"]) == (195, "sigmoid")
    assert "memory" in failed["output"]


def test_it_replaces_only_an_earlier_autograder(cli, tmp_path):
    assert [cli("gradescope", name)[0] for name in ("sigmoid", "ex2")] == [0, 0]
    with zipfile.ZipFile(tmp_path / "mine.zip", "w") as archive:
        archive.writestr("setup.sh", "mine")
    assert cli("gradescope", "ex2", "--out", "mine.zip")[0] == 2

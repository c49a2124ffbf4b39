import os
from functools import partial
from pathlib import Path
from textwrap import dedent

# Before NumPy is imported: the tests run in parallel, and their matrices are small.
os.environ.update(MPLBACKEND="Agg", OPENBLAS_NUM_THREADS="1")
os.environ.pop("COLUMNS", None)

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

from in_process import verdicts_on
from mlclass.answers.process import Runner
from mlclass.cli import main
from mlclass.grader.examiner import Examiner
from mlclass.work.scaffold import start
from mlclass.work.submission import Submission
from stubs import filled_in, path_of, task_called, write_answer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
# Hypothesis also draws on the constants of whichever of our modules are loaded. That depends on
# which tests a worker ran before, so it would undo the seed, and there is no setting for it.
providers.is_local_module_file = lambda _path: False


@pytest.fixture(scope="session")
def course_data():
    """The folder with the course's own files, which the project cannot ship."""
    folder = os.environ.get("MLCLASS_COURSE_DATA")
    if not folder:
        pytest.skip("set MLCLASS_COURSE_DATA to a folder with the course's data files")
    return Path(folder).resolve()


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run the command line in an empty folder. Returns the exit status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        status = main([str(argument) for argument in arguments])
        return (status, *capsys.readouterr())

    return call


@pytest.fixture
def fresh(tmp_path):
    """A work folder of stubs."""
    start(tmp_path / "fresh", None, solved=False)
    return tmp_path / "fresh"


@pytest.fixture
def solved(tmp_path):
    """A work folder with the solutions."""
    start(tmp_path / "solved", None, solved=True)
    return tmp_path / "solved"


@pytest.fixture(scope="session")
def runner():
    with Runner() as runner:
        yield runner


@pytest.fixture
def grade_in(runner):
    """The verdicts on one function of a folder, from a child process."""

    def call(folder, name, time_limit=20):
        runner.time_limit = time_limit
        find = partial(Submission(folder, folder).answer, runner=runner)
        return Examiner(find, folder).grade(task_called(name))

    return call


@pytest.fixture
def grade(solved, grade_in):
    """Put an answer into the solved folder, and return the verdicts on its function."""

    def call(name, body=None, *, source=None, time_limit=20):
        if source is not None:
            path_of(solved, name).write_text(dedent(source), encoding="utf-8")
        elif body is not None:
            write_answer(solved, name, body)
        return grade_in(solved, name, time_limit)

    return call


@pytest.fixture
def judge():
    """The same, far faster: with no folder and no child process, and so with no lines or limits."""

    def call(name, body=None, *, source=None, foreign=False):
        text = dedent(source) if source else filled_in(name, body)
        return verdicts_on(task_called(name), text, foreign)

    return call

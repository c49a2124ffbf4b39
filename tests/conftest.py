import os
from contextlib import closing
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import settings

from mlclass.cli import main
from mlclass.course.catalogue import find_task
from mlclass.grader.child import Child
from mlclass.grader.examiner import Examiner, WorkFolder
from mlclass.work.scaffold import start
from stubs import path_of, write_answer

os.environ["MPLBACKEND"] = "Agg"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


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
def child():
    with closing(Child()) as child:
        yield child


@pytest.fixture
def grade(solved, child):
    """Put an answer into the solved folder, and return the verdicts on its function."""

    def call(name, body=None, *, source=None, time_limit=20):
        if source is not None:
            path_of(solved, name).write_text(dedent(source), encoding="utf-8")
        elif body is not None:
            write_answer(solved, name, body)
        return Examiner(WorkFolder(solved), child, time_limit).grade(*find_task(name))

    return call

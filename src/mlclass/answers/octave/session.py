"""The Octave process that serves a grader, and the scratch folder that it works in."""

import shutil
import tempfile
import weakref
from pathlib import Path

from mlclass.answers.octave.program import OPTIONS, find_octave
from mlclass.answers.octave.spelling import literal
from mlclass.answers.process import Child, Runner

RUNTIME = Path(__file__).with_name("runtime")

_scratch: weakref.WeakKeyDictionary[Runner, str] = weakref.WeakKeyDictionary()


def octave_child(runner: Runner) -> Child:
    if runner not in _scratch:
        _scratch[runner] = tempfile.mkdtemp(prefix="mlclass-")
        weakref.finalize(runner, shutil.rmtree, _scratch[runner], ignore_errors=True)
    # It leaves the current folder first: that may be the student's, with any function in it.
    start = "cd(getenv('MLCLASS_SCRATCH')); addpath(getenv('MLCLASS_RUNTIME')); mlclass_serve()"
    environment = {
        "MLCLASS_SCRATCH": _scratch[runner],
        "MLCLASS_RUNTIME": str(RUNTIME),
        "OCTAVE_PATH": "",
    }
    return runner.child((find_octave(), *OPTIONS, "--eval", start), environment)


def as_request(**fields: object) -> bytes:
    """The length in ten digits, and then an expression for a struct of the fields."""
    expression = literal(fields)
    return f"{len(expression):010}{expression}".encode("ascii")

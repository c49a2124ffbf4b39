"""Exercises 7 and 8 against the numbers that Octave gave."""

import json
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from mlclass.course import DRIVERS
from mlclass.files.sources import open_source
from mlclass.work.drivers import Driver

CALLS, RESULTS = (
    json.loads((Path(__file__).parents[1] / "reference" / f"{name}-ex7-ex8.json").read_bytes())
    for name in ("function-calls", "driver-results")
)


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call["function"])
def test_function_call(call):
    returned = getattr(import_module(call["package"]), call["function"])(*call["args"])
    outputs = list(returned) if isinstance(returned, tuple) else [returned]
    if call["function"] == "pca":  # the recorded components have a negative first row
        outputs[0] *= -np.sign(outputs[0][0])
    for output, wanted in zip(outputs, call["returns"], strict=True):
        np.testing.assert_allclose(np.ravel(output), np.ravel(wanted), *[call["tolerance"]] * 2)


@pytest.mark.parametrize("name", RESULTS)
def test_a_driver_on_the_courses_data(name, course_data):
    source = open_source(course_data)
    quantities, stop = Driver(name, DRIVERS[name].folder, ours=True).play_silently(source)
    assert stop is None
    assert {quantity.verdict for quantity in quantities} == {"agrees"}
    ours = {quantity.name: quantity.value for quantity in quantities}
    for title, wanted in RESULTS[name].items():
        if source.has("ex7faces.mat") or not title.startswith("faces"):
            np.testing.assert_allclose(ours[title], np.ravel(wanted["value"]), 0, wanted["atol"])

"""Rebuild the reference values that ship with mlclass.

    python -m tools.make_references COURSE_DATA

The drivers are run only to learn each quantity's name, data fingerprint and settings. The values
come from tests/reference/driver-results.json where that has them, and otherwise from closed forms
and scikit-learn.
"""

import argparse
import json
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any

import numpy as np

from mlclass.files.sources import Source, open_source
from mlclass.lessons.lesson import Lesson
from mlclass.lessons.quantities import REFERENCES
from mlclass.work.drivers import select_drivers
from tools.make_references import linear, logistic, regularised, svm

RECORDED = Path(__file__).parents[2] / "tests" / "reference" / "driver-results.json"
ORACLES = {
    name: getattr(module, name)
    for module in (linear, logistic, regularised, svm)
    for name in dir(module)
    if name.startswith("ex") and name[2].isdigit()
}
# A quantity takes the tolerance recorded for its name, or else 1e-6. LIBSVM keeps its kernel in
# single precision, so its margins have fewer good digits.
TOLERANCES = {"dataset 1, margin": 1e-4}


def references(source: Source, *, course: bool) -> dict[str, list[dict[str, Any]]]:
    recorded = json.loads(RECORDED.read_bytes())
    found: dict[str, list[dict[str, Any]]] = {}
    for driver in select_drivers([], None):
        lesson = Lesson(driver.name, source)
        with redirect_stdout(StringIO()):
            if stop := driver.play(lesson):
                raise SystemExit(stop.message)
        exact = ORACLES[driver.name](source)
        found[driver.name] = []
        for quantity in lesson.quantities:
            known = recorded.get(driver.name, {}).get(quantity.name, {})
            value = np.asarray(exact[quantity.name])
            entry = {
                "name": quantity.name,
                "data": quantity.data,
                "settings": quantity.settings,
                "value": (value if value.dtype.kind == "U" else value.round(8)).tolist(),
                "atol": known.get("atol", TOLERANCES.get(quantity.name, 1e-6)),
                "source": "exact",
            }
            found[driver.name].append(entry | known if course else entry)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("course_data", help="the folder with the course's files, or `course`")
    course = references(open_source(parser.parse_args().course_data), course=True)
    bundled = references(open_source(None), course=False)

    blocks = []
    for driver in course:
        entries = dict.fromkeys(json.dumps(entry) for entry in course[driver] + bundled[driver])
        blocks.append(f'"{driver}": [\n  ' + ",\n  ".join(entries) + "\n]")
    REFERENCES.write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()

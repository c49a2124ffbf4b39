"""An oracle gets a driver's numbers without our functions. ex4.py has one per driver of ex4.

It takes a Source, and returns a dict with each quantity's value, or a `near` or a `between`.
"""

import json
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from mlclass.course import DRIVERS
from mlclass.files.sources import Source

RECORDED = Path(__file__).parents[2] / "tests" / "reference"
TOLERANCE = 1e-6


def near(value: Any, *, atol: float = 0, rtol: float = 0) -> dict[str, Any]:
    """A value with a tolerance of its own, absolute or relative."""
    return {"value": _plain(value, tiny=bool(rtol)), "atol": atol} | (
        {"rtol": rtol} if rtol else {}
    )


def between(low: float, high: float) -> dict[str, Any]:
    """Any one number in this range, as for a result that depends on a random start."""
    return {"range": [low, high]}


def expectations(driver: str, source: Source, *, course: bool) -> dict[str, dict[str, Any]]:
    """What each of a driver's quantities is to be, by name.

    A plain value takes the tolerance that driver-results*.json records for its name and, on the
    course's data, the recorded value too. A `near` or a `between` stands as it is.
    """
    recorded: dict[str, Any] = {}
    for file in sorted(RECORDED.glob("driver-results*.json")):
        recorded |= json.loads(file.read_bytes()).get(driver, {})
    module = import_module(f"{__package__}.{DRIVERS[driver].name}")

    found = {}
    for name, value in getattr(module, driver)(source).items():
        known = recorded.get(name, {})
        if not isinstance(value, dict):
            value = near(value, atol=known.get("atol", TOLERANCE))
            if course:
                value |= {key: known[key] for key in ("value", "source") if key in known}
        found[name] = value | {"source": value.get("source", "exact")}
    return found


def _plain(value: Any, *, tiny: bool) -> Any:
    """Drop the digits that differ from one machine to the next."""
    array = np.asarray(value)
    if array.dtype.kind == "f":
        array = np.vectorize(lambda v: float(f"{v:.8e}"))(array) if tiny else array.round(8)
    return array.tolist()

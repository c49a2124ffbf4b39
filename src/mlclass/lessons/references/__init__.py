"""The values that drivers are expected to report, in a JSON file per exercise in this folder.

A file maps each driver to its entries. An entry has the quantity's `name`, the `settings` and the
`data` that it holds for, the `value` with its `atol` and `rtol` or else a `range`, and a `source`.
`data` maps each load made before the report, in order, to the marks that the load may have.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mlclass.lessons.inputs import Load
from mlclass.numerics.arrays import Array

FOLDER = Path(__file__).parent


class Reference(NamedTuple):
    """A range is also given as its middle and half its width, in `value` and `atol`."""

    value: Array
    atol: float
    rtol: float
    range: Sequence[float] | None
    source: str

    def admits(self, value: Array) -> bool:
        if value.shape != self.value.shape:
            return False
        if "U" in (value.dtype.kind, self.value.dtype.kind):
            return bool(value.tolist() == self.value.tolist())
        if self.range:
            return bool(self.range[0] <= value[0] <= self.range[1])
        allowed = self.atol + self.rtol * np.abs(self.value)
        return bool(np.all(np.abs(value - self.value) <= allowed))


def find_reference(
    driver: str, name: str, settings: Mapping[str, Any], loads: Mapping[str, Load]
) -> Reference | None:
    """The expected value for just this data and these settings, if one is known."""
    entries = _entries().get(driver, [])
    if not set(loads) <= {key for entry in entries for key in entry["data"]}:
        return None  # the driver has been changed to load something else
    for entry in entries:
        if (entry["name"], entry["settings"]) == (name, settings) and _holds(entry["data"], loads):
            return as_reference(entry)
    return None


def as_reference(entry: Mapping[str, Any]) -> Reference:
    if "range" in entry:
        low, high = ends = entry["range"]
        return Reference(np.array([(low + high) / 2]), (high - low) / 2, 0, ends, entry["source"])
    value = np.ravel(entry["value"])
    return Reference(value, entry.get("atol", 0), entry.get("rtol", 0), None, entry["source"])


def _holds(data: Mapping[str, Sequence[str]], loads: Mapping[str, Load]) -> bool:
    """A notebook may have skipped an earlier part and its load, but not the nearest load."""
    if data and list(data)[-1] not in loads:
        return False
    return all(loads[key].is_among(marks) for key, marks in data.items() if key in loads)


@cache
def _entries() -> dict[str, list[Any]]:
    files = (json.loads(path.read_bytes()) for path in FOLDER.glob("*.json"))
    return {driver: entries for file in files for driver, entries in file.items()}

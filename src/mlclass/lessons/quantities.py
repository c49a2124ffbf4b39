"""The record of one number that a driver reports, and the reference that it is held against."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mlclass.numerics.arrays import Array, as_array

REFERENCES = Path(__file__).with_name("references.json")


class Reference(NamedTuple):
    value: Array
    atol: float
    source: str


@dataclass(frozen=True)
class Quantity:
    """`data` is the fingerprint of the data, and `settings` are those that the value rests on."""

    driver: str
    name: str
    value: Array
    data: str
    settings: dict[str, Any]

    @cached_property
    def reference(self) -> Reference | None:
        """The expected value for just this data and these settings, if one is known."""
        for entry in _references().get(self.driver, []):
            key = (entry["name"], entry["data"], entry["settings"])
            if key == (self.name, self.data, self.settings):
                return Reference(as_values(entry["value"]), entry["atol"], entry["source"])
        return None

    @property
    def verdict(self) -> str:
        """One of "agrees", "differs" and "no reference"."""
        reference = self.reference
        if reference is None:
            return "no reference"
        if self.value.shape != reference.value.shape:
            return "differs"
        if "U" in (self.value.dtype.kind, reference.value.dtype.kind):
            agrees = self.value.tolist() == reference.value.tolist()
        else:
            agrees = bool(np.all(np.abs(self.value - reference.value) <= reference.atol))
        return "agrees" if agrees else "differs"

    def to_json(self) -> dict[str, Any]:
        reference = self.reference
        return {
            "name": self.name,
            "value": _plain(self.value),
            "settings": {name: _plain(as_values(value)) for name, value in self.settings.items()},
            "reference": _plain(reference.value) if reference else None,
            "atol": reference.atol if reference else None,
            "source": reference.source if reference else None,
            "verdict": self.verdict,
        }


def as_values(value: Any, name: str = "the value") -> Array:
    """Return words, integers or floats as a flat array of the same kind."""
    array = np.asarray(value)
    return (array if array.dtype.kind in "Uiu" else as_array(value, name)).reshape(-1)


def _plain(values: Array) -> Any:
    """JSON has no NaN or infinity, so those become text."""
    items = [v if isinstance(v, str) or np.isfinite(v) else str(v) for v in values.tolist()]
    return items[0] if len(items) == 1 else items


@cache
def _references() -> Any:
    return json.loads(REFERENCES.read_bytes())

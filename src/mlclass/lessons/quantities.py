"""The record of one number that a driver reports, and the verdict on it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlclass.lessons.inputs import Load
from mlclass.lessons.references import Reference
from mlclass.numerics.arrays import Array, as_array


@dataclass(frozen=True)
class Quantity:
    """`loads` and `settings` are the data and the settings that the value rests on."""

    name: str
    value: Array
    loads: dict[str, Load]
    settings: dict[str, Any]
    reference: Reference | None
    exponent: bool = False  # printed as 8.990853e-05

    @property
    def verdict(self) -> str:
        """One of "agrees", "differs" and "no reference"."""
        if self.reference is None:
            return "no reference"
        return "agrees" if self.reference.admits(self.value) else "differs"

    def to_json(self) -> dict[str, Any]:
        reference = self.reference
        return {
            "name": self.name,
            "value": _plain(self.value),
            "settings": {name: _plain(as_values(value)) for name, value in self.settings.items()},
            "reference": _plain(reference.value) if reference else None,
            "atol": reference.atol if reference else None,
            "rtol": reference.rtol if reference else None,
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

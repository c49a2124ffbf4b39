"""What an exercise declares about itself. It needs no NumPy, so that commands start at once."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from mlclass.files.download import Download


@dataclass(frozen=True, eq=False)
class Exercise:
    """Declared in `mlclass/course/<name>/__init__.py`, with its tasks in `tasks.py` beside it."""

    name: str
    title: str
    package: str  # holds the solutions, drivers and handout
    drivers: tuple[str, ...]
    data: Mapping[str, str]  # each file's name, and the checksum of the course's own copy
    # Given functions that are another exercise's, as {"featureNormalize": "ex1"}.
    borrowed: Mapping[str, str] = field(default_factory=dict)
    # Tasks that are another task again under a new name, as {"computeCostMulti": "computeCost"}.
    # Another exercise's task is named as in "ex2/sigmoid".
    renamed: Mapping[str, str] = field(default_factory=dict)
    inseparable: tuple[str, ...] = ()  # data files that make sense only beside one another

    @cached_property
    def folder(self) -> Path:
        """Where the solutions are installed, found without importing them."""
        spec = find_spec(self.package)
        assert spec is not None and spec.origin is not None
        return Path(spec.origin).parent

    @property
    def downloads(self) -> dict[str, Download]:
        """Where the course's own copy of each data file is."""
        folder = f"Exercise{self.name.removeprefix('ex')}/Data"
        return {name: Download(f"{folder}/{name}", sum_) for name, sum_ in self.data.items()}

"""Load a driver's data, check that it is what the driver needs, and fingerprint its content."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from mlclass.files.loading import load
from mlclass.files.sources import Source
from mlclass.numerics.arrays import Array, as_data, require_labels

Text = TypeVar("Text", str, list[str])


class DataError(ValueError):
    """A file is at fault, not anybody's code."""


class Inputs:
    """The data of one run.

    The fingerprint covers everything loaded so far. It is taken from the values, not the bytes,
    so a file that was merely saved again by another program keeps its expected values.
    """

    def __init__(self, source: Source) -> None:
        self._source = source
        self._files: dict[str, Any] = {}
        self._hash = hashlib.sha256()

    @property
    def fingerprint(self) -> str:
        return self._hash.hexdigest()[:16]

    def examples(
        self, name: str, variables: tuple[str, str], features: int, labels: bool
    ) -> tuple[Array, Array]:
        with _as_data_error():
            path = self._source.find(name)
            if name not in self._files:
                self._files[name] = load(path)
        with _as_data_error(f"{path}: "):
            X, y = _examples_in(self._files[name], variables, features, labels)
        for array in (X, y):
            self._hash.update(repr(array.shape).encode())
            # .mat files are column-major, so this order spares a copy of the large ones.
            self._hash.update(np.ascontiguousarray(array.T, dtype="<f8").data)
        return X, y

    def text(self, name: str, reader: Callable[[Path], Text]) -> Text:
        with _as_data_error():
            content = reader(self._source.find(name))
        lines = content.strip().splitlines() if isinstance(content, str) else content
        self._hash.update("\n".join(lines).encode(errors="replace"))
        return content


@contextmanager
def _as_data_error(prefix: str = "") -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise DataError(f"{prefix}{error}") from None


def _examples_in(
    content: Any, variables: tuple[str, str], features: int, labels: bool
) -> tuple[Array, Array]:
    if isinstance(content, dict):
        for variable in variables:
            if variable not in content:
                raise ValueError(f"there is no variable {variable}, only {', '.join(content)}")
        X, y = (content[variable] for variable in variables)
        if features == 1 and len(X) == 1:  # one feature, saved as a row
            X = X.T
        if X.shape[1] != features:
            raise ValueError(f"{variables[0]} has {X.shape[1]} column(s), but needs {features}")
    else:
        if content.shape[1] != features + 1:
            raise ValueError(
                f"it has {content.shape[1]} column(s), but needs {features + 1}: "
                f"{features} of features, then y"
            )
        X, y = content[:, :-1], content[:, -1]
        variables = ("X", "the last column")

    X, y = as_data(X, y, variables)
    if labels:  # only the set that is trained on needs both classes
        require_labels(y, variables[1], both=variables[0] == "X")
    return X, y

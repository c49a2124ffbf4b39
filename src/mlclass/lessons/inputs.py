"""Load a driver's data, check that it is what the driver needs, and fingerprint each load."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

from mlclass.files.download import has_checksum
from mlclass.files.loading import load
from mlclass.files.sources import Source, open_source
from mlclass.numerics.arrays import Array, as_data, require_finite, require_labels

Content = TypeVar("Content")
Shape = tuple[int | str, ...]  # a name stands for any size, but the same one wherever it is used


class DataError(ValueError):
    """A file is at fault, not anybody's code."""


class Load(NamedTuple):
    """The fingerprint is of the values, so a file saved again by another program keeps it."""

    path: Path
    fingerprint: str

    def is_among(self, marks: Sequence[str]) -> bool:
        """A mark is a fingerprint or, for a file whose values we lack, "git:" and its blob id."""
        blob_ids = (mark for mark in marks if mark.startswith("git:"))
        return self.fingerprint in marks or any(
            has_checksum(self.path.read_bytes(), blob_id) for blob_id in blob_ids
        )


class Inputs:
    """The data of one run. `loads` has the latest load of each file and choice of variables.

    Without a source, the first file settles it: the current folder if that has the file, and
    otherwise the bundled data.
    """

    def __init__(self, source: Source | None) -> None:
        self._source = source
        self.loads: dict[str, Load] = {}

    def examples(
        self, file: str, names: tuple[str, str], features: int | None, labels: bool | range
    ) -> tuple[Array, Array]:
        path, content = self._open(file, lambda path: _load_examples(path, names))
        with as_data_error(f"{path}: "):
            X, y = _examples_in(content, names, features, labels)
        self._note(f"{file} {' '.join(names)}", path, X, y)
        return X, y

    def variables(self, file: str, shapes: Mapping[str, Shape]) -> list[Any]:
        path, found = self._open(file, lambda path: _load_variables(path, shapes))
        sizes: dict[str, int] = {}
        with as_data_error(f"{path}: "):
            arrays = [
                _shaped(array, name, shapes[name], sizes)
                for array, name in zip(found, shapes, strict=True)
            ]
        self._note(f"{file} {' '.join(shapes)}", path, *arrays)
        return [array if array.ndim else float(array) for array in arrays]

    def read(self, file: str, reader: Callable[[Path], Content]) -> Content:
        path, content = self._open(file, reader)
        self._note(file, path, content)
        return content

    def _open(self, file: str, reader: Callable[[Path], Content]) -> tuple[Path, Content]:
        if self._source is None:
            self._source = open_source(Path.cwd() if Path(file).is_file() else None)
        with as_data_error():
            path = self._source.find(file)
            return path, reader(path)

    def _note(self, key: str, path: Path, *contents: object) -> None:
        digest = hashlib.sha256()
        for content in contents:
            if isinstance(content, str):
                content = content.strip().splitlines()
            if isinstance(content, np.ndarray) and content.dtype.kind in "biuf":
                digest.update(repr(content.shape).encode())
                # .mat files are column-major, so this order spares a copy of the large ones.
                digest.update(np.ascontiguousarray(content.T, dtype="<f8").data)
            elif isinstance(content, list) and all(isinstance(line, str) for line in content):
                digest.update("\n".join(content).encode(errors="replace"))
            else:
                digest.update(path.read_bytes())
        self.loads[key] = Load(path, digest.hexdigest()[:16])


@contextmanager
def as_data_error(prefix: str = "") -> Iterator[None]:
    """Blame the data for any ValueError in the block."""
    try:
        yield
    except ValueError as error:
        raise DataError(f"{prefix}{error}") from None


def _load_variables(path: Path, names: Iterable[str]) -> list[Array]:
    content = load(path)
    if not isinstance(content, dict):
        raise ValueError(f"{path} is a plain table, but needs variables named {', '.join(names)}")
    return [content[name] for name in names]


def _load_examples(path: Path, names: tuple[str, str]) -> Array | list[Array]:
    content = load(path)
    return [content[name] for name in names] if isinstance(content, dict) else np.asarray(content)


def _shaped(array: Array, name: str, shape: Shape, sizes: dict[str, int]) -> Array:
    """Return a variable in the shape that is asked for, and add its named sizes to `sizes`."""
    found = array.shape
    wanted = ", ".join(
        str(sizes.get(size, size) if isinstance(size, str) else size) for size in shape
    )
    if len(shape) < 2:  # Octave saves numbers and vectors as matrices
        array = np.array(array.squeeze(), ndmin=len(shape))
    fits = array.ndim == len(shape) and all(
        size == (sizes.setdefault(needed, size) if isinstance(needed, str) else needed)
        for size, needed in zip(array.shape, shape, strict=True)
    )
    if not fits or array.size == 0:
        need = f"needs shape ({wanted})" if shape else "must be one number"
        raise ValueError(f"{name} has shape {found}, but {need}")
    require_finite(np.atleast_1d(array), name)
    return array


def _examples_in(
    content: Array | list[Array], names: tuple[str, str], features: int | None, labels: bool | range
) -> tuple[Array, Array]:
    if isinstance(content, list):
        X, y = content
        if features == 1 and len(X) == 1:  # one feature, saved as a row
            X = X.T
        if features not in (None, X.shape[1]):
            raise ValueError(f"{names[0]} has {X.shape[1]} column(s), but needs {features}")
    else:
        if features is not None and content.shape[1] != features + 1:
            raise ValueError(
                f"it has {content.shape[1]} column(s), but needs {features + 1}: "
                f"{features} of features, then y"
            )
        X, y = content[:, :-1], content[:, -1]
        names = ("X", "the last column")

    X, y = as_data(X, y, names)
    if isinstance(labels, range):
        others = y[~np.isin(y, labels)]
        if others.size:
            raise ValueError(
                f"the labels in {names[1]} must be whole numbers from {labels[0]} to "
                f"{labels[-1]}, but one is {others[0]:g}"
            )
        return X, y.astype(int)
    if labels:  # only the set that is trained on needs both classes
        require_labels(y, names[1], both=names[0] == "X")
    return X, y

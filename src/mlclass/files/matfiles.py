"""Read the binary .mat formats (-v4, -v6 and -v7) with SciPy, after checking what they declare."""

import io
import math
import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from mlclass.files.limits import require_room
from mlclass.files.variables import Variables, damaged
from mlclass.numerics.arrays import Array

# From -v6 on, a file is a header and then elements: a type, a length and that many bytes.
HEADER = 128
BYTE_ORDERS = {b"\0\1IM": "<", b"\1\0MI": ">"}
NUMBER_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13}
MATRIX, COMPRESSED = 14, 15

# A matrix's first element has its class and flags.
OTHER_CLASSES = {1: "cell", 2: "struct", 4: "text", 16: "function"}
SPARSE, LAST_NUMERIC_CLASS, COMPLEX_FLAG = 5, 15, 0x800


def is_matfile(raw: bytes) -> bool:
    """Tell whether the bytes begin as a binary .mat file does."""
    return _is_v4(raw) or raw[HEADER - 4 : HEADER] in BYTE_ORDERS


def read_matfile(raw: bytes, path: Path) -> Variables:
    """Return each real variable as a dense float array. Of two with one name, the last counts."""
    from scipy.io import loadmat, whosmat

    content, others = (raw, {}) if _is_v4(raw) else _unpacked(raw, path)
    if len(content) == HEADER and not _is_v4(raw):
        return Variables(path, others)
    stream: Any = io.BytesIO(content)
    with _failure_means_damage(path):
        declared = whosmat(stream)
    require_room(sum(abs(math.prod(shape)) for _, shape, _ in declared), path)
    with _failure_means_damage(path):
        # SciPy is changing the class of sparse results. Either is made dense here.
        warnings.filterwarnings("ignore", ".*spmatrix", DeprecationWarning)
        values = loadmat(stream)
    return Variables(path, {name: _dense(values[name], path) for name, _, _ in declared} | others)


def _is_v4(raw: bytes) -> bool:
    """A -v4 file has no signature: it opens with a type code below 53, plus 1000 if big-endian."""
    little, big = int.from_bytes(raw[:4], "little"), int.from_bytes(raw[:4], "big")
    return len(raw) > 20 and (little <= 52 or 1000 <= big <= 1052) and raw[4:20].count(0) >= 6


def _dense(value: Any, path: Path) -> Array | str:
    if value.dtype.kind not in "biuf":
        return "complex" if value.dtype.kind == "c" else "text"
    with _failure_means_damage(path):
        if not isinstance(value, np.ndarray):
            if value.format == "csc":  # toarray trusts the indices
                value.check_format()
                if np.any(value.indptr[1:] < value.indptr[:-1]):
                    raise ValueError
            value = value.toarray()
        return np.asarray(value, dtype=float)


def _unpacked(raw: bytes, path: Path) -> tuple[bytes, dict[str, str]]:
    """Return a -v6 or -v7 file with its real arrays alone, uncompressed, and the others' types.

    SciPy takes types and lengths on trust, and a wrong one can crash the interpreter.
    """
    order = BYTE_ORDERS[raw[HEADER - 4 : HEADER]]
    pieces: list[bytes | memoryview] = [raw[:HEADER]]
    latest, others, count = {}, {}, 0
    with _failure_means_damage(path):
        for kind, data in _elements(memoryview(raw)[HEADER:], order):
            start = _inflated(data, 1024)[8:] if kind == COMPRESSED else data
            name, flags, size = _description(start, order)
            if name:  # MATLAB keeps the insides of its objects in a matrix with no name
                latest[name] = kind, data, flags, size
    for name, (kind, data, flags, size) in latest.items():
        if not SPARSE <= flags & 0xFF <= LAST_NUMERIC_CLASS:
            others[name] = OTHER_CLASSES.get(flags & 0xFF, "object")
        elif flags & COMPLEX_FLAG:
            others[name] = "complex"
        if name in others:
            continue
        count += size
        require_room(count, path)
        with _failure_means_damage(path):
            if kind == COMPRESSED:
                # A sparse entry takes at most 8 bytes for its value and 8 for its place.
                room = 16 * size + 2**20
                ((kind, data),) = _elements(_inflated(data, room, whole=True), order)
            parts = [part for part, _ in _elements(data, order)][3:]
            if kind != MATRIX or not NUMBER_TYPES.issuperset(parts) or len(parts) not in (1, 3):
                raise ValueError
            if len(parts) == 3:  # Octave leaves the sparse class off a sparse logical matrix
                flags = flags & ~0xFF | SPARSE
            elif flags & 0xFF == SPARSE:
                raise ValueError
        pieces += [struct.pack(f"{order}5I", MATRIX, len(data), 6, 8, flags), data[12:]]
    return b"".join(pieces), others


def _description(matrix: memoryview, order: str) -> tuple[str, int, int]:
    """Return a matrix's name, its flags and how many numbers it declares."""
    parts = (data for _, data in _elements(matrix, order))
    (flags, _), shape = struct.unpack(f"{order}2I", next(parts)), next(parts)
    if flags & 0xFF == 17:  # a MATLAB string or table has no shape before its name
        return str(shape, "latin-1"), flags, 0
    size = math.prod(np.frombuffer(shape, f"{order}u4").tolist())
    return str(next(parts), "latin-1"), flags, size


def _elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    """Yield the type and the content of each element."""
    at = 0
    while at < len(data):
        kind, length = struct.unpack_from(f"{order}2I", data, at)
        if kind >> 16:  # a short element has its length and its type in one word
            kind, length, start, end = kind & 0xFFFF, kind >> 16, at + 4, at + 8
        else:
            start, end = at + 8, at + 8 + length + (0 if kind == COMPRESSED else -length % 8)
        if not kind or start + length > min(end, len(data)):
            raise ValueError
        yield kind, data[start : start + length]
        at = end


def _inflated(data: memoryview, limit: int, *, whole: bool = False) -> memoryview:
    """Return up to `limit` uncompressed bytes; with `whole`, they must be all, checksum and all."""
    inflater = zlib.decompressobj()
    content = inflater.decompress(data, limit)
    if whole and not inflater.eof:
        raise ValueError
    return memoryview(content)


@contextmanager
def _failure_means_damage(path: Path) -> Iterator[None]:
    """Report as one error the many kinds of exception, and the warnings, that bad bytes cause."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", UserWarning)
            warnings.simplefilter("error", RuntimeWarning)
            yield
    except Exception as error:
        raise damaged(path) from error

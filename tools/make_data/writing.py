"""Write the course's file formats, so that equal contents give equal bytes."""

import struct
import zlib
from io import BytesIO
from pathlib import Path

import numpy as np

from mlclass import Array

Variables = dict[str, Array]
Contents = Array | Variables | list[str]

# Enough for ex1's profits, which are printed in dollars with six decimals but stored in $10,000s.
DECIMALS = 10

# A .mat file opens with 116 bytes of free text, where SciPy puts the platform and the time.
MAT_HEADER = b"MATLAB 5.0 MAT-file, written by mlclass".ljust(116) + bytes(8) + b"\x00\x01IM"
CLASS_BYTE, DOUBLE_CLASS, COMPRESSED = 16, 6, 15


def write(path: Path, contents: Contents) -> None:
    """Write named arrays as a .mat file, strings as lines, and an array as a picture or a table."""
    if isinstance(contents, dict):
        path.write_bytes(MAT_HEADER + b"".join(_mat_variable(*pair) for pair in contents.items()))
    elif isinstance(contents, list):
        path.write_text("\n".join(contents) + "\n", encoding="ascii", newline="\n")
    elif path.suffix == ".png":
        from PIL import Image

        Image.fromarray(contents.astype(np.uint8)).save(path, optimize=True)
    else:
        write(path, [",".join(_decimal(value) for value in row) for row in contents])


def numbered(lines: list[str], separator: str) -> list[str]:
    return [f"{number}{separator}{line}" for number, line in enumerate(lines, start=1)]


def _decimal(value: float) -> str:
    return np.format_float_positional(value, DECIMALS, trim="-")


def _mat_variable(name: str, array: Array) -> bytes:
    """Return one compressed variable: a logical for booleans, and otherwise doubles.

    8-bit integers stay one byte each but are declared as doubles, which is how MATLAB saves whole
    numbers. Declared as integers, as SciPy would have them, Octave could not multiply them.
    """
    from scipy.io import savemat

    stored = array if array.itemsize == 1 else array.astype(float).round(DECIMALS)
    file = BytesIO()
    savemat(file, {name: stored}, oned_as="column")  # type: ignore[arg-type]
    variable = bytearray(file.getvalue()[len(MAT_HEADER) :])
    if array.dtype != bool:
        variable[CLASS_BYTE] = DOUBLE_CLASS
    packed = zlib.compress(variable)
    return struct.pack("<II", COMPRESSED, len(packed)) + packed

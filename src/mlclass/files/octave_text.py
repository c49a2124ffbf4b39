"""Read the text format that Octave's plain `save` writes.

Each variable is a few lines like `# rows: 6`, starting with its name and type, and then numbers.
"""

import math
import re
from pathlib import Path

import numpy as np

from mlclass.files.limits import require_room
from mlclass.files.text import unify_line_ends
from mlclass.files.variables import damaged, unsupported
from mlclass.numerics.arrays import Array

VARIABLE = re.compile(r"\n[#%] name: (.*+)\s++[#%] type: (.*+)((?:\s++[#%] (?!name: ).*)*+)")
FIELD = re.compile(r"[#%] (\w+): *(\S+)")

# The last group says how the numbers are laid out. All come back as floats, so the rest is ignored.
TYPE = re.compile(
    r"(?:global )?(?:float |u?int\d+ |bool |null_|double_)?"
    r"(scalar|bool|range|matrix|(?:diagonal|permutation|sparse|sparse bool) matrix)"
)


def is_octave_text(text: str) -> bool:
    """Tell whether the text opens with a variable, below any comments."""
    start = "\n" + unify_line_ends(text[:4096])
    first = VARIABLE.search(start)
    return first is not None and not _lines(start[: first.start()])


def read_octave_text(text: str, path: Path) -> dict[str, Array]:
    """Return each variable as a dense 2-D float array."""
    # The result of `find` is saved as a wrapper round a second variable.
    text = re.sub(r"type: lazy_index\s+[#%] name: index_value\s+[#%] ", "", unify_line_ends(text))
    pieces = VARIABLE.split("\n" + text)[1:]
    variables, count = {}, 0
    for at in range(0, len(pieces), 4):
        name, kind, header, body = (piece.strip() for piece in pieces[at : at + 4])
        known, fields = TYPE.fullmatch(kind), dict(FIELD.findall(header))
        if not known:
            raise unsupported(path, name, kind)
        if fields.get("ndims", "2") != "2":
            raise unsupported(path, name, f"{fields['ndims']} dimensions")
        layout = known[1].split()[0]
        damage = damaged(path, f" in the variable {name!r}")
        try:
            if re.search(r"# name\b", body):  # a variable that breaks off before its type
                raise ValueError
            lines = _lines(body.replace("NA", "NaN"))
            shape = _shape(layout, fields, lines)
        except (ValueError, LookupError, ArithmeticError):
            raise damage from None
        count += max(shape[0] * shape[1], *shape)
        require_room(count, path)
        try:
            variables[name] = _matrix(layout, fields, lines, shape)
        except (ValueError, LookupError):
            raise damage from None
    return variables


def _lines(text: str) -> list[str]:
    return [line for line in map(str.strip, text.split("\n")) if line and line[0] not in "#%"]


def _shape(layout: str, fields: dict[str, str], lines: list[str]) -> tuple[int, int]:
    """Return the declared numbers of rows and columns."""
    if layout in ("scalar", "bool"):
        return 1, 1
    if layout == "range":
        first, last, step = map(float, lines[0].split())
        steps = (last - first) / step
        return 1, max(math.floor(steps + 1e-14 * (abs(first) + abs(last)) / abs(step)) + 1, 0)
    if layout == "permutation":
        sizes = [fields["size"]] * 2
    else:
        sizes = lines[0].split() if "ndims" in fields else [fields["rows"], fields["columns"]]
    rows, columns = map(int, sizes)
    if not (0 <= rows < 2**63 and 0 <= columns < 2**63):
        raise ValueError
    return rows, columns


def _matrix(layout: str, fields: dict[str, str], lines: list[str], shape: tuple[int, int]) -> Array:
    rows, columns = shape
    if "ndims" in fields:  # the shape, and then one number a line, column after column
        return _numbers(lines[1:], rows * columns, 1).reshape(shape, order="F")
    if layout == "range":
        first, last, step = _numbers(lines, 1, 3)[0]
        row: Array = np.clip(first + step * np.arange(columns), *sorted([first, last]))
        return row.reshape(shape)
    if layout == "diagonal":
        i = j = np.arange(1, len(lines) + 1)
        values = _numbers(lines, min(shape), 1)[:, 0]
    elif layout == "permutation":
        i, j, values = _numbers(lines, rows, 1)[:, 0], np.arange(1, rows + 1), np.ones(rows)
        if fields["orient"] == "r":
            i, j = j, i
    elif layout == "sparse":
        i, j, values = _numbers(lines, int(fields["nnz"]), 3).T
    else:
        return _numbers(lines, rows, columns)
    matrix = np.zeros(shape)
    matrix[_indices(i, rows), _indices(j, columns)] = values
    return matrix


def _numbers(lines: list[str], rows: int, columns: int) -> Array:
    """Return the lines as a matrix, which must have the given shape."""
    numbers = np.loadtxt(lines, comments=None, ndmin=2) if lines else np.empty(0)
    if numbers.shape != (rows, columns) and (lines or rows * columns):
        raise ValueError
    return numbers.reshape(rows, columns)


def _indices(places: Array, size: int) -> Array:
    """Return places that are counted from 1 as indices."""
    if not np.all((places >= 1) & (places <= size) & (places == np.floor(places))):
        raise ValueError
    return (places - 1).astype(int)

"""Read the text format that Octave's plain `save` writes.

Each variable is a few lines like `# rows: 6`, starting with its name and type, and then numbers.
"""

import math
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from mlclass.files.limits import require_room
from mlclass.files.text import unify_line_ends
from mlclass.files.variables import Variables, damaged
from mlclass.numerics.arrays import Array

VARIABLE = re.compile(r"\n[#%] name: (.*+)\s++[#%] type: (.*+)")
STRING = re.compile(r"[#%] length: (\d+).*\n")
FIELD = re.compile(r"\n[#%] (\w+): *(\S+)")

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


def read_octave_text(text: str, path: Path) -> Variables:
    """Return each real variable as a dense float array. Of two with one name, the last counts."""
    if "\r" in text[:4096].partition("\n")[0]:  # any other is within a string, and counts there
        text = unify_line_ends(text)
    # The result of `find` is saved as a wrapper round a second variable.
    text = re.sub(r"type: lazy_index\s+[#%] name: index_value\s+[#%] ", "", text)
    variables: dict[str, Array | str] = {}
    count = 0
    for name, kind, body in _outermost("\n" + text, path):
        known, fields = TYPE.fullmatch(kind), dict(FIELD.findall(body))
        if not known:
            variables[name] = kind.replace("sq_string", "string").replace("scalar ", "")
            continue
        layout = known[1].split()[0]
        damage = damaged(path, f" in the variable {name!r}")
        try:
            if re.search(r"# name\b", body):  # a variable that breaks off before its type
                raise ValueError
            lines = _lines(body.replace("NA", "NaN"))
            shape = _shape(layout, fields, lines)
        except (ValueError, LookupError, ArithmeticError):
            raise damage from None
        count += max(math.prod(shape), *shape)
        require_room(count, path)
        try:
            variables[name] = _matrix(layout, fields, lines, shape)
        except (ValueError, LookupError):
            raise damage from None
    return Variables(path, variables)


def _outermost(text: str, path: Path) -> Iterator[tuple[str, str, str]]:
    """Yield each variable's name, type and lines, but not those of what it holds.

    The members of a cell, a struct or a function handle follow it, written just as variables are.
    """
    found, members, outer = VARIABLE.search(text), 0, ""
    while found:
        name, kind, start = found[1].strip(), found[2].strip(), found.end()
        following = VARIABLE.search(text, _string_end(text, start) if "string" in kind else start)
        body = text[start : following.start() if following else None]
        if members:
            members -= 1
        else:
            outer = name
            yield name, kind, body
        try:
            members += _member_count(kind, body)
        except (ValueError, LookupError):
            raise damaged(path, f" in the variable {outer!r}") from None
        found = following
    if members:
        raise damaged(path, f" in the variable {outer!r}")


def _member_count(kind: str, body: str) -> int:
    if "string" in kind or TYPE.fullmatch(kind):
        return 0
    fields = dict(FIELD.findall(body))
    if kind.endswith("cell"):
        return math.prod(_shape("matrix", fields, _lines(body)))
    return abs(int(fields.get("length", 0)))


def _string_end(text: str, at: int) -> int:
    """Return where a string's rows end. They may hold anything, but each declares its bytes."""
    rows = re.match(r"\s+[#%] elements: (\d+)", text[at : at + 40])
    for _ in range(int(rows[1]) if rows else 0):
        if not (row := STRING.search(text, at)):
            break
        at, length = row.end(), int(row[1][:18])
        at += len(text[at : at + length].encode()[:length].decode(errors="ignore"))
    return at


def _lines(text: str) -> list[str]:
    return [line for line in map(str.strip, text.split("\n")) if line and line[0] not in "#%"]


def _shape(layout: str, fields: dict[str, str], lines: list[str]) -> tuple[int, ...]:
    """Return the declared size in each dimension."""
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
    shape = tuple(map(int, sizes))
    if not 2 <= len(shape) == int(fields.get("ndims", 2)) or min(shape) < 0 or max(shape) >= 2**63:
        raise ValueError
    return shape


def _matrix(layout: str, fields: dict[str, str], lines: list[str], shape: tuple[int, ...]) -> Array:
    if "ndims" in fields:  # the shape, and then one number a line, column after column
        return _numbers(lines[1:], math.prod(shape), 1).reshape(shape, order="F")
    rows, columns = shape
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

"""Read a table of numbers, or say at which line and column it stops being one.

The dialect is decided once and NumPy parses the rows. Only if it fails are cells read one by one.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from mlclass.files.dialect import NUMBER, PADDING, Dialect, find_table, without_comments
from mlclass.files.text import unify_line_ends
from mlclass.numerics.arrays import Array

FIRST_ROWS = 1000  # the dialect and the end of the headings are looked for in these
BLOCK = 100_000  # characters parsed at a time: they stay in the CPU's cache and pin down a fault
ROW = re.compile(rf'^(?!(?:[{PADDING}"]|[^\S\n])*+$).+', re.MULTILINE)
QUOTED_DELIMITER = "\0"  # which no text holds

# Finds a point or a comma that cannot be a thousands mark, as the one in 2,104 can.
SURELY_DECIMAL = r"{0}(?:(?!\d{{3}}(?![\deE]))|(?<!\d{0})|(?<=\d{{4}}{0})|(?<=(?<!\d)0{0}))"
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,'’\s])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
MARKS = {".": "point", ",": "comma"}


def read_table(text: str, path: Path) -> Array:
    """Return the rows below any title and header as a 2-D float array."""
    if re.search("\r[^\n]", text):  # NumPy takes Windows line ends, and changing them is slow
        text = unify_line_ends(text)
    text = without_comments(text).replace("−", "-")
    rows = list(islice(ROW.finditer(text), FIRST_ROWS))
    dialect, start = find_table([row[0] for row in rows] or [""])
    if start >= len(rows):
        raise ValueError(f"{path} has no rows of numbers")
    offset = rows[start].start()
    body = _Body(text[offset:], dialect, path, first_line=1 + text.count("\n", 0, offset))
    header = rows[start - 1][0] if start else ""
    body.refuse_empty_column(header, rows[start][0])
    body.refuse_split_decimals(header)
    return body.numbers()


@dataclass
class _Body:
    """A file from its first row of numbers on. Lines and columns count from 0 until reported."""

    text: str
    dialect: Dialect
    path: Path
    first_line: int

    def numbers(self) -> Array:
        """Return the table."""
        delimiter = self.dialect.delimiter
        text = _unquoted(self.text, delimiter or " ")
        comma = QUOTED_DELIMITER if delimiter == "," else ","
        commas = comma in text and ("." not in text or text.count(comma) > text.count("."))
        mark, sign = (",", comma) if commas else (".", ".")
        # Only sheets with semicolons or tabs come from places where points may mark thousands.
        in_doubt = sign in text and (commas or delimiter in (";", "\t"))
        if in_doubt and not re.search(SURELY_DECIMAL.format(re.escape(sign)), text):
            self._refuse_thousands(mark, text.count("\n", 0, text.index(sign)))
        blocks, line = [], 0
        for block in _blocks(text):
            lines = (block.replace(".", "?").replace(comma, ".") if commas else block).split("\n")
            try:
                blocks.append(self._parse(lines))
            except ValueError:
                raise next(self._faults(line, line + len(lines), mark)) from None
            line += len(lines)
        return np.concatenate(blocks)

    def refuse_empty_column(self, header: str, row: str) -> None:
        """Refuse `1,2,` below `a,b,c`. Without a name for it, that last cell is padding."""
        names, cells = self.dialect.cells(header.rstrip(PADDING)), self.dialect.cells(row)
        width = self.dialect.width
        if len(cells) >= len(names) > width and not cells[width]:
            raise self._error(0, width, "the cell is empty")

    def refuse_split_decimals(self, header: str) -> None:
        """`1,5` is two cells, unless the header or a row such as `1,05` casts doubt on that."""
        if self.dialect.delimiter != "," or "." in self.text or '"' in self.text:
            return
        names, width = self.dialect.cells(header), self.dialect.width
        is_title = len(names) == 1 and re.search(r"^\W*$|\w +\w", header)
        advice = "if the commas are decimal commas, write points instead"
        if width == 2 * len(names) and not is_title:
            found = f"rows have {width} cells but the header has {len(names)}"
            raise self._error(0, 0, f"{found}; {advice}, or else name every column")
        if width == 2 and (zero := re.search(r",0\d+", self.text)):
            line = self.text.count("\n", 0, zero.start())
            raise self._error(line, 1, f"{zero[0][1:21]!r} starts with a zero; {advice}")

    def _parse(self, lines: list[str]) -> Array:
        if not any(map(ROW.match, lines)):
            return np.empty((0, self.dialect.width))
        parse = partial(np.loadtxt, delimiter=self.dialect.delimiter, comments=None, ndmin=2)
        try:
            block = parse(lines)
        except ValueError:  # few files have padding, so only those pay for stripping it
            block = parse(line.rstrip(PADDING) for line in lines)
        if block.shape[1] != self.dialect.width or not np.isfinite(block).all():
            raise ValueError
        return block

    def _refuse_thousands(self, mark: str, line: int) -> None:
        for column, cell in enumerate(self.dialect.cells(self.text.split("\n")[line])):
            if mark in cell and re.fullmatch(NUMBER, cell):
                whole = cell.replace(mark, "")
                raise self._error(
                    line,
                    column,
                    f"{cell!r} is ambiguous, since every {MARKS[mark]} in the file could mark "
                    f"thousands; write {whole} and the like, or {cell}0 here if it is a decimal",
                )

    def _faults(self, start: int, end: int, mark: str) -> Iterator[ValueError]:
        """Yield what is wrong in the lines from `start` up to `end`."""
        width = self.dialect.width
        lines = self.text.split("\n", end)[start:end]
        for line, row in enumerate(lines, start):
            if not ROW.match(row):
                continue
            cells = self.dialect.cells(row)
            while len(cells) > width and not cells[-1]:
                cells.pop()
            for column, cell in enumerate(cells[:width]):
                if reason := _objection(cell, mark):
                    if line == 0 and re.search("[a-z]", cell):
                        reason += "; if the line is a heading, put # in front of it"
                    yield self._error(line, column, reason)
            if len(cells) != width:
                found = f"this row has {len(cells)} cell{'s' * (len(cells) != 1)}"
                yield self._error(line, min(len(cells), width), f"{found} but others have {width}")
        yield self._error(start, 0, "here or soon after, there is a stray quote or an odd space")

    def _error(self, line: int, column: int, reason: str) -> ValueError:
        where = f"line {self.first_line + line}, column {column + 1}"
        return ValueError(f"{self.path}, {where}: {reason}")


def _objection(cell: str, mark: str) -> str | None:
    """Return why a cell is not a number with that decimal mark, if it is not."""
    shown = repr(cell if len(cell) <= 30 else cell[:30] + "...")
    if not cell:
        return "the cell is empty"
    if not re.fullmatch(NUMBER, cell):
        if GROUPED.fullmatch(cell):
            return f"{shown} has thousands separators; save the numbers without them"
        return f"{shown} is not a number"
    other = "," if mark == "." else "."
    if other in cell:
        return f"{shown} has a {MARKS[other]}, but the file's decimal mark is the {MARKS[mark]}"
    return None if math.isfinite(float(cell.replace(",", "."))) else f"{shown} is too large"


def _blocks(text: str) -> Iterator[str]:
    """Cut the text at line ends into pieces of about BLOCK characters."""
    start = 0
    while (end := text.find("\n", start + BLOCK)) >= 0:
        yield text[start:end]
        start = end + 1
    yield text[start:]


def _unquoted(text: str, delimiter: str) -> str:
    """Drop the quotes, and mark the delimiters between them. An unclosed quote spoils its line."""
    if '"' not in text:
        return text
    codes = np.frombuffer(bytearray(text.encode() + b"\n"), np.uint8)
    inside = np.logical_xor.accumulate(codes == ord('"'))
    codes[inside & (codes == ord(delimiter))] = ord(QUOTED_DELIMITER)
    codes[inside & (codes == ord("\n"))] = ord("?")
    return codes.tobytes().replace(b'"', b"").decode()

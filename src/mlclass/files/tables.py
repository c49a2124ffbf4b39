"""Read a table of numbers, or say at which line and column it stops being one."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from mlclass.files.dialect import NAME, NUMBER, PADDING, Dialect, find_table, without_comments
from mlclass.files.text import unify_line_ends
from mlclass.numerics.arrays import Array

ROW = re.compile(rf"^(?=.*?[^\s{PADDING}]).+", re.MULTILINE)
BLOCK = re.compile(r"(?s)(.{1,100000}[^\n]*)\n?")  # stays in the CPU's cache, and pins down a fault
EMPTY_END = re.compile(r'(?:\s++""(?:[,;\t]"")+)+\s*')  # a sheet may end in rows of "";""
QUOTED_DELIMITER = "\0"  # which no text holds
# Finds a point or a comma that cannot be a thousands mark, as the one in 2,104 can.
SURELY_DECIMAL = r"{0}(?:(?!\d{{3}}(?![\deE]))|(?<!\d{0})|(?<=\d{{4}}{0})|(?<=(?<!\d)0{0}))"
GROUPED = r"[-+]?[1-9]\d{0,2}([.,'’\s])\d{3}(?:\1\d{3})*(?!\d)(?:(?!\1)[.,]\d+)?"
UNCUT = re.compile(rf"{GROUPED}|\d+,\d++(?!\.)|[\d.][-+\d.eE]*")  # 399 900 or 1,5 as one


def read_table(text: str, path: Path) -> Array:
    """Return the rows below any title and header as a 2-D float array."""
    if "\r" in text and re.search("\r[^\n]", text):  # NumPy takes CRLF, and changing it is slow
        text = unify_line_ends(text)
    plain = without_comments(text)
    matches = list(islice(ROW.finditer(plain), 1000))  # the headings must end within these
    rows = [match[0] for match in matches]
    dialect, start = find_table(rows or [""])
    if not any(re.search(r"\d", row) for row in rows[start:]):
        raise ValueError(f"{path} has no rows of numbers")
    above, plain = plain[: matches[start].start()].split("\n")[:-1], plain[matches[start].start() :]
    *written, rest = text.split("\n", len(above))  # in a header, "# rooms" is a name
    headings = [line for line, kept in zip(written, above, strict=True) if re.search(r"\w", kept)]
    if dialect.width == 1 and "###" in rest:  # how a sheet shows a number that is too wide
        plain = without_comments(re.sub(r"(?m)^###+\r?$", r'"\g<0>"', rest))
    elif dialect.width > 1 and (end := plain.find("\n", len(plain.rstrip(PADDING + '\n"')))) > 0:
        plain = plain[:end] if EMPTY_END.fullmatch(plain, end) else plain
    body = _Body(plain, rows[start:][:8], headings, dialect, path, first_line=len(above) + 1)
    table = body.numbers()
    body.refuse_other_readings()
    return table[:, 1:].copy() if body.has_index(table[:, 0]) else table


@dataclass
class _Body:
    """A file from its first row of numbers on. Lines and columns count from 0 until reported."""

    text: str
    rows: list[str]  # the first few
    headings: list[str]
    dialect: Dialect
    path: Path
    first_line: int

    def numbers(self) -> Array:
        """Return the table. NumPy parses it, and only if that fails are cells read one by one."""
        delimiter, text = self.dialect.delimiter, self.text
        if '"' in text:
            text = "".join(_unquoted(block[1], delimiter or " ") for block in BLOCK.finditer(text))
        if delimiter is None and not text.isascii():  # NumPy would split at a no-break space
            text = re.sub(r"[^\S \t\r\n](?=\d)(?<=\d.)", "?", text)
        comma = QUOTED_DELIMITER if delimiter == "," else ","
        commas = comma in text and ("." not in text or text.count(comma) > text.count("."))
        mark, sign = (",", comma) if commas else (".", ".")
        # Only sheets with semicolons or tabs come from places where points may mark thousands.
        in_doubt = sign in text and (commas or delimiter in (";", "\t"))
        if in_doubt and not re.search(SURELY_DECIMAL.format(re.escape(sign)), text):
            raise next(self._faults(text.count("\n", 0, text.index(sign)), 1, mark, doubt=True))
        blocks, line = [], 0
        for block in (match[1] for match in BLOCK.finditer(text)):
            lines = (block.replace(".", "?").replace(comma, ".") if commas else block).split("\n")
            try:
                blocks.append(self._parse(lines))
            except ValueError:
                raise next(self._faults(line, len(lines), mark, doubt=False)) from None
            line += len(lines)
        return np.concatenate(blocks)

    def refuse_other_readings(self) -> None:
        """Refuse a first row that may be the header, and cells that may be parts of one number."""
        width, cells, header = self.dialect.width, self.dialect.cells, "".join(self.headings[-1:])
        row, named = cells(self.rows[0]), any(map(self.dialect.fits, self.headings))
        if len(row) >= len(cells(header.rstrip(PADDING))) > width and not row[width]:
            raise self._error(0, width, "the cell is empty")  # `1,2,` below `a,b,c`
        base = int(row[0]) if re.fullmatch(r"19\d\d|20\d\d", row[0]) else 0  # years, or 0, 1, 2
        counts = not named and row[:width] == [str(base + column) for column in range(width)]
        counts &= width > 1 or all("." in line for line in self.rows[1:])
        first, *others = (len(re.findall(r'"[^",;\s]+"', line)) for line in self.rows)
        if others and (counts or first == width > max(others)):
            advice = "if so put # in front of it; if not, put a header above it and use no quotes"
            raise self._error(0, 0, f"this row is ambiguous, as it may name the columns; {advice}")
        fewest = max(len(UNCUT.findall(line)) for line in self.rows)
        if fewest < width and self.dialect.delimiter in (",", None):
            phrase = fewest == 1 and re.fullmatch(r"\s*[^,\t]*[^\W\d]{2} \S[^,\t]*", header)
            zero = fewest == 1 and not named and re.search(r",0\d| 0\d\d", self.text)
            if zero or phrase or (header and fewest <= len(cells(header)) < width):
                line = self.text.count("\n", 0, zero.start()) if zero else 0
                cause = "decimal commas or thousands separators may have cut a number in two"
                advice = "write numbers as in 1234.5, or else name every column, with commas"
                raise self._error(line, bool(zero), f"the row is ambiguous: {cause}; {advice}")

    def has_index(self, column: Array) -> bool:
        """Is the first column the row numbers that pandas and R write, under no name?"""
        names = [self.dialect.cells(line)[0] for line in self.headings if self.dialect.fits(line)]
        unnamed = bool(names) and {*names} <= {"", "Unnamed: 0"} and not (column % 1).any()
        last = len(self.dialect.cells("".join(self.headings[-1:])))
        alone = re.match(r'"\d+"[^"]*$', self.rows[0])  # R quotes it, and leaves its name out
        short = not names and last == self.dialect.width - 1 and (last > 1 or bool(alone))
        counts = (unnamed or short) and column[0] in (0, 1) and (np.diff(column) == 1).all()
        if unnamed != counts:
            advice = "delete it if it numbers the rows (pandas: index=False), or else name it"
            raise self._error(0, 0, f"this column is ambiguous, since it has no name; {advice}")
        return unnamed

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

    def _faults(self, start: int, count: int, mark: str, doubt: bool) -> Iterator[ValueError]:
        """Yield what is wrong in `count` lines. With `doubt`, the mark may be one of thousands."""
        width, split = self.dialect.width, self.dialect.cells
        for line, row in enumerate(self.text.split("\n", start + count)[start:][:count], start):
            cells = split(row) if ROW.match(row) else []
            while len(cells) > width and not cells[-1]:
                cells.pop()
            for column, cell in enumerate(cells[:width]):
                if reason := _objection(cell, mark, doubt):
                    if all(NAME.match("".join(split(each)[column:][:1])) for each in self.rows):
                        reason += "; the column holds text: code it as numbers, or delete it"
                    elif "#" in cell:
                        reason += "; if it is a comment, put a space after the #"
                    elif line == 0 and (NAME.search(cell) or not re.search(r"\d", row)):
                        reason += "; if the line is a heading, put # in front of it"
                    yield self._error(line, column, reason)
            if cells and len(cells) != width:
                found = f"this row has {len(cells)} cell{'s' * (len(cells) != 1)}"
                yield self._error(line, min(len(cells), width), f"{found} but others have {width}")
        yield self._error(start, 0, "here or soon after, there is a stray quote or an odd space")

    def _error(self, line: int, at: int, reason: str) -> ValueError:
        return ValueError(f"{self.path}, line {self.first_line + line}, column {at + 1}: {reason}")


def _objection(cell: str, mark: str, doubt: bool) -> str | None:
    """Return why a cell is not a number with that decimal mark, if it is not."""
    shown = repr(cell if len(cell) <= 30 else cell[:30] + "...")
    if not re.fullmatch(NUMBER, cell):
        if re.fullmatch(GROUPED, cell):
            return f"{shown} has thousands separators; save the numbers without them"
        return f"{shown} is not a number" if cell else "the cell is empty"
    name, other = ("point", ",") if mark == "." else ("comma", ".")
    if other in cell:
        return f"{shown} has the wrong mark: the file's decimal mark is the {name}"
    if doubt and mark in cell:
        advice = f"write {cell.replace(mark, '')} and the like, or {cell}0 here if it is a decimal"
        return f"{shown} is ambiguous, as every {name} in the file could mark thousands; {advice}"
    return None if math.isfinite(float(cell.replace(",", "."))) else f"{shown} is too large"


def _unquoted(text: str, delimiter: str) -> str:
    """Drop the quotes, and mark the delimiters between them. A misplaced quote spoils its line."""
    codes = np.frombuffer(bytearray(f"\n{text}\n", "utf-8"), np.uint8)
    quote, end, gap = (codes == ord(character) for character in ('"', "\n", delimiter))
    inside = np.logical_xor.accumulate(quote)
    codes[inside & gap] = ord(QUOTED_DELIMITER)
    solid, spoilt = (codes > ord(" ")) & ~gap, inside & end
    spoilt[1:-1] |= quote[1:-1] & (solid[:-2] & solid[2:] | end[:-2] & quote[2:])  # 1"2", or ""
    codes[spoilt] = ord("?")
    return codes[1:].tobytes().translate(None, b'"').decode()

"""How a table is written: its comments, what separates its cells, and where its numbers start."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

# No group here is possessive: Python before 3.11.5 matches those wrongly.
PADDING = " \t\r,;\xa0\x1a"  # at the end of a row these are no cells; \x1a ends a DOS file
NUMBER = r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?"
# What follows the # of a spreadsheet's error, in any language: #NV, #Num!, #Error;3 or ####;3.
ERROR = (
    r"(?=[¡¿]|[^\W\d])(?:[^\s,;\"a-zа-яα-ω]+|[^\s,;\"]+[!?]|\w/\w)(?= *+(?:$|[-+.\d#,;\t\r\"]))"
    r"(?![-+.\d#])|[^\W\d]\w*[,;\t][-+]?\d|##++(?:[,;\t]| +[-+.\d][-+.,\d \r]*$)"
)
COMMENTS = {  # A comment runs to the end of its line. But 12% and "12 %;3" are cells.
    "#": re.compile(rf'#(?<!["#]#)(?!{ERROR}).*', re.MULTILINE),
    "%": re.compile(r"%(?<!\S%)(?:(?<![0-9]\s%)|(?<=\n%)|(?=%* *\w)).*"),
}
ONLY_NUMBERS = re.compile(r'(?=\D*\d)(?!.*(?<![0-9.])[eE])[-+0-9.,;"\seE]+')
VALUE = re.compile(rf"[^\w#]?(?:{NUMBER}|NA|(?i:inf|infinity|nan|n/a))(?!\w)|#(?:{ERROR})")
NAME = re.compile(r"(?<![\w.])(?!(?i:missing|unknown|null|none|na)\b)[^\W\d]\w*+(?![.,]\d)")


@dataclass(frozen=True)
class Dialect:
    """The character between cells (None for any run of blanks), and the number of cells a row."""

    delimiter: str | None
    width: int

    def cells(self, line: str) -> list[str]:
        """Split a line at the delimiters that are outside quotes."""
        if (mark := self.delimiter) is None:
            cells = re.findall(r'(?:"[^"]*"|[^ \t\r])+', line)
        else:
            cells = re.findall(rf'((?>(?:"[^"]*"|[^{mark}])*)){mark}', line + mark)
        return [c[1:-1].strip() if c[:1] == c[1:][-1:] == '"' else c for c in map(str.strip, cells)]

    def fits(self, line: str) -> bool:
        """Has the line as many cells as a row?"""
        return len(self.cells(line.rstrip(PADDING))) == self.width

    def could_be_data(self, line: str) -> bool:
        """Tell a row, even one with typos or with every value missing, from a title or header."""
        cells = [cell for cell in (line.split() if self.width == 1 else self.cells(line)) if cell]
        if not any(map(NAME.search, cells)):  # then only a ruled or an empty line is no row
            return bool(cells) and not re.fullmatch(r"[^\w,;]*[-=*~]{3}[^\w]*", line[:200])
        values = sum(bool(VALUE.match(cell)) for cell in cells)
        if self.fits(line):
            return values > 0 or len(set(cells)) == 1 < len(cells)
        return 2 * values >= len(cells) > 1


def without_comments(text: str) -> str:
    """Return the text with its comments emptied, so that every line keeps its number."""
    for mark, comment in COMMENTS.items():
        text = comment.sub("", text) if mark in text else text
    return text


def find_table(rows: list[str]) -> tuple[Dialect, int]:
    """Return the dialect that most of a file's first rows have, and how many rows are headings."""
    numeric = list(islice(filter(ONLY_NUMBERS.fullmatch, rows), 20))
    sample = [re.sub(r'(?<!\w)""', "", row).rstrip(PADDING) for row in numeric or rows[-20:]]
    votes = Counter(filter(None, map(_delimiter, sample)))
    choice = " " if set(votes) == {" ", "\t"} else max(votes, key=votes.__getitem__, default=",")
    split = Dialect(None if choice == " " else choice, 0)
    widths = Counter(len(split.cells(row)) for row in sample)
    dialect = Dialect(split.delimiter, widths.most_common(1)[0][0])
    above = rows[: rows.index(numeric[0])] if numeric else rows
    doubts = [dialect.could_be_data(row) for row in above] + [True]
    header = next((at for at, row in enumerate(above) if not doubts[at] and dialect.fits(row)), 0)
    for at, row in enumerate(above[:header]):  # above the header, `Rows,97` is an export's note
        doubts[at] &= not NAME.match(split.cells(row)[0]) or dialect.width * dialect.fits(row) > 1
    start = doubts.index(True)
    pandas_header = ["", *map(str, range(dialect.width - 1))]
    return dialect, start + (start == 0 and dialect.cells(rows[0]) == pandas_header)


def _delimiter(row: str) -> str:
    """Return what separates a row's cells. Commas come last, since they may be decimal marks."""
    row = re.sub(r'"[^"]*"|[^\W\d]+(?: [^\W\d]+)*', "0", row).strip()
    if ";" not in row and re.search(r"(?<![\s,])\s++(?!,)", row, re.ASCII):
        return "\t" if "\t" in row else " "
    return ";" if ";" in row else "," if "," in row else ""

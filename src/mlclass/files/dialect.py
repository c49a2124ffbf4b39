"""How a table is written: its comments, what separates its cells, and where its numbers start."""

import re
from collections import Counter
from dataclasses import dataclass

PADDING = " \t\r,;\xa0\x1a"  # at the end of a row these are no cells; \x1a ends a DOS file
NUMBER = r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?"
SHEET_ERROR = r"(?:N/[AD]|NV|[¡¿]?[A-ZÄÖÜ/0]+[!?])(?![^\s,;\"])"  # what follows the # of #DIV/0!

# A comment runs to the end of its line. But #DIV/0!, ####;3, 12% and "12 %;3" are cells.
COMMENTS = {
    "#": re.compile(rf'#(?<!["#]#)(?!{SHEET_ERROR}|##++[,;\t]).*'),
    "%": re.compile(r"%(?<!\S%)(?:(?<![0-9]\s%)|(?<=\n%)|(?=%* *\w)).*"),
}

ONLY_NUMBERS = re.compile(r'(?=\D*\d)(?:[-+0-9.,;"\s]|(?<=[0-9.])[eE])++')
VALUE = re.compile(rf"(?:{NUMBER}|[-+]?(?i:inf|infinity|nan|n/?a))(?!\w)|#{SHEET_ERROR}")
WORD = re.compile(r"(?<![\w.])[^\W\d]\w*+(?![.,]\d)")


@dataclass(frozen=True)
class Dialect:
    """The character between cells (None for any run of blanks), and the number of cells a row."""

    delimiter: str | None
    width: int

    def cells(self, line: str) -> list[str]:
        """Split a line at the delimiters that are outside quotes."""
        return _cells(line, self.delimiter)

    def is_heading(self, line: str) -> bool:
        """Tell a title or a header from a row of data, even from one with a typo in it."""
        pieces = line.split() if self.width == 1 else self.cells(line)
        cells = [cell for cell in pieces if cell]
        values = sum(bool(VALUE.match(cell)) for cell in cells)
        fits = len(self.cells(line.rstrip(PADDING))) == self.width
        if values and (fits or 2 * values >= len(cells) > 1):
            return False
        return bool(WORD.search(line)) or not re.search(r"\d", line)


def without_comments(text: str) -> str:
    """Return the text with its comments emptied, so that every line keeps its number."""
    for mark, comment in COMMENTS.items():
        if mark in text:
            text = comment.sub("", text)
    return text


def find_table(rows: list[str]) -> tuple[Dialect, int]:
    """Return the dialect that most of a file's first rows have, and how many rows are headings.

    What stands above the last heading is skipped with it, so an export's `Rows,97` does no harm.
    """
    numeric = [at for at, row in enumerate(rows) if ONLY_NUMBERS.fullmatch(row)]
    sample = [rows[at].rstrip(PADDING) for at in numeric[:20]] or [rows[-1].rstrip(PADDING)]
    votes = Counter(filter(None, map(_delimiter, sample)))
    choice = " " if set(votes) == {" ", "\t"} else max(votes, key=votes.__getitem__, default=",")
    delimiter = None if choice == " " else choice
    widths = Counter(
        len(_cells(row.replace('""', "").rstrip(PADDING), delimiter)) for row in sample
    )
    dialect = Dialect(delimiter, widths.most_common(1)[0][0])
    start = numeric[0] if numeric else len(rows)
    while start and not dialect.is_heading(rows[start - 1]):
        start -= 1
    return dialect, start


def _delimiter(row: str) -> str:
    """Return what separates a row's cells. Commas come last, since they may be decimal marks."""
    row = re.sub(r'"[^"]*"', "0", row).strip()
    if ";" in row:
        return ";"
    if re.search(r"(?<![\s,])\s++(?!,)", row, re.ASCII):
        return "\t" if "\t" in row else " "
    return "," if "," in row else ""


def _cells(line: str, delimiter: str | None) -> list[str]:
    if delimiter is None:
        cells = re.findall(r'(?:"[^"]*"|[^ \t\r])++', line)
    else:
        cells = re.findall(rf'((?:"[^"]*"|[^{delimiter}])*+){delimiter}', line + delimiter)
    return [
        cell[1:-1].strip() if cell[:1] == cell[1:][-1:] == '"' else cell
        for cell in map(str.strip, cells)
    ]

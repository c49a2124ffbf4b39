"""How a table is written: its comments, what separates its cells, and where its numbers start."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

# No group here is possessive: Python before 3.11.5 matches those wrongly.
PADDING = " \t\r,;\xa0\x1a"  # at the end of a row these are no cells; \x1a ends a DOS file
NUMBER = r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?"
# What follows the # of a spreadsheet's error, in any language: #NV, #Num!, #Error;3, ####;3.
# Two spaces end a cell, as a tab does; one space and a word make a comment.
ERROR = (
    r'(?=[¡¿]|[^\W\d])(?:[^\s#,;"a-zа-яα-ω]+|[^\s#,;"]+[!?]|\w/\w)(?: *+(?:$|[,;\t\r"])| [-+.\d# ])'
    r"|[^\W\d][^#,;:\t\n1-9]{0,30}[,;\t][-+]?\d|##++(?:[,;\t]| +[-+.\d][-+.,\d \r]*$)"
)
HASH_COMMENT = re.compile(rf'#(?<!["#]#)(?!{ERROR}).*', re.MULTILINE)
PERCENT_COMMENT = re.compile(r"%(?<!\S%)(?:(?<![0-9]\s%)|(?<=\n%)|(?=%* *\w)).*")  # not "12 %;3"
ONLY_NUMBERS = re.compile(r'(?=\D*\d)(?!.*(?<![0-9.])[eE])[-+0-9.,;"\seE]+')
VALUE = re.compile(rf"[^\w#]?(?:{NUMBER}|NA|(?i:inf|infinity|nan|n/a))(?!\w)|#(?:{ERROR})")
WORD_VALUES = "missing|unknown|null|none|na|true|false|yes|no"
NAME = re.compile(rf"(?<![\w.])(?!(?i:{WORD_VALUES})\b)[^\W\d]\w*+(?![.,]\d)")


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
        if not any(map(NAME.search, cells)):  # a row, unless it is a ruled line or $ and the like
            return not re.fullmatch(r"[^\w,;]*[-=*~]{3}\W*|[-,;\s]*[$€£¥%°]\W*", line[:200])
        values = sum(bool(VALUE.match(cell)) for cell in cells[line[0] == "#" and len(cells) > 1 :])
        if self.fits(line):
            return values > 0 or len(set(cells)) == 1 < len(cells)
        return 2 * values >= len(cells) > 1


def without_comments(text: str) -> str:
    """Return the text with plain minus signs and emptied comments. Each line keeps its number."""
    text = HASH_COMMENT.sub("", text) if "#" in text else text
    return (PERCENT_COMMENT.sub("", text) if "%" in text else text).replace("−", "-")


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
    headers = [at for at, row in enumerate(above) if not doubts[at] and dialect.fits(row)]
    for at, cells in enumerate(map(dialect.cells, above if headers else [])):
        if at > headers[-1]:  # below the header, one value makes a row
            doubts[at] |= any(map(VALUE.match, cells))
        elif not any(cells) or (at < headers[0] and NAME.match(cells[0])):  # a note, as `Rows,97`
            doubts[at] &= any(cells) and dialect.width > 1 and dialect.fits(above[at])
    pandas_header = dialect.cells(rows[0]) == ["", *map(str, range(dialect.width - 1))]
    return dialect, 1 if pandas_header else doubts.index(True)


def _delimiter(row: str) -> str:
    """Return what separates a row's cells. Commas come last, since they may be decimal marks."""
    row = re.sub(r'"[^"]*"|[^\W\d]+(?: [^\W\d]+)*', "0", row).strip()
    if ";" not in row and re.search(r"(?<![\s,])\s++(?!,)", row, re.ASCII):
        return "\t" if "\t" in row else " "
    return ";" if ";" in row else "," if "," in row else ""

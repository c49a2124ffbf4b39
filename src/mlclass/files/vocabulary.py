"""Read vocab.txt: on each line a word's number, counted from 1, and its stem."""

import re
from pathlib import Path

from mlclass.files.dialect import NUMBER
from mlclass.files.limits import MAX_WORDS_MB, read_bytes
from mlclass.files.text import decode, unify_line_ends

CELL = re.compile(r'[^\s,;"\x1a]+')


def read_vocabulary(path: str | Path) -> list[str]:
    """Return the stems in order, so that word number 1 is at index 0."""
    path = Path(path).expanduser()
    text = unify_line_ends(decode(read_bytes(path, MAX_WORDS_MB), path))
    lines: dict[str, int] = {}  # where each stem is
    for line, row in enumerate(text.split("\n"), 1):
        cells = CELL.findall(row)
        if not cells or cells[0][0] in "#%":
            continue
        is_entry = len(cells) == 2 and re.fullmatch(NUMBER, cells[0])
        if not is_entry and not lines and cells[0] != "1":
            continue  # a heading; if it was a mistyped first word, the next number shows it
        where, number = f"{path}, line {line}", len(lines) + 1
        if not is_entry:
            raise ValueError(f"{where}: expected {number} and one word, but found {row[:40]!r}")
        if float(cells[0]) != number:
            raise ValueError(
                f"{where}: expected word number {number}, but found {cells[0][:20]}; "
                "words are numbered 1, 2, 3 and so on, in order"
            )
        stem = cells[1].lower()  # as emails are, and Excel turns true into TRUE
        if not (stem.isascii() and stem.isalnum()):
            raise ValueError(f"{where}: {stem[:40]!r} is no stem: those have a-z and digits only")
        if lines.setdefault(stem, line) != line:
            raise ValueError(f"{where}: {stem[:40]!r} is already on line {lines[stem]}")
    if not lines:
        raise ValueError(f"{path} has no words; each line needs a number, a tab and a word")
    return list(lines)

"""Read a list whose lines are numbered 1, 2, 3 and so on, as words and movies are."""

import re
from collections.abc import Iterator
from pathlib import Path

from mlclass.files.limits import MAX_WORDS_MB, read_bytes
from mlclass.files.text import decode, refuse_stand_in, unify_line_ends

NUMBERED = re.compile(r'"?([0-9]+(?:\.[0-9]*)?(?:[eE]\+?[0-9]+)?)"?(?:[\s,;]+(.*)|$)')


def numbered_lines(path: Path, noun: str, form: str) -> Iterator[tuple[int, str]]:
    """Yield each entry's line in the file, and its text, which must match the pattern `form`."""
    text = unify_line_ends(decode(read_bytes(path, MAX_WORDS_MB), path))
    refuse_stand_in(text, path)
    number = 1
    for line, written in enumerate(text.split("\n"), 1):
        row = written.strip().strip(" \t,;\x1a")
        if not row.strip('",;\t ') or row.lstrip('"')[0] in "#%":
            continue
        found, entry = parts.groups("") if (parts := NUMBERED.match(row)) else ("", "")
        if re.fullmatch(r'"(?:[^"]|"")*"', entry):  # as a spreadsheet quotes it
            entry = entry[1:-1].replace('""', '"').strip()
        if not re.fullmatch(form, entry):
            if number == 1 and found != "1":
                continue  # a heading; if it was a mistyped first entry, the next number shows it
            raise ValueError(
                f"{path}, line {line}: expected {number} and one {noun}, but found {row[:40]!r}"
            )
        if float(found) != number:
            raise ValueError(
                f"{path}, line {line}: expected {noun} number {number}, but found {found[:20]}; "
                f"{noun}s are numbered 1, 2, 3 and so on, in order"
            )
        yield line, entry
        number += 1
    if number == 1:
        raise ValueError(f"{path} has no {noun}s; each line needs a number, a space and a {noun}")

"""Read vocab.txt: on each line a word's number, counted from 1, and its stem."""

from pathlib import Path

from mlclass.files.numbered import numbered_lines


def read_vocabulary(path: str | Path) -> list[str]:
    """Return the stems in order, so that word number 1 is at index 0."""
    path = Path(path).expanduser()
    lines: dict[str, int] = {}  # where each stem is
    for line, word in numbered_lines(path, "word", r"[^\s,;]+"):
        stem = word.lower()  # as emails are, and Excel turns true into TRUE
        where = f"{path}, line {line}"
        if not (stem.isascii() and stem.isalnum()):
            raise ValueError(f"{where}: {stem[:40]!r} is no stem: those have a-z and digits only")
        if lines.setdefault(stem, line) != line:
            raise ValueError(f"{where}: {stem[:40]!r} is already on line {lines[stem]}")
    return list(lines)

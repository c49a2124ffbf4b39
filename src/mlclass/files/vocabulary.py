"""Read vocab.txt: on each line a word's number, counted from 1, and its stem."""

from pathlib import Path

from mlclass.files.text import read_text


def read_vocabulary(path: str | Path) -> list[str]:
    """Return the stems in order, so that word number 1 is at index 0."""
    return read_text(Path(path)).split()[1::2]

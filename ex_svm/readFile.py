from pathlib import Path

from mlclass import read_email


def readFile(filename: str | Path) -> str:
    """Return the text of an email file. Of a saved .eml message, that is its decoded body."""
    return read_email(filename)

"""Read an email that was saved as plain text or as a .eml file."""

from pathlib import Path

from mlclass.files.text import read_text


def read_email(path: str | Path) -> str:
    """Return a text file as it stands, or the decoded body of a .eml file."""
    return read_text(Path(path))

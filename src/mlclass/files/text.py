"""Turn a file into text, whichever encoding and line ending it was saved with."""

from pathlib import Path


def read_text(path: Path) -> str:
    """Return the file's text."""
    from charset_normalizer import from_bytes

    match = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise ValueError(f"{path} is not a text file")
    return str(match)

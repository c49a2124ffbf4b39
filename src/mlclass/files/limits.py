"""How large a file, and the arrays that it declares, may be."""

from pathlib import Path

MAX_FILE_MB = 250
MAX_WORDS_MB = 50  # an email, a vocabulary or a list of movies
MAX_NUMBERS = 100_000_000  # 800 MB as floats; the spam training set has 7.6 million


def read_bytes(path: Path, max_mb: int = MAX_FILE_MB) -> bytes:
    """Return a file's content, unless it is missing or too large."""
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder, not a file")
    if not path.exists():
        raise FileNotFoundError(f"there is no file {path}")
    if path.stat().st_size > max_mb * 10**6:
        raise ValueError(f"{path} is larger than the limit of {max_mb} MB")
    return path.read_bytes()


def require_room(count: float, path: Path) -> None:
    """Refuse a file whose variables hold too many numbers in all, before memory is spent."""
    if not count <= MAX_NUMBERS:
        raise ValueError(
            f"{path} declares {count:,.0f} numbers, more than the limit of {MAX_NUMBERS:,}"
        )

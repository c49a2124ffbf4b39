"""The refusals that the binary and the text form of a .mat file share."""

from pathlib import Path

ADVICE = "save the real matrices alone, as in: save -v7 data.mat X y"


def unsupported(path: Path, name: str, kind: str) -> ValueError:
    """Return the error for a variable that is not a real matrix."""
    return ValueError(f"{path}: the variable {name!r} ({kind}) cannot be read; {ADVICE}")


def damaged(path: Path, where: str = "") -> ValueError:
    """Return the error for a file that does not hold what it declares."""
    return ValueError(
        f"{path} is damaged or cut short{where}; copy it again, or save it again with save -v7"
    )

"""Where a driver's data files come from: the package, the course's download or a folder."""

import os
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Literal

MAX_DEPTH = 5
MAX_ENTRIES = 50_000


@dataclass(frozen=True)
class Source:
    """One place to take data files from. Files from two places are never mixed."""

    kind: Literal["bundled", "course", "folder"]
    folder: Path
    description: str

    def find(self, name: str) -> Path:
        """Return the data file of that name."""
        for folder, _, names in os.walk(self.folder):
            if name in names:
                return Path(folder, name)
        raise FileNotFoundError(f"{name} is not among {self.description}")


def open_source(choice: str | Path | None) -> Source:
    """Return the bundled data for None, the course's files for "course", or else a folder."""
    if choice is None:
        folder = Path(str(files("mlclass.data")))
        return Source("bundled", folder, "the bundled data (synthetic, calibrated)")
    if choice == "course":
        from mlclass.files.course import download_course

        return Source("course", download_course(), "the course's own files")
    folder = Path(choice).expanduser()
    if not folder.is_dir():
        raise FileNotFoundError(f"there is no folder {folder}")
    return Source("folder", folder.resolve(), f"the files in {folder}")

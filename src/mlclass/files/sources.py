"""Where a driver's data files come from: the package, the course's download or a folder."""

import filecmp
import os
import re
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from itertools import islice
from pathlib import Path
from typing import Literal

from mlclass.files.download import Download, cache_folder, fetch

MAX_ENTRIES = 20_000  # files and folders that one search looks at, nearest first

# An environment inside the folder may have mlclass in it, and so the bundled files.
SKIPPED = {"site-packages", "dist-packages", "node_modules", "__pycache__", "__MACOSX"}

NOTICE = "NOTICE.txt"  # the bundled data's credits and licences
# The course has these files twice. The package stores each once, under the second name.
STORED_AS = {"ex4data1.mat": "ex3data1.mat", "ex4weights.mat": "ex3weights.mat"}


@dataclass(frozen=True)
class Source:
    """One place to take data files from. Files from two places are never mixed."""

    kind: Literal["bundled", "course", "folder"]
    folder: Path
    description: str  # completes "Data: ..."
    downloads: Mapping[str, Download] = field(default_factory=dict, compare=False, repr=False)

    def has(self, name: str) -> bool:
        """Is there a file of that name for `find`? Asking never downloads it."""
        return name in self.downloads or bool(self._search(name)[0])

    def find(self, name: str) -> Path:
        """Return the file of that name, in any letter case, from the folder or its subfolders.

        A file of the course's is downloaded when it is first asked for.
        """
        if name in self.downloads:
            return fetch(self.downloads[name], self.folder / name)
        found, gave_up = self._search(name)
        if not found:
            cut = f" (the search ends after {MAX_ENTRIES:,} files; name a folder nearer to it)"
            raise FileNotFoundError(f"there is no {name} in {self.description}{cut * gave_up}")
        for other in found[1:]:
            if not filecmp.cmp(found[0], other, shallow=False):
                raise ValueError(
                    f"{found[0]} and {other} differ; remove one, or name a folder with only one"
                )
        return found[0]

    def _search(self, name: str) -> tuple[list[Path], bool]:
        """Return the files of that name, and whether the search ended early."""
        if self.kind == "course":  # whatever else is in the cache has no checksum
            return [], False
        if (self.folder / NOTICE).is_file() and (self.folder / STORED_AS.get(name, name)).is_file():
            name = name if (self.folder / name).is_file() else STORED_AS[name]  # ours, or a copy
        entries = list(islice(_entries(self.folder), MAX_ENTRIES))
        found = [Path(e) for e in entries if e.name.lower() == name.lower() and e.is_file()]
        return found, len(entries) == MAX_ENTRIES


def open_source(
    choice: str | Path | None, downloads: Mapping[str, Download] | None = None
) -> Source:
    """Return the bundled data for None, the course's files for "course", or else a folder."""
    if choice is None:
        folder = Path(str(files("mlclass.data")))
        return Source("bundled", folder, "the bundled data (calibrated, mostly synthetic)")
    if choice == "course":
        return Source("course", cache_folder(), "the course's own files", downloads or {})
    folder = Path(choice).expanduser()
    if folder.is_file():
        raise NotADirectoryError(f"{folder} is a file; name the folder that holds the data files")
    if not folder.is_dir():
        raise FileNotFoundError(f"there is no folder {folder}")
    return Source("folder", folder.resolve(), f"the files in {folder}")


def is_ours(file: str | Path) -> bool:
    """Is this exercise file one of the installed solutions, rather than a student's copy?"""
    folder = Path(file).resolve().parent
    return bool(re.fullmatch(r"ex\d*_[a-z]+", folder.name)) and (folder / "__init__.py").is_file()


def data_folder(file: str | Path) -> Path:
    """Where an exercise file's data is: beside a student's copy, and bundled for our own."""
    return open_source(None).folder if is_ours(file) else Path(file).resolve().parent


def is_skipped(folder_name: str) -> bool:
    """Is it a hidden folder, or one that a tool made, which searches leave shut?"""
    return folder_name.startswith(".") or folder_name in SKIPPED


def _entries(root: Path) -> Iterator[os.DirEntry[str]]:
    """Yield what is in a folder, level by level. Hidden, linked and locked folders stay shut."""
    folders = deque([root])
    while folders:
        folder = folders.popleft()
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError:
            if folder == root:
                raise
            continue
        for entry in entries:
            yield entry
            if not is_skipped(entry.name) and entry.is_dir(follow_symlinks=False):
                folders.append(Path(entry))

"""Recognise a student's work folder, and read the marker file that records its format."""

import json
from pathlib import Path
from typing import Any

from mlclass.course import EXERCISES

MARKER = "mlclass.json"
FORMAT = 1


def find_work_folder(given: str | Path | None = None) -> Path | None:
    """Return the work folder that holds `given`, or else the one that holds the current folder."""
    start = Path(given or ".").resolve()
    if not start.is_dir():
        raise FileNotFoundError(f"there is no folder {given}; `mlclass start` makes a work folder")
    for folder in (start, *start.parents):
        # The marker is easily lost when work is copied about, so the layout counts too.
        if (folder / MARKER).is_file() or (folder in (start, start.parent) and has_work(folder)):
            read_marker(folder)
            return folder
    if given is not None:
        raise ValueError(f"{given} is not a work folder; `mlclass start` makes one")
    return None


def require_work_folder(given: str | Path | None) -> Path:
    folder = find_work_folder(given)
    if folder is None:
        raise ValueError(
            "this is not a work folder: go into yours, name it with --work DIR, "
            "or make one with `mlclass start DIR`"
        )
    return folder


def has_work(folder: Path) -> bool:
    """Does the folder hold an exercise folder with Python files in it?"""
    return any(any((folder / exercise.name).glob("*.py")) for exercise in EXERCISES)


def is_exercise_folder(folder: Path) -> bool:
    return any(folder.name == each.name for each in EXERCISES) and (folder.parent / MARKER).exists()


def read_marker(folder: Path) -> dict[str, Any]:
    """Return what the marker records, or nothing if it is lost. Refuse a format from the future."""
    path = folder / MARKER
    if not path.is_file():
        return {}
    try:
        marker: dict[str, Any] = json.loads(path.read_bytes())
        newer = marker["format"] > FORMAT
    except (ValueError, KeyError, TypeError):
        raise ValueError(
            f"{path} is damaged; delete it, and run `mlclass start DIR` again"
        ) from None
    if newer:
        raise ValueError(f"{folder} was made by a newer mlclass; upgrade mlclass to open it")
    return marker

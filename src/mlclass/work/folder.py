"""Recognise a student's work folder, and read the marker file that records its format."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from mlclass.answers.python.imports import NEVER_RUN
from mlclass.course import EXERCISES, Exercise

MARKER = "mlclass.json"
FORMAT = 1
NEVER_READ = (*NEVER_RUN, "utils")  # where other ports keep their client for the old grader
_OUR_IMPORT = re.compile(rb"^from mlclass import .*\b(?:as_\w+|Array|run_driver)\b", re.MULTILINE)


def find_work_folder(given: str | Path | None = None) -> Path | None:
    """Return the work folder that holds `given`, or else the one that holds the current folder."""
    start = Path(given or ".").resolve()
    if not start.is_dir():
        raise FileNotFoundError(f"there is no folder {given}; `mlclass start` makes a work folder")
    folder = enclosing_work_folder(start)
    if folder is None and given is not None:
        raise ValueError(f"{given} is not a work folder; `mlclass start` makes one")
    return folder


def enclosing_work_folder(start: Path) -> Path | None:
    for folder in (start, *start.parents):
        # The marker is easily lost when work is copied about, so the layout counts too.
        if (folder / MARKER).is_file() or (folder in (start, start.parent) and has_work(folder)):
            read_marker(folder)
            return folder
    return None


def has_work(folder: Path) -> bool:
    """Does the folder hold an exercise folder with files of ours in it?"""
    return any(
        imports_mlclass(folder / each.name) or is_our_notebook(notebook_of(folder, each))
        for each in EXERCISES
    )


def imports_mlclass(folder: Path) -> bool:
    """Does one of the folder's Python files import what only our stubs and drivers do?"""
    files = (path for path in folder.glob("*.py") if path.stem not in NEVER_READ)
    return any(_OUR_IMPORT.search(path.read_bytes()) for path in files if path.is_file())


def was_handed_out(task_id: str, folder: Path) -> bool:
    """False only if the folder was made for some other functions of that task's exercise."""
    exercise = task_id.partition("/")[0]
    ids = [
        name for name in read_marker(folder).get("chosen", []) if name.startswith(f"{exercise}/")
    ]
    return task_id in ids or not ids


def notebook_of(folder: Path, exercise: Exercise) -> Path:
    return folder / exercise.name / f"{exercise.name}.ipynb"


def is_in_notebook(folder: Path, exercise: Exercise) -> bool:
    """Is the exercise done in a notebook here, or is it to be, rather than in files?"""
    if imports_mlclass(folder / exercise.name) and any(
        (folder / exercise.name / f"{name}.py").exists() for name in exercise.drivers
    ):
        return False
    return bool(read_marker(folder).get("notebooks")) or is_our_notebook(
        notebook_of(folder, exercise)
    )


def is_our_notebook(path: Path, exercise: Exercise | None = None) -> bool:
    """Did `start` make it, for this exercise if one is named? It may have been renamed since."""
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        record = json.loads(path.read_bytes())["metadata"]["mlclass"]
        return exercise is None or record["exercise"] == exercise.name
    return False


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
        "".join(marker.get("chosen", []))  # raises unless they are names
    except (ValueError, KeyError, TypeError):
        raise ValueError(
            f"{path} is damaged; delete it, and run `mlclass start DIR` again"
        ) from None
    if newer:
        raise ValueError(f"{folder} was made by a newer mlclass; upgrade mlclass to open it")
    return marker

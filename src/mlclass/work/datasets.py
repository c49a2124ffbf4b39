"""`dataset("ex6data3")`: an exercise's data by name, ready to hand to its functions."""

from pathlib import Path
from typing import Any

import numpy as np

from mlclass.course import DOWNLOADS, EXERCISES, Exercise, unknown_name
from mlclass.files.emails import read_email
from mlclass.files.loading import load
from mlclass.files.movies import read_movies
from mlclass.files.pictures import read_picture
from mlclass.files.sources import Source, open_source
from mlclass.files.vocabulary import read_vocabulary
from mlclass.numerics.arrays import Array
from mlclass.work.folder import enclosing_work_folder

_DIGITS = ("ex3", "ex4")  # their files have 10 for the digit 0, since Octave counts from 1
_REGRESSION = ("ex1", "ex5")  # elsewhere y holds labels

# The data that a running notebook has chosen for its exercise.
chosen: dict[Exercise, Source] = {}


def dataset(name: str, data: str | Path | None = None) -> dict[str, Any]:
    """Return what a data file holds, by name: `X` and `y` for a table. Vectors are flat.

    `data` is "course" or a folder. Left out, it is the data of the work folder that you are in,
    or else the bundled data. Labels are integers from 0, so the digit 0 has the label 0.
    """
    exercise, file = _find(name)
    source = chosen.get(exercise) if data is None else open_source(data, DOWNLOADS)
    path = (source or nearest_source(exercise, file)).find(file)
    if file.endswith(".png"):
        return {"A": read_picture(path)}
    if file == "vocab.txt":
        return {"vocabList": read_vocabulary(path)}
    if file == "movie_ids.txt":
        return {"movieList": read_movies(path)}
    if "Sample" in file:
        return {"email": read_email(path)}

    content = load(path)
    if not isinstance(content, dict):
        content = {"X": content[:, :-1], "y": content[:, -1]}
    return {key: _tidy(exercise, key, value) for key, value in content.items()}


def nearest_source(exercise: Exercise, file: str, fallback: str | None = None) -> Source:
    """The current folder if it has the file, then the work folder's, and else `fallback`."""
    if Path(file).is_file():
        return open_source(Path.cwd())
    work = enclosing_work_folder(Path.cwd())
    home = work / exercise.name if work else None
    return open_source(home if home and home.is_dir() else fallback, DOWNLOADS)


def _find(name: str) -> tuple[Exercise, str]:
    files = {file: exercise for exercise in EXERCISES for file in exercise.data}
    for file, exercise in files.items():
        if str(name).lower() in (file.lower(), Path(file).stem.lower()):
            return exercise, file
    for exercise in EXERCISES:
        if name == exercise.name:
            stems = ", ".join(Path(file).stem for file in exercise.data)
            raise ValueError(f"{name} is a whole exercise; its data sets are {stems}")
    if Path(name).is_file():
        raise ValueError(f"{name} is not an exercise's data; `mlclass.load` reads any file")
    stem = Path(name).stem
    if Path(name).name != name or stem in (Path(file).stem for file in files):
        raise ValueError(f'name the data set alone, and any folder apart: dataset("{stem}", DIR)')
    raise unknown_name("data set", stem, (Path(file).stem for file in files))


def _tidy(exercise: Exercise, name: str, value: Array) -> Any:
    whole = bool(np.all(np.isfinite(value)) and np.all(value == np.round(value)))
    if name.startswith("num_") and whole and value.size == 1:
        return int(value.item())
    if name == "R":
        return value != 0
    if name == "Theta2" and exercise.name in _DIGITS:
        return np.roll(value, 1, axis=0)  # the row for 0 is last in the file
    if not name.startswith("y") or np.squeeze(value).ndim > 1:
        return value
    if exercise.name in _REGRESSION or not whole:
        return value.ravel()
    labels = value.ravel().astype(int)
    return labels % 10 if exercise.name in _DIGITS else labels

from pathlib import Path

from mlclass import data_folder, read_movies


def loadMovieList(path: str | Path | None = None) -> list[str]:
    """Return the movies' titles: movie number 1 of the file is at index 0, as it is in Y.

    Without a path it is the work folder's movie_ids.txt or, outside a work folder, the bundled one.
    """
    return read_movies(data_folder(__file__) / "movie_ids.txt" if path is None else path)

"""Read movie_ids.txt: on each line a movie's number, counted from 1, and its title."""

from pathlib import Path

from mlclass.files.numbered import numbered_lines


def read_movies(path: str | Path) -> list[str]:
    """Return the titles in order, so that movie number 1 is at index 0. Titles may repeat."""
    return [title for _, title in numbered_lines(Path(path).expanduser(), "title", ".+")]

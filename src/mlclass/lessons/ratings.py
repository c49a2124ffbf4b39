"""Work out which movies a user has rated, from titles as people type them."""

import operator
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

from mlclass.lessons.inputs import DataError

Ratings = Mapping[Any, Any] | Iterable[str]

# A list of movies may put these last, as in "Postino, Il".
ARTICLES = frozenset({"the", "a", "an", "le", "la", "les", "il", "el", "das", "der", "die"})
SHOWN = 4  # titles in a message


class Title(NamedTuple):
    """Names are plain words. The first is the whole, then come the parts in and out of brackets."""

    names: list[str]
    year: int | None


def find_ratings(ratings: Ratings, movieList: Sequence[str]) -> dict[int, float]:
    """Return the stars by row of Y, given {"Title": 5, 12: 4} or ["Title=5", "12=4"].

    A movie is its number, counted from 1, or enough of its title to tell it from the others.
    Case, accents, punctuation and articles do not matter, and the year may be left out.
    """
    if isinstance(ratings, str):
        ratings = [ratings]
    pairs = ratings.items() if isinstance(ratings, Mapping) else map(_split, ratings)
    titles = [_parse(title) for title in movieList]
    found: dict[int, float] = {}
    for movie, given in pairs:
        typed = movie.strip() if isinstance(movie, str) else f"#{movie}"
        for row in _the_one(typed, movieList, titles):
            stars = _stars(given, movieList[row])
            if found.setdefault(row, stars) != stars:
                raise DataError(f"{movieList[row]} is rated twice, {found[row]:g} and {stars:g}")
    return found


def _split(rating: str) -> tuple[str, str]:
    movie, _, stars = str(rating).rpartition("=")
    if not movie.strip():
        raise DataError(f'{rating!r} is no rating; write it as "Title=5", with the quotes')
    return movie, stars


def _stars(given: Any, title: str) -> float:
    try:
        if 1 <= float(given) <= 5:
            return float(given)
    except (TypeError, ValueError):
        pass
    raise DataError(f"the stars for {title} must be a number from 1 to 5, not {given!r}")


def _the_one(typed: str, movieList: Sequence[str], titles: list[Title]) -> list[int]:
    """The rows of the movie that is meant. A list may have one movie twice, under one title."""

    def listed(rows: Sequence[int]) -> str:
        names = [f"#{row + 1} {movieList[row]}" for row in rows[:SHOWN]]
        return "; ".join(names) + (f"; and {len(rows) - SHOWN} more" if rows[SHOWN:] else "")

    number = re.fullmatch(r"#? *(-?\d{1,9})", typed)
    rows = [int(number[1]) - 1] if number and 1 <= int(number[1]) <= len(titles) else []
    if not (number and typed.startswith("#")):  # 187 is a movie's number, and a title too
        rows += _matches(typed, titles, in_part=not rows)
    if len({movieList[row] for row in rows}) > 1:
        raise DataError(
            f"{typed!r} could be {listed(rows)}; give more of the title, its year, or its "
            f'number, as in "#{rows[0] + 1}=5"'
        )
    if rows:
        return rows
    if number:
        raise DataError(f"there is no movie number {number[1]}; they run from 1 to {len(titles)}")
    names = {name for title in titles for name in title.names}
    near = get_close_matches(_parse(typed).names[0], names, n=3, cutoff=0.7)
    rows = [row for name in near for row, title in enumerate(titles) if name in title.names]
    rows = list(dict.fromkeys(rows))
    advice = f"did you mean {listed(rows)}?" if rows else "the titles are in movie_ids.txt"
    raise DataError(f"there is no movie called {typed!r}; {advice}")


def _matches(typed: str, titles: list[Title], *, in_part: bool) -> list[int]:
    """The titles that have just these words or, failing that, that have them among others."""
    parsed = _parse(typed)
    # Four digits at the end are a year, unless they belong to the name, as in "Class of 1999".
    readings = [(_words(typed), None), (parsed.names[0], parsed.year)]
    for test in (operator.eq, operator.contains)[: 1 + in_part]:
        for words, year in readings:
            rows = [
                row
                for row, title in enumerate(titles)
                if words and any(test(f" {name} ", f" {words} ") for name in title.names)
            ]
            if year:  # sources differ by a year on when a movie came out
                gaps = {row: abs((titles[row].year or year) - year) for row in rows}
                rows = [row for row in rows if gaps[row] <= min(1, *gaps.values())]
            if rows:
                return rows
    return []


def _parse(title: str) -> Title:
    dated = re.fullmatch(r"(.+?)[ ,(]+((?:19|20)\d\d)\)?(?: *\(\w\))?", title.strip())
    name, year = (dated[1], int(dated[2])) if dated else (title, None)
    parts = re.split(r"[()]", name.partition("[")[0])  # square brackets hold a genre
    return Title([_words(name), *filter(None, map(_words, parts))], year)


def _words(text: str) -> str:
    plain = re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text.casefold()))
    words = re.findall(r"[^\W_]+", plain.replace("&", " and "))
    return " ".join(word for word in words if word not in ARTICLES)

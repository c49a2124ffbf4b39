"""Titles as people type them."""

import pytest

from ex8_recommender import loadMovieList
from mlclass import find_ratings
from mlclass.lessons.inputs import DataError

MOVIES = [
    "Harbour Lights (1995)",
    "Harbour Lights 2: The Return (1997)",
    "Usual Muddle, The (1995)",
    "Clara (1954)",
    "Clara (1995)",
    "Café d'Été, Le (Summer Café, The) (1994)",
    "Twice Listed (1997)",
    "Twice Listed (1997)",
    "3 (1997)",
    "Class of 1999 (1990)",
    "The Vexara Starship [Sci-Fi] (1965)",
    "Salt & Pepper's E=mc2 (1988)",
    "2001: A Picnic (1968)",
]


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("harbour lights", [1]),
        ("  HARBOUR  LIGHTS (1995) ", [1]),
        ("Harbour Lights, 1996", [1]),
        ("harbour lights 2", [2]),
        ("The Usual Muddle", [3]),
        ("muddle", [3]),
        ("Clara 1954", [4]),
        ("le cafe dete", [6]),
        ("The Summer Café (1994)", [6]),
        ("Twice Listed", [7, 8]),
        ("3 (1997)", [9]),
        ("#3", [3]),
        ("5", [5]),
        ("class of 1999", [10]),
        ("vexara starship", [11]),
        ("Vexara Starship (1965)", [11]),
        ("salt and pepper’s e=mc2", [12]),
        ("2001", [13]),
    ],
)
def test_a_movie_is_found(typed, numbers):
    expected = {number - 1: 4 for number in numbers}
    assert find_ratings([f"{typed}= 4"], MOVIES) == find_ratings({typed: 4}, MOVIES) == expected


def test_numbers_half_stars_and_a_single_rating():
    assert find_ratings({3: 4.5, "Clara (1995)": 1}, MOVIES) == {2: 4.5, 4: 1}
    assert find_ratings("muddle=2", MOVIES) == {2: 2}


@pytest.mark.parametrize(
    ("ratings", "cause"),
    [
        (["Clara=5"], r"could be #4 Clara \(1954\); #5 Clara \(1995\); give"),
        (["3=5"], r"could be #3 Usual Muddle.*; #9 3 \(1997\)"),
        (["harbour=5"], "could be #1 .*; #2 "),
        (["Clara 1970=5"], "no movie called 'Clara 1970'; did you mean #4 .*; #5"),
        (["Harbor Light=5"], "did you mean #1 Harbour Lights"),
        (["Zzz=5"], "no movie called 'Zzz'"),
        (["the=5"], "no movie called"),
        (["14=5"], "no movie number 14; they run from 1 to 13"),
        ({0: 5}, "no movie number 0"),
        (["muddle"], "is no rating"),
        (["=5"], "is no rating"),
        ([("muddle", 5)], "is no rating"),
        *(([f"muddle={stars}"], "from 1 to 5") for stars in ["0", "6", "five", "nan", ""]),
        ({"muddle": None}, "from 1 to 5, not None"),
        (["muddle=2", "#3=4"], "rated twice, 2 and 4"),
    ],
)
def test_a_bad_rating_gets_one_line(ratings, cause):
    with pytest.raises(DataError, match=rf"^.*{cause}.*$"):
        find_ratings(ratings, MOVIES)


def each_title_names_itself(titles):
    for title in titles[::60] + [each for each in titles if not each.isascii()]:
        assert {titles[row] for row in find_ratings({title.upper(): 5}, titles)} == {title}


def test_the_bundled_titles():
    each_title_names_itself(loadMovieList())


def test_the_courses_titles(course_data):
    titles = loadMovieList(course_data / "movie_ids.txt")
    each_title_names_itself(titles)
    typed = ["star wars=5", "The Usual Suspects=4", "se7en=3", "godfather=2", "les miserables=1"]
    assert [row + 1 for row in find_ratings(typed, titles)] == [50, 12, 11, 127, 543]

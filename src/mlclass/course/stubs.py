"""Turn an exercise's solution files into the files that a student gets.

Stubs have no source of their own: they are the solutions with the marked block taken out.
"""

import re
from functools import cache

from mlclass.course import EXERCISES, PACKAGES, Exercise

_IMPORT = re.compile(rf"^from ({'|'.join(sorted(PACKAGES))})\.(\w+) import ", re.MULTILINE)
_SOLUTION = re.compile(
    r"^( *)### BEGIN SOLUTION\n(.*?)^ *### END SOLUTION\n", re.MULTILINE | re.DOTALL
)


def student_file(exercise: Exercise, name: str, *, solved: bool) -> str:
    """Return the text of `name`.py for a work folder: flat imports, and a stub unless solved."""

    def block(match: re.Match[str]) -> str:
        indent, solution = match.groups()
        if solved:
            return solution
        return (
            f"{indent}# Write your code here, in place of the next line, and return the result.\n"
            f'{indent}raise NotImplementedError("{name} is not written yet")\n'
        )

    text = _SOLUTION.sub(block, _sources(exercise)[name])
    return re.sub(r"  # noqa:.*", "", _IMPORT.sub(r"from \2 import ", text))


def file_names(exercise: Exercise) -> list[str]:
    """The names, without .py, of all of an exercise's functions and drivers."""
    return list(_sources(exercise))


def given_names(exercise: Exercise) -> set[str]:
    """The names of the files that students do not write."""
    return {name for name, text in _sources(exercise).items() if not _SOLUTION.search(text)}


@cache
def _sources(exercise: Exercise) -> dict[str, str]:
    """Every file's text, where one that only borrows another's function has that file's text."""
    paths = sorted(exercise.folder.glob("[!_]*.py"))
    texts = {path.stem: path.read_text(encoding="utf-8") for path in paths}
    borrowed = {
        name: match.groups()
        for name, text in texts.items()
        if "\ndef " not in text and (match := _IMPORT.search(text))
    }
    # Second names within one exercise (computeCostMulti) are tasks again, and call one another.
    renamed = {old: new for new, (package, old) in borrowed.items() if package == exercise.package}
    for name, (package, origin) in borrowed.items():
        if package == exercise.package:
            texts[name] = re.sub(r"\w+", lambda word: renamed.get(word[0], word[0]), texts[origin])
        else:
            lender = next(each for each in EXERCISES if each.package == package)
            texts[name] = student_file(lender, origin, solved=True)
    return texts

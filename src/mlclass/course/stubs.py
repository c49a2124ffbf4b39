"""Turn an exercise's solution files into the files that a student gets.

Stubs have no source of their own: they are the solutions, made plain, with the marked blocks taken
out. A file or a declaration that could not work in a student's folder raises ValueError.
"""

import ast
import re
from functools import cache
from textwrap import dedent

from mlclass.course import EXERCISES, Exercise
from mlclass.course.plain import plain, unused_imports, without_imports

_BEGIN, _END = "### BEGIN SOLUTION", "### END SOLUTION"
_ANY_MARKER = re.compile(r"^.*#\s*(?:BEGIN|END)[\s_]*SOLUTION.*", re.MULTILINE | re.IGNORECASE)
_SOLUTION = re.compile(rf"^( +){_BEGIN}\n(.*?)^\1{_END}\n", re.MULTILINE | re.DOTALL)
_IMPORT = re.compile(r"^( *(?:from|import) )(\w+)\.?(\w*)", re.MULTILINE)
_NUMPY = "import numpy as np\n"


@cache
def student_file(exercise: Exercise, name: str, *, solved: bool) -> str:
    """Return the text of `name`.py for a work folder: plain, and a stub unless solved or given."""
    source = _source(exercise, name)
    text = plain(source)
    unused = unused_imports(text)
    if solved or name in given_names(exercise):
        text = _SOLUTION.sub(r"\2", without_imports(text, unused))
    else:
        # An import that even the source does not use is there for students who go another way.
        text = without_imports(text, unused - unused_imports(source) - {"np"})
        text = _with_numpy(_SOLUTION.sub(lambda block: _blank(block, name), text))
    return _with_flat_imports(text, exercise, name)


def file_names(exercise: Exercise) -> list[str]:
    """The names, without .py, of all of an exercise's functions and drivers."""
    names = sorted(path.stem for path in exercise.folder.glob("[!_]*.py"))
    for name in (*exercise.drivers, *exercise.borrowed, *exercise.renamed):
        if name not in names:
            raise ValueError(f"{exercise.name} declares {name}, but its package has no {name}.py")
    return names


def given_names(exercise: Exercise) -> set[str]:
    """The names of the files that students do not write."""
    return {
        name
        for name in file_names(exercise)
        if name in exercise.borrowed or _BEGIN not in _source(exercise, name)
    }


def _origin(exercise: Exercise, name: str) -> tuple[Exercise, str]:
    """The exercise and the file in which a function is really written."""
    known = {each.name: each for each in (*EXERCISES, exercise)}
    trail: list[str] = []
    while name in exercise.borrowed or name in exercise.renamed:
        trail.append(f"{exercise.name}/{name}")
        target = exercise.renamed.get(name) or f"{exercise.borrowed[name]}/{name}"
        lender, _, name = target.rpartition("/")
        found = known.get(lender or exercise.name)
        if found is None or name not in file_names(found) or f"{found.name}/{name}" in trail:
            raise ValueError(f"{trail[-1]} is declared to be {target}, which is written nowhere")
        exercise = found
    return exercise, name


@cache
def _source(exercise: Exercise, name: str) -> str:
    """The library's text of a function or a driver, under the names that this exercise uses."""
    home, original = _origin(exercise, name)
    where = f"{home.package}/{original}.py"
    text = (home.folder / f"{original}.py").read_text(encoding="utf-8")
    if not re.search(r"^def ", text, re.MULTILINE):
        raise ValueError(f"{where} defines no function: declare it as borrowed or renamed")
    _check_markers(text, where)
    if name in exercise.renamed:
        # Tasks under second names call one another by those names.
        new_names = {old.rpartition("/")[2]: new for new, old in exercise.renamed.items()}
        new_names[original] = name
        text = re.sub(r"\w+", lambda word: new_names.get(word[0], word[0]), text)
    return text


def _check_markers(text: str, where: str) -> None:
    """Require pairs of markers, each round whole statements of a function."""
    markers = _ANY_MARKER.findall(text)
    if not markers:
        return
    blocks = list(_SOLUTION.finditer(text))
    if len(markers) != 2 * len(blocks):
        raise ValueError(
            f"{where}: solution markers must be pairs of {_BEGIN!r} and {_END!r}, "
            "each on a line of its own, and indented alike inside a function"
        )
    for block in blocks:
        try:
            whole = bool(ast.parse(dedent(block[2])).body)
            ast.parse(text[: block.start()] + _blank(block, "it") + text[block.end() :])
        except SyntaxError:
            whole = False
        if not whole:
            raise ValueError(f"{where}: solution markers must have whole statements between them")


def _blank(block: re.Match[str], name: str) -> str:
    """What a stub has in place of a solution."""
    indent, solution = block.groups()
    returns = re.search(rf"^{indent}return\b", solution, re.MULTILINE)
    ending = ", and return the result" if returns else ""
    return (
        f"{indent}# Write your code here, in place of the next line{ending}.\n"
        f'{indent}raise NotImplementedError("{name} is not written yet")\n'
    )


def _with_numpy(text: str) -> str:
    """Every stub offers NumPy, even if our own solution does without."""
    if _NUMPY in text:
        return text
    return re.sub(
        r"^(?=from |(def ))",
        lambda start: _NUMPY + ("\n\n" if start[1] else "\n"),
        text,
        count=1,
        flags=re.MULTILINE,
    )


def _with_flat_imports(text: str, exercise: Exercise, name: str) -> str:
    """Import the course's functions from the files beside this one, which must be the same ones."""
    by_package = {each.package: each for each in (*EXERCISES, exercise)}

    def flatten(match: re.Match[str]) -> str:
        keyword, package, module = match.groups()
        if package not in by_package:
            return match[0]
        where = f"{exercise.name}/{name}"
        if not module or keyword.strip() == "import":
            raise ValueError(f"{where} must import a function as `from {package}.f import f`")
        if name in exercise.renamed and module in exercise.renamed:
            return keyword + module
        wanted = _origin(by_package[package], module)
        if module not in file_names(exercise) or _origin(exercise, module) != wanted:
            raise ValueError(
                f"{where} needs {wanted[0].name}'s {module}, which a student's {exercise.name} "
                f"folder would not have: borrow {module} too, or write {name} without it"
            )
        return keyword + module

    return _IMPORT.sub(flatten, text)

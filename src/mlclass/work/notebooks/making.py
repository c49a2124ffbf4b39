"""Make a notebook out of a handout, with the stubs and the drivers' parts where it marks them."""

import ast
import re
from base64 import b64encode
from collections.abc import Collection, Iterator, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from mlclass.course import Exercise
from mlclass.course.catalogue import task_names
from mlclass.course.stubs import given_names
from mlclass.work.notebooks.cells import function_cell, function_id
from mlclass.work.notebooks.handout import Piece, pieces
from mlclass.work.notebooks.parts import Code, Part, parts_of

HOW_TO = """\
Run each cell with Shift+Enter, starting with the next one.

- Write a function wherever a cell says `# Write your code here`, and run that cell after each
  change. The `check` cell below it says what is right and what is wrong. For a hint, run
  `notebook.hint("{task}")` in a new cell.
- Cells that begin `with notebook.driver` put your functions to work. When a **Try** names a
  setting, change it in the nearest cell above that has it under `# Settings to play with`, and
  run on from there."""

_PICTURE = re.compile(r"!\[([^\]]*)\]\((?!https?:)([^)]+)\)\n?")
_LINK = re.compile(r"(?<![!\w\]`])\[([^\[\]]+)\]\((?:\.\./|#|[\w/]+\.\w)[^)\s]*\)")


def exercise_notebook(exercise: Exercise, *, solved: bool, course_data: bool = False) -> bytes:
    """A handout whose markers do not fit the tasks and the drivers raises ValueError."""
    where = f"{exercise.package}/README.md"
    text = (exercise.folder / "README.md").read_text(encoding="utf-8")
    text = re.sub(rf"`({'|'.join(exercise.drivers)})\.py`", r"`\1`", text)
    # Typed into a cell, an example's import would put our function in place of the student's.
    handout = pieces(re.sub(rf"(?m)^>>> from {exercise.package} import .*\n", "", text), where)
    parts = {
        f"{driver}: {part.title}": part
        for driver in exercise.drivers
        for part in parts_of(exercise, driver)
    }
    _check_markers(handout, exercise, parts, where)

    drawn = [pattern for part in parts.values() for pattern in part.figures]
    cells: list[dict[str, Any]] = []
    for piece in handout:
        if piece.kind == "write":
            text = function_cell(exercise, piece.content, solved=solved)
            cells.append(_code(text) | {"id": function_id(piece.content)})
            cells.append(_code(f'check("{piece.content}");'))
        elif piece.kind == "run":
            cells.append(_code(parts[piece.content].cell))
        else:
            cells += _plain_cells([piece], exercise.folder, drawn)

    first_task = next(piece.content for piece in handout if piece.kind == "write")
    cells[1:1] = [_text(HOW_TO.format(task=first_task)), _code(_first_cell(exercise, course_data))]
    cells += [_text("## Your score"), _code(f'check("{exercise.name}");')]
    return _written(cells, {"mlclass": {"exercise": exercise.name}})


def last_lesson() -> bytes:
    """The lesson "Your own data" sets no tasks, and so is all text and code."""
    folder = Path(str(files("ex_yourdata")))
    handout = pieces((folder / "README.md").read_text(encoding="utf-8"), "ex_yourdata/README.md")
    return _written(list(_plain_cells(handout, folder, ())), {})


def _first_cell(exercise: Exercise, course_data: bool) -> str:
    given = sorted(given_names(exercise) - {*exercise.drivers}, key=str.lower)
    fallback = ', fallback="course"' * course_data
    return (
        "import matplotlib.pyplot as plt\nimport numpy as np\n\n"
        "import mlclass\nfrom mlclass import Notebook, check, dataset\n\n"
        f'notebook = Notebook("{exercise.name}"{fallback})\n\n'
        f"# The functions that are given to you. To read one, run a cell with: {given[0]}??\n"
    ) + "\n".join(f"from {name} import {name}" for name in given)


def _check_markers(
    handout: Sequence[Piece], exercise: Exercise, parts: Mapping[str, Part], where: str
) -> None:
    tasks = task_names(exercise)
    markers = [f"{kind} {content}" for kind, content in handout if kind in ("write", "run")]
    wanted = [f"write {name}" for name in sorted(tasks)] + [f"run {name}" for name in parts]
    for marker in (*markers, *wanted):
        if marker not in wanted:
            raise ValueError(f"{where}: <!-- {marker} --> names no task, or no part of a driver")
        if markers.count(marker) != 1:
            raise ValueError(f"{where} needs <!-- {marker} --> once, not {markers.count(marker)}")

    for name in tasks:  # after a restart, Run All must find each helper defined
        helpers = Code("", [ast.parse(function_cell(exercise, name, solved=True))]).reads & tasks
        _check_order(markers, f"write {name}", [f"write {each}" for each in helpers], where)

    marker_of = {part: f"run {name}" for name, part in parts.items()}
    taken = {*tasks, *given_names(exercise), "notebook", "check", "dataset"}
    for name, part in parts.items():
        needs = [f"write {each}" for each in part.reads & tasks]
        _check_order(markers, f"run {name}", needs + [marker_of[p] for p in part.after], where)
        if clash := part.sets & taken:
            raise ValueError(f"the part {name} sets {min(clash)}, which a notebook needs unchanged")


def _check_order(markers: Sequence[str], marker: str, needs: Sequence[str], where: str) -> None:
    for each in needs:
        if markers.index(each) > markers.index(marker):
            raise ValueError(f"{where}: <!-- {marker} --> must come after <!-- {each} -->")


def _plain_cells(
    handout: Sequence[Piece], folder: Path, drawn: Collection[str]
) -> Iterator[dict[str, Any]]:
    for kind, content in handout:
        cell = _code(content) if kind == "code" else _illustrated(content, folder, drawn)
        if cell["source"]:
            yield cell


def _illustrated(text: str, folder: Path, drawn: Collection[str]) -> dict[str, Any]:
    """A notebook may be on its own, so it carries its pictures, and links to no other file."""
    attachments = {}

    def attach(picture: re.Match[str]) -> str:
        path = folder / picture[2]
        if any(re.fullmatch(pattern, path.stem) for pattern in drawn):
            return ""
        attachments[path.name] = {"image/png": b64encode(path.read_bytes()).decode()}
        return f"![{picture[1]}](attachment:{path.name})\n"

    text = _LINK.sub(r"\1", _PICTURE.sub(attach, text))
    cell = _text(re.sub(r"\n{3,}", "\n\n", text).strip())
    return cell | {"attachments": attachments} if attachments else cell


def _text(source: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "source": source}


def _code(source: str) -> dict[str, Any]:
    return {"cell_type": "code", "source": source, "execution_count": None, "outputs": []}


def _written(cells: Sequence[dict[str, Any]], metadata: dict[str, Any]) -> bytes:
    import nbformat

    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(  # type: ignore[no-untyped-call]
        cells=[
            nbformat.from_dict({"id": f"cell-{number}", "metadata": {}} | cell)  # type: ignore[no-untyped-call]
            for number, cell in enumerate(cells, start=1)
        ],
        metadata={"kernelspec": kernel, "language_info": {"name": "python"}} | metadata,
    )
    return f"{nbformat.v4.writes(notebook)}\n".encode()  # type: ignore[no-untyped-call]

"""The cell in which a student writes a function: its text, and how its stub is put back."""

import ast
import json
from pathlib import Path
from typing import Any

from mlclass.answers.python.definitions import Document, parse_cell
from mlclass.course import Exercise
from mlclass.course.catalogue import task_names
from mlclass.course.plain import without_imports
from mlclass.course.stubs import file_names, student_file


def function_id(name: str) -> str:
    return f"write-{name}"


def function_cell(exercise: Exercise, name: str, *, solved: bool) -> str:
    """A student's file, less its imports of the other functions, which a notebook has at hand."""
    text = student_file(exercise, name, solved=solved)
    return without_imports(text, file_names(exercise)).strip()


def with_stub(path: Path, exercise: Exercise, name: str) -> bytes | None:
    """The notebook with this function a stub again, or None if it is one already.

    Where another task shares its cell, or a second cell defines it, only the `def` is replaced.
    """
    texts = Document(path).cells  # which refuses a damaged notebook
    notebook = json.loads(path.read_bytes())
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    stub = function_cell(exercise, name, solved=False)

    new: dict[int, str] = {}
    for index, (cell, text) in enumerate(zip(code, texts.values(), strict=True)):
        defined = {each for each in task_names(exercise) if f"\ndef {each}(" in f"\n{text}"}
        if cell.get("id") == function_id(name) and defined <= {name}:
            new[index] = stub
        elif name in defined:
            new[index] = _with_definition(text, name, stub)
    changed = {i: text for i, text in new.items() if text != list(texts.values())[i].strip()}
    if new and not changed:
        return None
    for index, text in changed.items():
        code[index].update(_fresh(text))
    if not new:  # the cell has been deleted
        cells = notebook["cells"]
        checks = (
            i for i, cell in enumerate(cells) if f'check("{name}")' in "".join(cell["source"])
        )
        cell = {"cell_type": "code", "metadata": {}} | _fresh(stub)
        if notebook.get("nbformat_minor", 0) >= 5 and all(
            each.get("id") != function_id(name) for each in cells
        ):
            cell["id"] = function_id(name)
        cells.insert(next(checks, len(cells)), cell)
    return f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n".encode()


def _with_definition(text: str, name: str, stub: str) -> str:
    try:
        body = parse_cell(text, "cell").body
    except SyntaxError:
        return stub
    lines = text.split("\n")
    for node in reversed(body):
        if isinstance(node, ast.FunctionDef) and node.name == name:
            first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
            lines[first - 1 : node.end_lineno] = [stub[stub.index(f"def {name}(") :]]
    return "\n".join(lines).strip()


def _fresh(text: str) -> dict[str, Any]:
    return {"execution_count": None, "outputs": [], "source": text.splitlines(keepends=True)}

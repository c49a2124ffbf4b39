"""The structure that docs/architecture.md describes."""

import ast
import re
from pathlib import Path

import pytest

import mlclass
from mlclass.course import EXERCISES, PACKAGES
from stubs import TASKS

SOURCE = Path(__file__).parents[1] / "src" / "mlclass"
LAYERS = ["numerics", "files", "lessons", "exercises", "course", "answers", "work grader", "cli"]
HEIGHT = {name: height for height, layer in enumerate(LAYERS) for name in layer.split()}
FILES = {path: path.relative_to(SOURCE).parts[0] for path in SOURCE.glob("*/**/*.py")} | {
    path: "exercises" for exercise in EXERCISES for path in exercise.folder.glob("*.py")
}


def tree_of(path):
    return ast.parse(path.read_bytes())


def imported(path):
    """The modules that a file imports, with each public name traced to its home."""
    for node in ast.walk(tree_of(path)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module == "mlclass":
            names = (alias.name for alias in node.names if alias.name != "run_driver")
            yield from (f"mlclass.{mlclass._HOMES.get(name, name)}" for name in names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def layer_of(module):
    top, _, rest = module.partition(".")
    return "exercises" if top in PACKAGES else rest.partition(".")[0] if top == "mlclass" else ""


@pytest.mark.parametrize("layer", HEIGHT)
def test_imports_go_down_only(layer):
    files = [path for path in FILES if FILES[path] == layer]
    upward = [
        (path.name, module)
        for path in files
        for module in imported(path)
        if HEIGHT.get(layer_of(module), 0) > HEIGHT[layer] or module.startswith("sklearn")
    ]
    assert files
    assert upward == []


def test_every_module_is_in_a_layer():
    assert set(FILES.values()) == set(HEIGHT)
    assert {path.name for path in SOURCE.glob("*.py")} == {"__init__.py", "__main__.py"}


def test_the_judging_code_knows_no_language_task_or_argument():
    """`live.py` is the door for Python's notebooks, and judges nothing."""
    names = {name for task in TASKS for name in (task.name, *task.takes, *task.returns)}
    names |= {"python", "octave"}
    for path in (path for path in SOURCE.glob("grader/*.py") if path.name != "live.py"):
        texts = {node.value for node in ast.walk(tree_of(path)) if isinstance(node, ast.Constant)}
        assert not texts & names - {"g"}, path  # which is also a format for numbers
        assert not [m for m in imported(path) if re.match(r"mlclass\.answers\.(python|octave)", m)]


def test_one_function_writes_files():
    writing = re.compile(r"\.write_(text|bytes)\(|open\([^)]*\"[wax]b?\"|savefig\(\s*path")
    writers = {
        path.name
        for path in FILES
        for line in path.read_text(encoding="utf-8").splitlines()
        if writing.search(line) and not re.search(r"devnull|fdopen|archive|BytesIO", line)
    }
    assert writers == {"writing.py"}

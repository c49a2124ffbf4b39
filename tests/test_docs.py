"""Run the manual's examples, and follow its links."""

import doctest
import re
import shlex
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest

from mlclass.course import EXERCISES

ROOT = Path(__file__).parents[1]
PAGES = sorted([ROOT / "README.md", *ROOT.glob("*/README.md"), *ROOT.glob("docs/*.md")])
PAGES = [page for page in PAGES if not page.parent.name.startswith(".")]
LAST_LESSON = ROOT / "ex_yourdata" / "README.md"  # which is run as its notebook
HANDOUTS = {ROOT / exercise.package / "README.md": exercise for exercise in EXERCISES}


def blocks(page):
    text = page.read_text(encoding="utf-8")
    return re.findall(r"^```(console|pycon|python)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def run_session(text, folder):
    """Run each `$ command`. Its output, if any is shown, must match, with ... for anything."""
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        program, *arguments = shlex.split(command)
        if program == "cd":
            folder /= arguments[0]
            continue
        start = [sys.executable] + {"python": [], "mlclass": ["-m", "mlclass"]}[program]
        done = subprocess.run([*start, *arguments], cwd=folder, capture_output=True, text=True)
        output = (done.stdout + done.stderr).replace("\\", "/")
        if shown:
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert doctest.OutputChecker().check_output(shown, output, flags), output
        else:
            assert done.returncode == 0, output
    return folder


def names_in_a_notebook(exercise):
    """What a handout's code may use without importing it."""
    package = import_module(exercise.package)
    return {"np": np, "plt": plt} | {name: getattr(package, name) for name in package.__all__}


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")  # from plt.show()
@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page) and page != LAST_LESSON], ids=name_of
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder, names = tmp_path, {"__name__": "__main__"}
    if page in HANDOUTS:
        names |= names_in_a_notebook(HANDOUTS[page])
    for kind, text in blocks(page):
        if kind == "console":
            folder = run_session(text, folder)
        elif kind == "pycon":
            example = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            assert doctest.DocTestRunner().run(example).failed == 0
        elif page in HANDOUTS:  # a cell, which may use what the earlier ones have defined
            exec(text, names)
            plt.close("all")
        else:  # a file to save, named in its first line
            (folder / text.splitlines()[0].removeprefix("# ")).write_text(text, encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links(page):
    def is_there(file, anchor):
        path = page.parent / file if file else page
        if not anchor:
            return path.exists()
        headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
        return anchor in (
            re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
        )

    text = page.read_text(encoding="utf-8")
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', text)
    assert [link for link in links if not is_there(*link)] == []

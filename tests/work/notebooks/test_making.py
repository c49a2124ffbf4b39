"""Notebooks as they are generated, and as the terminal's commands treat them."""

import ast
import builtins
import re
import shutil
from dataclasses import replace

import nbformat
import pytest

from mlclass.course import DRIVERS, EXERCISES
from mlclass.work.notebooks.handout import pieces
from mlclass.work.notebooks.making import exercise_notebook
from mlclass.work.notebooks.parts import Code

EX2 = DRIVERS["ex2"]
each_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda each: each.name)


def made(exercise, solved=False):
    return nbformat.reads(exercise_notebook(exercise, solved=solved).decode(), 4)


def edit(path, change):
    notebook = nbformat.read(path, 4)
    change(notebook.cells)
    nbformat.write(notebook, path)


def place(cells, name):
    return next(i for i, cell in enumerate(cells) if cell.id == f"write-{name}")


@pytest.fixture
def done(cli, tmp_path):
    """The solved notebook of exercise 2, in the work folder `w`."""
    assert cli("start", "w", "ex2", "--notebooks", "--solved")[0] == 0
    return tmp_path / "w" / "ex2" / "ex2.ipynb"


@each_exercise
def test_a_notebook_is_valid_and_leans_on_no_other_file(exercise):
    notebook = made(exercise)
    nbformat.validate(notebook)
    assert notebook.cells[-1].source == f'check("{exercise.name}");'
    for cell in notebook.cells:
        assert exercise.package not in cell.source
        if cell.cell_type == "markdown":
            prose = re.sub(r"```.*?```|`.*?`|\$\$.*?\$\$|\$.*?\$", "", cell.source, flags=re.S)
            links = set(re.findall(r"\]\((?!https?:)([^)]*)\)", prose))
            assert links == {f"attachment:{name}" for name in cell.get("attachments", ())}
            assert "<!--" not in prose and "$" not in prose
            assert cell.source.count("<details") == cell.source.count("</details>")


@each_exercise
def test_a_handout_s_code_uses_no_other_cell_s_variables(exercise):
    """A driver's cell in between would give X and y other values."""
    code = [cell for cell in made(exercise).cells if cell.cell_type == "code"]
    provided = [code[0], *(cell for cell in code if cell.id.startswith("write-"))]
    known = {*vars(builtins), *Code("", [ast.parse(cell.source) for cell in provided]).sets}
    for cell in code:
        if not cell.source.startswith("with notebook.driver"):
            assert Code("", [ast.parse(cell.source)]).reads <= known, cell.source


def test_only_pictures_that_no_cell_draws_are_carried():
    notebook = made(EX2)
    carried = {name for cell in notebook.cells for name in cell.get("attachments", ())}
    assert "ex2_boundary.png" in (EX2.folder / "README.md").read_text(encoding="utf-8")
    assert "ex2_boundary.png" not in carried


@pytest.fixture
def rewritten(tmp_path):
    """Exercise 2's notebook, from a handout with one replacement in it."""

    def call(old, new):
        exercise = replace(EX2)
        vars(exercise)["folder"] = shutil.copytree(EX2.folder, tmp_path / "copy")
        handout = exercise.folder / "README.md"
        text = handout.read_text(encoding="utf-8")
        assert old in text
        shutil.copy(exercise.folder / "images/ex2_boundary.png", exercise.folder / "images/own.png")
        handout.write_text(text.replace(old, new, 1), encoding="utf-8")
        return made(exercise)

    return call


def test_another_picture_is_attached_and_a_link_to_a_file_is_text(rewritten):
    new = "![Ours](images/own.png)\n\nSee [that](../docs/files.md), and `a[i](x)`.\n\n## The data"
    title = rewritten("## The data", new).cells[0]
    assert title.source.endswith("![Ours](attachment:own.png)\n\nSee that, and `a[i](x)`.")
    assert title.attachments["own.png"]["image/png"].startswith("iVBOR")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("<!-- write predict -->", "", "needs <!-- write predict --> once, not 0"),
        ("## The data", "<!-- write predict -->", "once, not 2"),
        ("<!-- write predict -->", "<!-- write mapFeature -->", "names no task"),
        ("<!-- run ex2: The data -->", "<!-- run ex2: Data -->", "no part of a driver"),
        ("<!-- write predict -->", "<!--write predict-->", "a line of its own"),
        ("<!-- write predict -->", "Now: <!-- write predict -->", "a line of its own"),
        ("<!-- /files -->", "", "inside <!-- files -->"),
        ("<!-- files -->", "", "has no partner"),
    ],
)
def test_a_bad_marker(rewritten, old, new, message):
    with pytest.raises(ValueError, match=message):
        rewritten(old, new)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("write predict", "run ex2: Predicting"),
        ("write sigmoid", "write costFunction"),
        ("run ex2_reg: Fitting", "run ex2_reg: Too little and too much regularisation"),
    ],
)
def test_a_marker_before_what_it_needs(first, second, monkeypatch):
    def swapped(text, where):
        found = pieces(text, where)
        i, j = (found.index(tuple(marker.split(" ", 1))) for marker in (first, second))
        found[i], found[j] = found[j], found[i]
        return found

    monkeypatch.setattr("mlclass.work.notebooks.making.pieces", swapped)
    with pytest.raises(ValueError, match=f"{second} --> must come after <!-- {first}"):
        made(EX2)


def test_code_is_a_cell_unless_it_is_folded_away():
    block = "```python\n# a comment\nx = 1\n```\n"
    found = pieces(f"# Title\nText\n{block}<details>\n\n{block}</details>\n## Next\n", "it")
    assert [kind for kind, _ in found] == ["text", "code", "text", "text"]
    assert found[1].content == "# a comment\nx = 1"


@pytest.mark.parametrize(
    ("code", "reads"),
    [
        ("y = y % 10", {"y"}),
        ("J = 0\nJ += 1\nk += J", {"k"}),
        ("a = [f(t) for t in ts]\nb = t", {"f", "ts", "t"}),
        ("def cost(p):\n    q = p + X\n    return q", {"X"}),
        ("if ax := g():\n    ax.plot(lambda u: u + v)", {"g", "v"}),
    ],
)
def test_what_code_reads(code, reads):
    assert Code(code, [ast.parse(code)]).reads == reads


def test_start_gives_a_notebook_in_place_of_files_and_keeps_it(cli, done):
    before = sorted(done.parents[1].rglob("*"))
    assert [path.name for path in done.parent.iterdir() if path.suffix != ".txt"] == ["ex2.ipynb"]
    work = done.read_bytes()
    for again in (["--notebooks"], []):
        assert "Nothing was added" in cli("start", "w", *again)[1]
    assert (done.read_bytes(), sorted(done.parents[1].rglob("*"))) == (work, before)

    done.unlink()
    cli("start", "w", "ex2", "ex5")
    assert done.exists() and (done.parents[1] / "ex5" / "ex5.ipynb").exists()
    assert not list(done.parents[1].rglob("*.py"))


def test_a_notebook_can_join_a_folder_of_files(cli, tmp_path):
    cli("start", "w", "ex5", "--solved")
    cli("start", "w", "ex2", "--notebooks", "--solved")
    cli("start", "w", "ex1", "ex2", "--solved")
    assert not list(tmp_path.glob("w/ex2/*.py")) and not list(tmp_path.glob("w/ex1/*.ipynb"))
    status, out, _ = cli("compare", "--work", "w")
    assert (status, "ex5_shrinkage" in out, "ex2_reg" in out) == (0, True, False)


def test_run_and_compare_point_to_the_notebook(cli, done):
    for command in (["run", "ex2_reg"], ["compare"]):
        status, _, err = cli(*command, "--work", "w")
        assert status == 2 and "ex2.ipynb" in err and "Run All" in err


def test_reset_changes_one_cell_and_keeps_a_backup(cli, done):
    work, before = done.read_bytes(), nbformat.read(done, 4).cells
    assert "backups" in cli("reset", "predict", "--work", "w")[1]
    after = nbformat.read(done, 4).cells
    assert [new.id for old, new in zip(before, after, strict=True) if old != new] == [
        "write-predict"
    ]
    assert "Score: 95/100" in cli("check", "--work", "w")[1]

    assert "backups" not in cli("reset", "predict", "--work", "w")[1]
    assert [path.read_bytes() for path in done.parent.glob("backups/*")] == [work]
    assert not list(done.parent.glob("*.py"))


def test_reset_spares_what_shares_a_cell_and_finds_a_second_definition(cli, done):
    def merge(cells):
        cells[place(cells, "sigmoid")].source += "\n\n" + cells[place(cells, "predict")].source
        cells.append(nbformat.v4.new_code_cell("def sigmoid(z):\n    return z\nprint('mine')"))
        del cells[place(cells, "predict")]

    edit(done, merge)
    cli("reset", "sigmoid", "--work", "w")
    assert nbformat.read(done, 4).cells[-1].source.endswith("written yet\")\nprint('mine')")
    assert re.search("not started +sigmoid(.|\n)*95/100", cli("check", "--work", "w")[1])


def test_reset_brings_back_a_deleted_cell_in_a_notebook_on_its_own(cli, done, tmp_path):
    (tmp_path / "alone").mkdir()
    alone = done.rename(tmp_path / "alone" / "homework.ipynb")
    edit(alone, lambda cells: cells.pop(place(cells, "predict")))
    assert cli("reset", "predict", "--work", "alone")[0] == 0
    cells = nbformat.read(alone, 4).cells
    assert cells[place(cells, "predict") + 1].source == 'check("predict");'


def test_reset_leaves_a_damaged_notebook_alone(cli, done):
    done.write_bytes(cut := done.read_bytes()[:2000])
    status, _, err = cli("reset", "predict", "--work", "w")
    assert (status, "damaged" in err, done.read_bytes()) == (2, True, cut)


def test_grade_marks_a_handed_in_notebook(cli, done, tmp_path):
    (tmp_path / "class" / "ada").mkdir(parents=True)
    shutil.copy(done, tmp_path / "class" / "ada")
    assert "1 of 1 submissions, with a mean score of 100.0" in cli("grade", "class")[1]

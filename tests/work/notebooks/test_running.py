"""Notebooks in a real kernel. With MLCLASS_SLOW_TESTS, every one is run, solved and fresh."""

import os
import re

import nbformat
import pytest
from nbclient import NotebookClient

from mlclass.course import DRIVERS, EXERCISES
from mlclass.work.notebooks.making import exercise_notebook
from mlclass.work.scaffold import start

ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
only_if_asked = pytest.mark.skipif(
    not os.environ.get("MLCLASS_SLOW_TESTS"), reason="set MLCLASS_SLOW_TESTS"
)


def printed(cell):
    return "".join(
        each.get("text") or "\n".join(each.get("traceback", ())) for each in cell.outputs
    )


def pictures(cell):
    return sum("image/png" in each.get("data", {}) for each in cell.outputs)


def code_of(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def parts(notebook):
    return [cell for cell in code_of(notebook) if cell.source.startswith("with notebook.driver")]


def run_all(notebook, folder):
    """An error in any cell fails the test, and so does a warning."""
    client = NotebookClient(notebook, timeout=600, resources={"metadata": {"path": str(folder)}})
    client.execute(env=ENVIRONMENT)
    warned = [
        o.text for cell in code_of(notebook) for o in cell.outputs if o.get("name") == "stderr"
    ]
    assert warned == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "exercise",
    [pytest.param(e, id=e.name, marks=() if e.name == "ex2" else only_if_asked) for e in EXERCISES],
)
def test_a_solved_notebook_on_its_own(exercise, tmp_path):
    """After Run All, its parts are run again from the last to the first, and must not change."""
    notebook = nbformat.reads(exercise_notebook(exercise, solved=True).decode(), 4)
    score, first = notebook.cells[-1], parts(notebook)
    again = [nbformat.v4.new_code_cell(cell.source) for cell in reversed(first)]
    notebook.cells += again
    run_all(notebook, tmp_path)

    assert "Score: 100/100" in printed(score) and "not started" not in printed(score)
    for cell in code_of(notebook):
        assert not re.search("DIFFERS|FAILED|This cell (needs|builds)", printed(cell)), cell.source
    for cell, repeat in zip(first, reversed(again), strict=True):
        assert printed(cell) == printed(repeat) and pictures(cell) == pictures(repeat)
        if re.search(r"^    if .*lesson\.figure\(", cell.source, re.MULTILINE):
            assert pictures(cell), cell.source
    assert sum("agrees" in printed(cell) for cell in first) > 3
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
@only_if_asked
@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda each: each.name)
def test_a_fresh_notebook(exercise, tmp_path):
    start(tmp_path, None, solved=False, names=[exercise.name], notebooks=True)
    notebook = nbformat.read(tmp_path / exercise.name / f"{exercise.name}.ipynb", 4)
    run_all(notebook, tmp_path / exercise.name)
    assert "Score: 0/100" in printed(notebook.cells[-1])
    assert any("is not written yet" in printed(cell) for cell in parts(notebook))
    assert not any("FAILED" in printed(cell) for cell in code_of(notebook))


@pytest.mark.slow
@only_if_asked
def test_the_course_s_data_stays_with_its_notebook(course_data, tmp_path):
    start(tmp_path, str(course_data), solved=True, names=["ex6"], notebooks=True)
    notebook = nbformat.read(tmp_path / "ex6" / "ex6.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_code_cell("print(getVocabList()[:2])"))
    run_all(notebook, tmp_path / "ex6")
    assert printed(notebook.cells[-1]) == "['aa', 'ab']\n"
    assert not any("DIFFERS" in printed(cell) for cell in parts(notebook))


@pytest.mark.slow
@only_if_asked
def test_the_last_lesson(tmp_path):
    start(tmp_path, None, solved=False, notebooks=True)
    notebook = nbformat.read(tmp_path / "your_data" / "your_data.ipynb", 4)
    run_all(notebook, tmp_path / "your_data")
    assert sum(map(pictures, code_of(notebook))) == 3
    assert "agree on 40 of 40" in printed(code_of(notebook)[-1])


class Student:
    """Works through exercise 2's solved notebook, in whatever order a test likes."""

    def __init__(self, client, folder):
        self._client, self.folder = client, folder
        self._cells = [cell.source for cell in code_of(client.nb)]

    def cell(self, words):
        return next(text for text in self._cells if words in text)

    def type(self, code, *, fails=False):
        self._client.allow_errors = fails
        cell = nbformat.v4.new_code_cell(code)
        self._client.nb.cells.append(cell)
        return self._client.execute_cell(cell, len(self._client.nb.cells) - 1)

    def run(self, *words):
        return printed([self.type(self.cell(each)) for each in words][-1])


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("alone")
    notebook = nbformat.reads(exercise_notebook(DRIVERS["ex2"], solved=True).decode(), 4)
    client = NotebookClient(notebook, resources={"metadata": {"path": folder}})
    with client.setup_kernel(env=ENVIRONMENT):
        yield Student(client, folder)


@pytest.fixture
def student(kernel):
    """One who has run the first cell and no other."""
    kernel.type(
        "%reset -f\nimport sys\n"
        "for module, state in [('work.notebooks.session', '_runs'), "
        "('answers.python.transcript', '_recorders')]:\n"
        "    getattr(sys.modules.get('mlclass.' + module), state, []).clear()\n"
        "get_ipython().history_manager.input_hist_raw[:] = ['']"
    )
    assert "bundled" in kernel.run("Notebook(")
    return kernel


DATA, COST, MINIMISE = 'load("ex2data1', 'part("Cost and gradient")', 'part("Minimising with'
CHIPS, CHIPS_COST, FIT = 'load("ex2data2', 'part("Cost and gradient on', 'part("Fitting"'
FUNCTIONS = ("def sigmoid", "def costFunction(", "def predict", "def costFunctionReg")


def test_a_cell_that_comes_too_soon_says_so_in_one_line(student):
    assert (
        student.run(COST)
        == 'This cell builds on "The data", above: run that one to its end first.\n'
    )
    assert student.run(DATA, COST).endswith(
        "needs costFunction: run the cell that defines it first.\n"
    )
    assert "not defined predict yet" in student.run('check("predict")')

    student.type("def sigmoid(z):\n    raise NotImplementedError('sigmoid is not written yet')")
    cell = student.type("print(sigmoid(0))")
    assert [each.output_type for each in cell.outputs] == ["stream"]
    assert printed(cell).count("\n") == 1 and "sigmoid, which is not written yet" in printed(cell)
    assert (
        student.type("raise NotImplementedError('other')", fails=True).outputs[0].output_type
        == "error"
    )


def test_parts_keep_their_own_variables(student):
    first = student.run(*FUNCTIONS, DATA, COST, MINIMISE)
    student.run(CHIPS, CHIPS_COST, "Notebook(")
    student.type("X = y = optimset = None")
    cell = student.type(student.cell(MINIMISE))
    assert (printed(cell), pictures(cell)) == (first, 1) and "0.203498, agrees" in first
    assert printed(student.type("print(theta.round())")) == "[-25.   0.   0.]\n"


def test_a_part_is_out_of_date_once_a_setting_under_it_changes(student):
    student.run(*FUNCTIONS, CHIPS, CHIPS_COST, FIT)
    student.type(student.cell(CHIPS_COST).replace("degree = 6", "degree = 2"))
    assert '"Fitting", above: run that one again' in student.run('"Too little and too much')
    assert "degree = 2" in student.run(FIT)


def test_running_a_part_again_unchanged_outdates_nothing(student):
    assert "agrees" in student.run(*FUNCTIONS, DATA, COST, MINIMISE, COST, DATA, '("Predicting"')


def test_given_functions_call_the_latest_definition(student):
    train = "print(trainLogisticReg(np.ones((4, 1)), [0, 1, 1, 1], 0).round(3))"
    student.run(*FUNCTIONS)
    assert printed(student.type(train)) == "[1.099]\n"  # log 3
    student.type("def sigmoid(z):\n    raise KeyError('mine')")
    student.type("from sigmoid import sigmoid")
    assert "mine" in printed(student.type(train, fails=True))


def test_what_check_passes_works_in_a_driver_s_cell(student):
    student.run(*FUNCTIONS)
    columns = student.cell("def costFunction(").replace(
        "return J, grad", "return np.array([[J]]), grad.reshape(-1, 1)"
    )
    assert "FAILED" not in printed(student.type(f"{columns}\ncheck(costFunction);"))
    assert "0.203498, agrees" in student.run(DATA, COST, MINIMISE)
    assert "83.050847, agrees" in student.run(CHIPS, CHIPS_COST, FIT)
    shape = "print(costFunction(np.zeros(1), np.ones((2, 1)), np.ones(2))[1].shape)"
    assert printed(student.type(shape)) == "(1, 1)\n"  # elsewhere it is as written


def test_errors_in_a_driver_s_cell(student):
    student.run(*FUNCTIONS, DATA)
    student.type("def costFunction(theta, X, y):\n    return 0.5, None")
    (refusal,) = [
        each for each in student.type(student.cell(COST), fails=True).outputs if "ename" in each
    ]
    assert len(refusal.traceback) == 1 and "gradient at zeros" in refusal.traceback[0]

    student.type("def costFunction(theta, X, y):\n    return X * y")
    traceback = printed(student.type(student.cell(COST), fails=True))
    assert "broadcast" in traceback and "conforming" not in traceback


def test_a_check_cell_gives_the_marks_of_the_saved_file(student, cli):
    """Leaning on a variable of the notebook's would pass if the function were graded as it runs."""
    leaning = "def predict(theta, X):\n    return sigmoid(X @ theta) >= half"
    typed = [student.cell("Notebook("), student.cell("def sigmoid"), "half = 2 / 4", leaning]
    student.type("import numpi as np", fails=True)
    for code in typed:
        student.type(code)
    in_cell = student.run('check("ex2")')

    saved = nbformat.v4.new_notebook(metadata={"mlclass": {}})
    saved.cells = [nbformat.v4.new_code_cell(code) for code in typed]
    nbformat.write(saved, "ex2.ipynb")
    marks = re.compile(r"^(?:  \S.*|Score.*)", re.MULTILINE).findall
    assert marks(in_cell) == marks(cli("check", "ex2")[1])
    assert "Score: 5/100" in in_cell and "leans on half" in in_cell


def test_an_answer_need_not_be_a_def(student):
    student.type("import math\ng = lambda z: 1 / (1 + math.exp(-z))\nsigmoid = np.vectorize(g)")
    assert "5/5" in student.run('check("sigmoid")')


def test_a_given_function_s_code_can_be_read(student):
    shown = printed(student.type("import inspect; print(inspect.getsource(mapFeature))"))
    assert shown.startswith("def mapFeature(X1, X2")


def test_hints_come_one_at_a_time(student):
    assert 'notebook.hint("sigmoid", 2)' in printed(student.type("notebook.hint(sigmoid)"))


def test_alone_a_notebook_keeps_to_the_course_s_data(student):
    cells = nbformat.reads(exercise_notebook(DRIVERS["ex2"], solved=False, course_data=True), 4)
    assert "the course's own files" in printed(student.type(code_of(cells)[0].source))


def test_dataset_follows_the_notebook_s_choice_of_data(student, tmp_path):
    (tmp_path / "ex2data1.txt").write_text("1,2,0\n3,4,1\n")
    student.type(f"notebook = Notebook('ex2', {str(tmp_path)!r})")
    assert printed(student.type("print(dataset('ex2data1')['y'])")) == "[0 1]\n"
    assert "2 applicants" in student.run(DATA)

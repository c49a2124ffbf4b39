"""Drivers in the places where people run them: pipes, terminals, IDLE and notebooks."""

import io
import os
import subprocess
import sys
import threading

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from mlclass import Lesson
from mlclass.lessons.figures import can_open_windows
from mlclass.numerics.steps import count_step
from stubs import write_answer

# Windows reports a closed pipe as EINVAL.
AS_ON_WINDOWS = """
import errno, io, sys

class Raw(io.FileIO):
    def write(self, data):
        try:
            return super().write(data)
        except BrokenPipeError:
            raise OSError(errno.EINVAL, "Invalid argument") from None

sys.stdout = io.TextIOWrapper(io.BufferedWriter(Raw(1, "w", closefd=False)))
"""
LOSES_ITS_READER = """
import os
from mlclass import run_driver

def main(lesson):
    print(flush=True)
    reader, writer = os.pipe()
    os.close(reader)
    os.dup2(writer, 1)
    print("." * 100_000)

run_driver(main)
"""
BROKEN_TK = """
from matplotlib.backend_bases import FigureCanvasBase

class FigureCanvas(FigureCanvasBase):
    @classmethod
    def new_manager(cls, figure, num):
        raise type("TclError", (Exception,), {})("Can't find a usable init.tcl")
"""


def python(code, folder, **options):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, **options)


@pytest.mark.parametrize("platform", ["", AS_ON_WINDOWS], ids=["posix", "windows"])
def test_a_pipe_that_closes_while_a_driver_prints(platform, tmp_path):
    done = python(platform + LOSES_ITS_READER, tmp_path)
    assert (done.returncode, done.stderr) == (141, "")


def test_a_backend_with_windows_is_recognised(monkeypatch):
    assert not can_open_windows()
    monkeypatch.setattr(FigureCanvasAgg, "required_interactive_framework", "headless")
    assert can_open_windows()


def test_with_a_broken_tk_the_figures_are_saved(tmp_path):
    (tmp_path / "broken_tk.py").write_text(BROKEN_TK)
    code = (
        "import sys, mlclass.cli\n"
        "sys.stdin.isatty = sys.stdout.isatty = lambda: True\n"
        "sys.exit(mlclass.cli.main(['run', 'ex2']))"
    )
    done = python(code, tmp_path, env=os.environ | {"MPLBACKEND": "module://broken_tk"})
    assert (done.returncode, done.stderr) == (0, "")
    assert len(list(tmp_path.glob("figures/*.png"))) == 3


def test_in_idle_it_pauses_between_parts_and_reads_idles_input(cli, monkeypatch, tmp_path):
    events = []

    class Shell(io.TextIOBase):  # claims to be a terminal, but has no descriptor
        def isatty(self):
            return True

        def readline(self):
            events.append("Enter")

    monkeypatch.setattr("mlclass.cli.run.can_open_windows", lambda: True)
    monkeypatch.setattr("matplotlib.figure.Figure.show", lambda self: events.append("figure"))
    monkeypatch.setattr(sys, "stdin", Shell())
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert cli("run", "ex2")[0] == 0
    assert events == ["figure", "Enter", "figure", "Enter", "Enter", "figure", "Enter", "Enter"]
    assert not (tmp_path / "figures").exists()


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_in_a_terminal_only(terminal, monkeypatch, capfd):
    monkeypatch.setattr("os.isatty", lambda descriptor: terminal)
    monkeypatch.setattr("mlclass.lessons.terminal.PATIENCE", 0.01)
    with Lesson("mine").progress("Training", steps=4):
        count_step()
        threading.Event().wait(0.4)
    out, err = capfd.readouterr()
    assert (out, "Training:  25%" in err, bool(err)) == ("", terminal, terminal)


@pytest.fixture(scope="module")
def cell():
    """Run code in a real kernel. Returns what it printed, and how many pictures it showed."""
    manager = pytest.importorskip("jupyter_client.manager")
    pytest.importorskip("ipykernel")
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    kernel, client = manager.start_new_kernel(env=environment)

    def run(code):
        messages = []
        client.execute_interactive(code, output_hook=messages.append, timeout=300)
        contents = [message["content"] for message in messages]
        assert not [content["evalue"] for content in contents if "evalue" in content]
        pictures = sum("image/png" in content.get("data", {}) for content in contents)
        return "".join(content.get("text", "") for content in contents), pictures

    yield run
    client.stop_channels()
    kernel.shutdown_kernel(now=True)


def test_run_in_a_notebook(cell, solved):
    cell(f"import os, ex2_logistic, ex1_linear; os.chdir({str(solved / 'ex2')!r})")
    text, pictures = cell("%run ex2.py")
    assert ("agrees" in text, "DIFFERS" in text, pictures) == (True, False, 3)
    assert not (solved / "ex2" / "figures").exists()
    assert cell("import matplotlib.pyplot as plt; plt.plot([1, 2]);")[1] == 1
    assert cell("print(plt.rcParams['axes.spines.top'])")[0] == "True\n"

    write_answer(solved, "sigmoid", "raise KeyError('edited')")
    assert "edited" in cell("import sigmoid\n%run ex2.py")[0]
    write_answer(solved, "sigmoid", "raise KeyError('again!')")
    assert "again!" in cell("%run ex2.py")[0]


def test_run_driver_ignores_the_kernels_arguments(cell):
    assert "hello" in cell("import mlclass; mlclass.run_driver(lambda _: print('hello'))")[0]


def test_a_lesson_in_a_notebook_draws_once_as_a_part_or_a_cell_ends(cell):
    draw = "lesson.figure('line', 'A line').plot([1, 2], label='it');"
    assert cell(f"from mlclass import Lesson; lesson = Lesson('ex1'); {draw}")[1] == 1
    assert cell(f"{draw} lesson.part('Next'); {draw}")[1] == 2
    assert cell("lesson.part('Last')") == ("\nLast\n", 0)

"""The cells that a running notebook has run, read just as its saved file would be.

So a `check` cell and `mlclass check` see the same definitions, and give the same marks.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from mlclass.answers.python.definitions import Document
from mlclass.course import Exercise

NOT_RUN = "a cell that has not been run"


class Transcript(Document):
    def __init__(self, cells: dict[str, str]) -> None:
        self.path, self.cells = Path.cwd() / "running.ipynb", cells

    def has_run(self, name: str) -> bool:
        """Has a cell been run that defines this function?"""
        return not (self.cell_of(name) or NOT_RUN).startswith(NOT_RUN)


class _Recorder:
    """Keeps the latest text of each cell, in the order in which they were last run."""

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.exercise: Exercise | None = None
        self.stubs: dict[str, str] = {}
        self.cells: dict[object, tuple[int, str]] = {
            number: (number, text)
            for number, text in enumerate(shell.history_manager.input_hist_raw)
        }
        shell.events.register("pre_run_cell", self._before)
        shell.events.register("post_run_cell", self._after)

    def _before(self, info: Any) -> None:
        if info.store_history:  # editors run cells of their own, unseen
            key = getattr(info, "cell_id", None) or object()  # not every front end sends one
            self.cells.pop(key, None)
            self.cells[key] = (len(self.shell.history_manager.input_hist_raw), info.raw_cell)

    def _after(self, result: Any) -> None:
        """A mistyped import must not count against the cell that mends it."""
        if result and isinstance(result.error_in_exec, ImportError) and result.info.store_history:
            self.cells.popitem()


_recorders: list[_Recorder] = []


def record(shell: Any, exercise: Exercise, stubs: Iterable[str]) -> None:
    """Follow this IPython shell. Until a function's cell is run, its stub stands for it."""
    if not _recorders or _recorders[0].shell is not shell:
        _recorders[:] = [_Recorder(shell)]
    _recorders[0].exercise = exercise
    _recorders[0].stubs = {f"{NOT_RUN} ({i})": text for i, text in enumerate(stubs, start=1)}


def running_exercise() -> Exercise | None:
    """The exercise whose notebook we are in, if we are in one of ours."""
    return _recorders[0].exercise if _recorders else None


def transcript() -> Transcript:
    cells = {f"cell [{number}]": text for number, text in _recorders[0].cells.values()}
    return Transcript(_recorders[0].stubs | cells)

"""The one object that a driver is handed."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from mlclass.files.sources import Source, open_source
from mlclass.lessons import printing
from mlclass.lessons.figures import Figures
from mlclass.lessons.inputs import Content, Inputs, Shape, as_data_error
from mlclass.lessons.quantities import Quantity, as_values
from mlclass.lessons.references import find_reference
from mlclass.lessons.terminal import in_notebook, progress_bar
from mlclass.lessons.wrapping import fill
from mlclass.numerics.arrays import Array, as_vectors

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Lesson:
    """One run of a driver. In a notebook, `lesson = Lesson("ex2")` makes one that draws inline.

    `data` is a folder. Left out, it is the current one if the files are there, or else the
    bundled data. With `figures=False` nothing is drawn, as in `mlclass compare`.
    """

    def __init__(
        self, driver: str, data: Source | str | Path | None = None, figures: Figures | bool = True
    ) -> None:
        if figures is True and in_notebook():
            figures = Figures(inline=True)
        self.driver = driver
        self.title = ""  # of the part that is running
        self.quantities: list[Quantity] = []
        self._inputs = Inputs(open_source(data) if isinstance(data, str | Path) else data)
        self._figures = figures if isinstance(figures, Figures) else None
        self._settings: dict[str, Any] = {}

    def part(self, title: str, **settings: Any) -> None:
        """Begin the next part. Name every setting that the part's numbers depend on."""
        if self.title and self._figures:
            self._figures.pause("continue")
        gap = "\n" if self.title or not in_notebook() else ""  # none at the top of a cell
        self.title, self._settings = title, settings
        shown = ", ".join(f"{name} = {value}" for name, value in settings.items())
        print(gap + fill(f"{title} ({shown})" if shown else title, hanging="    "))

    def load(
        self,
        file: str,
        X: str = "X",
        y: str = "y",
        *,
        features: int | None = None,
        labels: bool | range = False,
    ) -> tuple[Array, Array]:
        """Return X and a flat y: a table's columns, y last, or two variables of a .mat file.

        With `labels=True`, y must be zeros and ones. With a range, it is integers in that range.
        """
        return self._inputs.examples(file, (X, y), features, labels)

    def variables(self, file: str, **shapes: Shape) -> Any:
        """Return variables of a .mat file, in the order named; a single one is returned alone.

        In `Y=("movies", "users"), mean=("movies",), w=(25, 401), n=()`, a name is any size that
        stays the same, `mean` comes as a flat vector and `n` as a float.
        """
        found = self._inputs.variables(file, shapes)
        return found[0] if len(found) == 1 else tuple(found)

    def read(self, file: str, reader: Callable[[Path], Content]) -> Content:
        """Return what `reader` makes of one of the data files. Its ValueError blames the file."""
        return self._inputs.read(file, reader)

    def read_own(self, path: str | Path, reader: Callable[[Path], Content]) -> Content:
        """Likewise for a file of the user's, which has no bearing on the expected values."""
        with as_data_error():
            return reader(Path(path).expanduser())

    def say(self, text: str) -> None:
        """Print a remark, wrapped."""
        print(fill(text, "  "))

    def report(self, name: str, value: Any, *, exponent: bool = False, **settings: Any) -> None:
        """Print a number or a vector beside its expected value, and record it.

        `settings` are any that it depends on beyond the part's, such as a loop's variable.
        """
        print(printing.describe(self._record(name, value, settings, exponent)))

    def report_table(
        self, heading: str, rows: Iterable[Any], columns: Mapping[str, Any], **settings: Any
    ) -> None:
        """Report equally long vectors as a table, whose first column is `rows`."""
        quantities = [self._record(name, value, settings) for name, value in columns.items()]
        print(printing.tabulate(heading, np.ravel(list(rows)), quantities))

    def progress(self, title: str, steps: int | None = None) -> AbstractContextManager[None]:
        """In a terminal, show a bar while a `with` block runs. Optimisers count its `steps`."""
        return progress_bar(title, steps)

    def figure(
        self,
        name: str,
        title: str,
        *,
        panels: int | tuple[int, int] = 1,
        three_d: bool = False,
        picture: bool = False,
    ) -> Any:
        """Open a figure and return its axes, which become current; None if nothing is drawn.

        `panels` is a number side by side, or rows and columns. A `picture` shows no axes.
        """
        if self._figures is None:
            return None
        grid = panels if isinstance(panels, tuple) else (1, panels)
        kind = "3d" if three_d else "picture" if picture else "chart"
        return self._figures.open(f"{self.driver}_{name}", title, grid, kind)

    def panel(self, title: str = "") -> Any:
        """Begin the open figure's next panel, and return its axes, which become current."""
        if self._figures is None:
            raise ValueError("a panel belongs under `if lesson.figure(..., panels=...):`")
        axes = self._figures.next_panel()
        axes.set_title(title)
        return axes

    def panels(self, name: str, title: str, count: int) -> Iterable[tuple[int, "Axes"]]:
        """Open a figure and yield each panel's index and axes, for format-1 work folders."""
        if self.figure(name, title, panels=count):
            yield from ((index, self.panel()) for index in range(count))

    def _record(
        self, name: str, value: Any, settings: dict[str, Any], exponent: bool = False
    ) -> Quantity:
        values, loads = as_values(value, name).copy(), dict(self._inputs.loads)
        settings = {key: np.asarray(v).tolist() for key, v in (self._settings | settings).items()}
        reference = find_reference(self.driver, name, settings, loads)
        quantity = Quantity(name, values, loads, settings, reference, exponent)
        self.quantities.append(quantity)
        return quantity


def accuracy(predictions: Array, y: Array) -> float:
    """Return the percentage of predictions that equal their label."""
    predictions, y = as_vectors(predictions, y, ("predictions", "y"))
    return float(100 * np.mean(predictions == y))

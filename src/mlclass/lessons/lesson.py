"""The one object that a driver is handed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from mlclass.files.sources import Source
from mlclass.lessons import printing
from mlclass.lessons.figures import Figures
from mlclass.lessons.inputs import Inputs, Text
from mlclass.lessons.quantities import Quantity, as_values
from mlclass.numerics.arrays import Array, as_vectors

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Lesson:
    """One run of a driver. Without `figures` nothing is drawn, as in `mlclass compare`."""

    def __init__(
        self,
        driver: str,
        source: Source,
        figures: Figures | None = None,
        own_emails: Sequence[Path] = (),
    ) -> None:
        self.driver = driver
        self.own_emails = own_emails
        self.quantities: list[Quantity] = []
        self._inputs = Inputs(source)
        self._figures = figures
        self._settings: dict[str, Any] = {}
        self._begun = False

    def part(self, title: str, **settings: Any) -> None:
        """Begin the next part. Name every setting that the part's numbers depend on."""
        if self._begun:
            self.pause("continue")
        self._begun = True
        self._settings = {name: np.asarray(value).tolist() for name, value in settings.items()}
        shown = ", ".join(f"{name} = {value}" for name, value in settings.items())
        print(f"\n{title} ({shown})" if shown else f"\n{title}")

    def pause(self, purpose: str) -> None:
        """Finish the current figure and, if figures go to windows, wait for Enter."""
        if self._figures:
            self._figures.finish()
            if self._figures.windows:
                self._figures.wait_for_enter(f"\nPress Enter to {purpose}. ")

    def load(
        self, file: str, X: str = "X", y: str = "y", *, features: int, labels: bool = False
    ) -> tuple[Array, Array]:
        """Return X and y: a table's columns, y last, or the named variables of a .mat file."""
        return self._inputs.examples(file, (X, y), features, labels)

    def read(self, file: str, reader: Callable[[Path], Text]) -> Text:
        """Return what `reader` makes of one of the text files: a string or a list of strings."""
        return self._inputs.text(file, reader)

    def say(self, text: str) -> None:
        """Print a remark, wrapped."""
        print(printing.paragraph(text))

    def report(self, name: str, value: Any) -> None:
        """Print a number or a vector beside its expected value, and record it."""
        print(printing.describe(self._record(name, value)))

    def report_table(self, heading: str, rows: Iterable[Any], columns: Mapping[str, Any]) -> None:
        """Report equally long vectors as a table, whose first column is `rows`."""
        quantities = [self._record(name, value) for name, value in columns.items()]
        print(printing.tabulate(heading, np.ravel(list(rows)), quantities))

    def figure(self, name: str, title: str, *, three_d: bool = False) -> Any:
        """Open a figure and return its axes, which become current; None if nothing is drawn."""
        if self._figures is None:
            return None
        return self._figures.open(f"{self.driver}_{name}", title, three_d=three_d)[0]

    def panels(self, name: str, title: str, count: int) -> Iterable[tuple[int, "Axes"]]:
        """Open a figure of panels side by side. Yield each one's index and axes, made current."""
        if self._figures is not None:
            for index, axes in enumerate(self._figures.open(f"{self.driver}_{name}", title, count)):
                axes.figure.sca(axes)
                yield index, axes

    def _record(self, name: str, value: Any) -> Quantity:
        values = as_values(value, name).copy()
        quantity = Quantity(self.driver, name, values, self._inputs.fingerprint, self._settings)
        self.quantities.append(quantity)
        return quantity


def accuracy(predictions: Array, y: Array) -> float:
    """Return the percentage of predictions that equal their label."""
    predictions, y = as_vectors(predictions, y, ("predictions", "y"))
    return float(100 * np.mean(predictions == y))

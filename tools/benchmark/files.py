"""Time `load` against numpy.loadtxt."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from mlclass import load
from tools.benchmark.timing import print_table, race

HEADER = "Größe;Preis €;Label\r\n"


def run(data: Path) -> None:
    """Print the times. The tables are made here, since those in `data` are too small to time."""
    with TemporaryDirectory() as folder:
        print_table(
            ["Table of 3 columns", "Rows", "load", "numpy.loadtxt on the clean file", "Ratio"],
            (row for rows in (100_000, 1_000_000) for row in _rows(rows, Path(folder))),
        )


def _rows(count: int, folder: Path) -> Iterator[list[str]]:
    scores = np.random.default_rng(0).normal(50, 30, (count, 2)).tolist()
    clean = "".join(f"{a:.4f},{b:.4f},{a > b:d}\n" for a, b in scores)
    sheet = HEADER + clean.replace(",", ";").replace(".", ",").replace("\n", "\r\n") + ";;\r\n"
    forms = {
        "Clean": clean.encode("ascii"),
        "Excel CSV: header, semicolons, decimal commas": sheet.encode("cp1252"),
        "Excel Unicode text: the same in UTF-16, with tabs": sheet.replace(";", "\t").encode(
            "utf-16"
        ),
    }
    reference, path = folder / "clean.csv", folder / "table.csv"
    reference.write_bytes(forms["Clean"])
    for form, content in forms.items():
        path.write_bytes(content)
        ours, theirs = race(
            {"load": lambda: load(path), "loadtxt": lambda: np.loadtxt(reference, delimiter=",")}
        ).values()
        if not np.array_equal(ours.result, theirs.result):
            raise ValueError(f"load and numpy.loadtxt disagree on {form!r}")
        times = [f"{1000 * timed.seconds:.0f} ms" for timed in (ours, theirs)]
        yield [form, f"{count:,}", *times, f"{ours.seconds / theirs.seconds:.2f}"]

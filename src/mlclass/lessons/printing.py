"""Lay out quantities beside their expected values, for drivers and for `mlclass compare`."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from mlclass.lessons.quantities import Quantity
from mlclass.numerics.arrays import Array

WIDTH = 100


def cells(values: Array, like: Array | None = None) -> list[str]:
    """Floats get six decimals, as in Octave. Whole numbers are spelt as those in `like` are."""
    whole = (values if like is None else like).dtype.kind in "iu"
    return [
        v if isinstance(v, str) else f"{v:.0f}" if whole and v % 1 == 0 else f"{v:z.6f}"
        for v in values.tolist()
    ]


def describe(quantity: Quantity, *, missing: str = "") -> str:
    """A quantity, then its expected value and the verdict, or else the remark `missing`."""
    computed, expected = cells(quantity.value), _expected_cells(quantity)
    head, verdict = f"  {quantity.name}:", _verdict(quantity) if expected else missing
    if len(computed) <= 1 and len(expected) <= 1:
        tail = f"expected {expected[0]}, {verdict}" if expected else verdict
        return f"{head} {''.join(computed)}" + (f"   ({tail})" if tail else "")

    width = max(map(len, computed + expected))
    lines = [f"{head}   ({verdict})" if verdict else head]
    for label, row in (("computed" if expected else "", computed), ("expected", expected)):
        per_line = max((WIDTH - 14) // (width + 2), 1)
        for start in range(0, len(row), per_line):
            shown = "  ".join(cell.rjust(width) for cell in row[start : start + per_line])
            lines.append(f"    {'' if start else label:8}  {shown}")
    return "\n".join(lines)


def tabulate(heading: str, rows: Iterable[Any], quantities: Sequence[Quantity]) -> str:
    """A table with a column per quantity, each followed by its expected values if it has any."""
    columns = [[heading, *(f"{row:g}" for row in rows)]]
    verdicts = []
    for quantity in quantities:
        title = quantity.name.rpartition(", ")[2]
        columns.append([title, *cells(quantity.value)])
        if expected := _expected_cells(quantity):
            columns.append(["expected", *expected])
            verdicts.append(f"{title}: {_verdict(quantity)}")

    height = max(map(len, columns))
    padded = [
        [cell.rjust(max(map(len, column))) for cell in column + [""] * (height - len(column))]
        for column in columns
    ]
    lines = ["  " + "   ".join(row) for row in zip(*padded, strict=True)]
    return "\n".join(lines + ([f"  ({'; '.join(verdicts)})"] if verdicts else []))


def paragraph(text: str) -> str:
    return textwrap.fill(text, WIDTH, initial_indent="  ", subsequent_indent="  ")


def _expected_cells(quantity: Quantity) -> list[str]:
    reference = quantity.reference
    return cells(reference.value, like=quantity.value) if reference else []


def _verdict(quantity: Quantity) -> str:
    reference = quantity.reference
    if reference is None or quantity.verdict != "agrees":
        return "DIFFERS"
    same_digits = cells(quantity.value) == _expected_cells(quantity)
    return "agrees" if same_digits else f"agrees within {reference.atol:g}"

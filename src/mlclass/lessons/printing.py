"""Lay out quantities beside their expected values, for drivers and for `mlclass compare`."""

from collections.abc import Iterable, Sequence
from typing import Any

from mlclass.lessons.quantities import Quantity
from mlclass.lessons.wrapping import width
from mlclass.numerics.arrays import Array


def describe(quantity: Quantity, *, missing: str = "") -> str:
    """A quantity, then its expected value and the verdict, or else the remark `missing`."""
    computed, expected = _cells(quantity.value, quantity), _expected_cells(quantity)
    head, verdict = f"  {quantity.name}:", _verdict(quantity) if expected else missing
    if len(computed) <= 1 and len(expected) <= 1:
        tail = f"expected {expected[0]}, {verdict}" if expected else verdict
        line = f"{head} {''.join(computed)}"
        gap = "   " if len(line) + len(tail) + 5 <= width() else "\n    "
        return f"{line}{gap}({tail})" if tail else line

    size = max(map(len, computed + expected))
    lines = [f"{head}   ({verdict})" if verdict else head]
    for label, row in (("computed" if expected else "", computed), ("expected", expected)):
        per_line = max((width() - 14) // (size + 2), 1)
        for start in range(0, len(row), per_line):
            shown = "  ".join(cell.rjust(size) for cell in row[start : start + per_line])
            lines.append(f"    {'' if start else label:8}  {shown}")
    return "\n".join(lines)


def tabulate(heading: str, rows: Iterable[Any], quantities: Sequence[Quantity]) -> str:
    """A table with a column per quantity, each followed by its expected values if it has any."""
    columns = [[heading, *(row if isinstance(row, str) else f"{row:g}" for row in rows)]]
    verdicts = []
    for quantity in quantities:
        title = quantity.name.rpartition(", ")[2]
        columns.append([title, *_cells(quantity.value, quantity)])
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


def _cells(values: Array, quantity: Quantity) -> list[str]:
    """Floats get six decimals, as in Octave. Whole numbers are spelt as the quantity's own are."""
    whole = quantity.value.dtype.kind in "iu"
    form = ".6e" if quantity.exponent else "z.6f"
    return [
        v if isinstance(v, str) else format(v, ".0f" if whole and v % 1 == 0 else form)
        for v in values.tolist()
    ]


def _expected_cells(quantity: Quantity) -> list[str]:
    reference = quantity.reference
    if reference is None:
        return []
    if reference.range:
        return [" to ".join(f"{end:g}" for end in reference.range)]
    return _cells(reference.value, quantity)


def _verdict(quantity: Quantity) -> str:
    reference = quantity.reference
    if reference is None or quantity.verdict != "agrees":
        return "DIFFERS"
    if reference.range or _cells(quantity.value, quantity) == _expected_cells(quantity):
        return "agrees"
    limits = {f"{reference.atol:g}": reference.atol, f"{100 * reference.rtol:g}%": reference.rtol}
    return "agrees within " + " + ".join(text for text, limit in limits.items() if limit)

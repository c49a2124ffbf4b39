"""How each language writes the arrays, subscripts and names that a verdict shows."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from mlclass.numerics.arrays import Array


class Notation(NamedTuple):
    between_entries: str
    between_rows: str
    row: str  # a format
    subscript: str  # a format
    has_keywords: bool  # that keep an argument from its own name, as with lambda_

    def array(self, array: Array, number: Callable[[float], str]) -> str:
        if array.ndim == 0:
            return number(float(array))
        if array.ndim == 1:
            return f"[{self.between_entries.join(map(number, array))}]"
        rows = (self.row.format(self.array(row, number)[1:-1]) for row in array)
        return f"[{self.between_rows.join(rows)}]"

    def place(self, indices: Iterable[int]) -> str:
        return self.subscript.format(", ".join(map(str, indices)))

    def words(self, text: str) -> str:
        return text if self.has_keywords else re.sub(r"(?<=[a-z])_\b", "", text)


NOTATIONS = {
    "python": Notation(", ", ", ", "[{}]", "[{}]", has_keywords=True),
    "octave": Notation(" ", "; ", "{}", "({})", has_keywords=False),
}

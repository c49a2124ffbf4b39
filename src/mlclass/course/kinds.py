"""What each argument and output of a task is.

The grader reasons from these alone, never from a name. They also say how a value looks in another
edition of the course: a vector as a column, an index from 1, a matrix unrolled column by column.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from mlclass.numerics.arrays import Array

Case = dict[str, Any]  # the arguments of one call, by name and in order


class Size(NamedTuple):
    """A dimension, in the words that a verdict uses for it."""

    symbol: str
    one: str
    many: str


EXAMPLES = Size("m", "example", "examples")
FEATURES = Size("n", "feature", "features")
PARAMETERS = Size("n", "parameter", "parameters")
STEPS = Size("num_iters", "step", "steps")
CLASSES = Size("K", "class", "classes")


class Block(NamedTuple):
    """One of the matrices in an unrolled vector."""

    name: str
    shape: tuple[int, int]
    bias: bool = False  # is its first column the bias?


@dataclass(frozen=True)
class Kind:
    form: Literal["number", "count", "vector", "matrix", "array", "text", "words", "record"]
    sizes: tuple[Size | None, ...] = ()
    index: bool = False  # class labels or positions, which start at 0
    per_example: bool = False  # a vector of data, rather than of parameters
    blocks: Callable[[Case], Sequence[Block]] | None = None  # the matrices in it, row by row
    diagonal: bool = False  # a vector that may come as a diagonal matrix
    any_signs: bool = False  # a matrix whose columns are directions
    slope: tuple[str, str] | None = None  # the gradient of this output, by this argument

    def standard(self, value: Array) -> Array:
        """An output in its one standard form, if it is in any form of this kind; else as it is.

        A number may come as a 1x1 array, and a vector as a column or a row. Directions get the
        sign that makes their first clear entry negative.
        """
        if self.form == "number" and value.size == 1:
            return value.reshape(())
        if self.form == "vector" and (value.size == 0 or value.size == max(value.shape, default=1)):
            return value.reshape(-1)
        if self.diagonal and value.ndim == 2 and np.array_equal(value, np.diag(value.diagonal())):
            return value.diagonal()
        if self.any_signs and value.ndim == 2 and value.size:
            leading = value[np.argmax(np.abs(value) > 1e-8, axis=0), np.arange(value.shape[1])]
            return value * np.where(leading > 0, -1, 1)
        return value


NUMBER = Kind("number")
ARRAY = Kind("array")  # of any shape; as an output, shaped like the first argument
TEXT = Kind("text")
WORDS = Kind("words")
RECORD = Kind("record")  # a dict of fields, which an answer gets as an object
DIAGONAL = Kind("vector", diagonal=True)
DIRECTIONS = Kind("matrix", any_signs=True)


def count(size: Size | None = None) -> Kind:
    return Kind("count", (size,))


def vector(size: Size | None = None, *, per_example: bool = False) -> Kind:
    return Kind("vector", (size,), per_example=per_example or size == EXAMPLES)


def indices(size: Size | None = None) -> Kind:
    return Kind("vector", (size,), index=True, per_example=True)


def matrix(rows: Size | None = None, columns: Size | None = None) -> Kind:
    return Kind("matrix", (rows, columns))


def unrolled(blocks: Callable[[Case], Sequence[Block]]) -> Kind:
    return Kind("vector", blocks=blocks)


def gradient(like: Kind, *, of: str, by: str) -> Kind:
    return replace(like, slope=(of, by))


DESIGN = matrix(EXAMPLES, PARAMETERS)  # with its column of ones
TARGETS = vector(EXAMPLES)
WEIGHTS = vector(PARAMETERS)

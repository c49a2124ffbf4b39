"""The ways in which editions of the course pass the same values, and the translation to ours."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from mlclass.course.kinds import Block, Case, Kind
from mlclass.course.tasks import Task
from mlclass.numerics.arrays import Array


@dataclass(frozen=True)
class Convention:
    """The defaults are our contract: flat vectors, indices from 0, matrices unrolled by rows."""

    data_columns: bool = False  # vectors with an entry per example are columns
    weight_columns: bool = False  # and the other vectors
    first: int = 0  # where labels and indices start
    by_columns: bool = False  # how matrices are unrolled
    short: bool = False  # the course's own signature, without the task's optional arguments
    origin: int = 0  # where the language's own subscripts start

    def within(self, task: Task) -> "Convention":
        """The same convention, less whatever makes no difference to this task."""
        vectors = [kind for kind in task.takes.values() if kind.form == "vector"]
        kinds = [*task.takes.values(), *task.returns.values()]
        return Convention(
            self.data_columns and any(kind.per_example for kind in vectors),
            self.weight_columns and any(not kind.per_example for kind in vectors),
            self.first if any(kind.index for kind in kinds) else 0,
            self.by_columns and any(kind.blocks for kind in kinds),
            self.short and bool(task.optional),
            self.origin,
        )

    def cases(self, task: Task) -> Sequence[Case]:
        return [case | dict(task.optional) for case in task.cases] if self.short else task.cases

    def arguments(self, task: Task, case: Case) -> Case:
        """What an answer in this convention is called with, in the case's order."""
        return {
            name: self.present(task.takes[name], value, case)
            for name, value in case.items()
            if not (self.short and name in task.optional)
        }

    def is_column(self, kind: Kind) -> bool:
        columns = self.data_columns if kind.per_example else self.weight_columns
        return columns and kind.form == "vector"

    def present(self, kind: Kind, value: Any, case: Case) -> Any:
        """One of our values, in this convention."""
        if kind.index:
            value = value + self.first
        if kind.blocks and self.by_columns:
            value = value[_column_order(kind.blocks(case))]
        return value.reshape(-1, 1) if self.is_column(kind) else value

    def read(self, kind: Kind, value: Array, case: Case) -> Array:
        """An output in this convention, in ours. One of the wrong size stays as it is."""
        value = kind.standard(value)
        if kind.form == "array":
            shape = np.shape(next(iter(case.values())))
            if len(shape) < 2 and np.squeeze(value).shape == np.squeeze(np.empty(shape)).shape:
                value = value.reshape(shape)
        if kind.blocks and self.by_columns:
            order = _column_order(kind.blocks(case))
            value = value[np.argsort(order)] if value.shape == order.shape else value
        return value - self.first if kind.index else value


def _column_order(blocks: Sequence[Block]) -> Array:
    """Where each entry of the column-by-column vector is in the row-by-row one."""
    start, orders = 0, []
    for _, (rows, columns), _ in blocks:
        orders.append(start + np.arange(rows * columns).reshape(rows, columns).ravel("F"))
        start += rows * columns
    return np.concatenate(orders)


def varied(**choices: Sequence[Any]) -> tuple[Convention, ...]:
    """Every combination of these values of the fields, the nearest to our contract first."""
    combinations = sorted(product(*choices.values()), key=sum)
    return tuple(replace(FLAT, **dict(zip(choices, each, strict=True))) for each in combinations)


FLAT = Convention()
EITHER = (False, True)
OURS = varied(by_columns=EITHER)
NOTEBOOKS = varied(by_columns=EITHER, short=EITHER, weight_columns=EITHER, data_columns=EITHER)
PORTS = varied(
    by_columns=EITHER, short=EITHER, first=(0, 1), weight_columns=EITHER, data_columns=EITHER
)
OCTAVE = Convention(
    data_columns=True, weight_columns=True, first=1, by_columns=True, short=True, origin=1
)

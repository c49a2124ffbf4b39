"""Remember what our slow functions return. Most edits of a caller leave their arguments alone."""

from dataclasses import dataclass, field
from functools import partial
from types import CodeType, FunctionType
from typing import Any, NamedTuple

import numpy as np


class Result(NamedTuple):
    value: Any
    watched: dict[str, set[float]]  # what the stand-ins noted meanwhile
    arguments: Any  # keeps alive those that are known by their identity


@dataclass
class Memory:
    """What one search has learnt. It lasts from a survey to the next."""

    results: dict[Any, Result] = field(default_factory=dict)
    prices: dict[str, int] = field(default_factory=dict)  # the work of a call, by function
    lines: int | None = None  # how many the answer runs on the survey's case, if it gets far


def key_of(value: Any, own_files: set[str]) -> Any:
    """The same for arguments that are as good as equal. A student's function is its code."""

    def is_own(each: Any) -> bool:
        return isinstance(each, FunctionType) and each.__code__.co_filename in own_files

    def key(each: Any) -> Any:
        if isinstance(each, np.ndarray):
            return each.shape, each.dtype.char, each.tobytes()
        if isinstance(each, float | int | str | np.number | None):
            return isinstance(each, float), each
        if isinstance(each, tuple | list | dict):
            return type(each), *map(key, each.items() if isinstance(each, dict) else each)
        if isinstance(each, partial):
            return key((each.func, each.args, each.keywords))
        if isinstance(each, CodeType):
            return each.co_code, each.co_argcount, each.co_names, key(each.co_consts)
        if not is_own(each):
            return each.__name__ if isinstance(each, FunctionType) else id(each)
        used = filter(is_own, map(each.__globals__.get, each.__code__.co_names))
        cells = [cell.cell_contents for cell in each.__closure__ or ()]
        return key((each.__code__, each.__defaults__, cells, [*used]))

    return key(value)


def copied(result: Any) -> Any:
    """Arrays and lists may be changed by the caller. A model is known by its identity."""
    if isinstance(result, tuple):
        return tuple(map(copied, result))
    return result.copy() if isinstance(result, np.ndarray | list) else result

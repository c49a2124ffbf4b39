"""Call a student's function once, and put what happened in plain JSON (see `answers.replies`)."""

import copy
from collections.abc import Mapping
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from mlclass.answers.crash import MEMORY, SIGNATURE, UNSPOKEN, Crash
from mlclass.answers.python.crashes import Scope
from mlclass.answers.python.imports import SolutionUsed
from mlclass.answers.python.loading import as_arguments
from mlclass.answers.python.request import Definitions, Request
from mlclass.answers.python.stand_ins import Function

MAX_ENTRIES = 100_000  # of a larger result, only the shape is sent


def call_once(
    function: Function, call: Mapping[str, Any], request: Request, scope: Scope
) -> dict[str, Any]:
    copies = copy.deepcopy(call)
    try:
        returned = function(*as_arguments(copies))
    except BaseException as error:  # exit() and the like are the student's doing too
        crash = crash_of(error, request, scope)
        if isinstance(error, TypeError) and error.__traceback__ and not error.__traceback__.tb_next:
            crash = crash._replace(kind=SIGNATURE)
        return {"crash": crash}

    several = request.outputs > 1 and isinstance(returned, tuple | list)
    return {
        "values": [_encode(value) for value in (returned[:10] if several else [returned])],
        "changed": [name for name in call if _differ(call[name], copies[name])],
    }


def crash_of(error: BaseException, request: Request, scope: Scope) -> Crash:
    crash = scope.crash(error)
    if isinstance(error, MemoryError):
        crash = crash._replace(kind=MEMORY)
    code = request.code
    if type(error) is NameError and isinstance(code, Definitions) and error.name in code.variables:
        crash = crash._replace(kind="StrayVariable")
    return crash._replace(fatal=crash.kind in UNSPOKEN or isinstance(error, SolutionUsed))


def _differ(before: Any, after: Any) -> bool:
    if isinstance(before, dict):
        return any(_differ(before[name], after[name]) for name in before)
    if isinstance(before, np.ndarray):  # a new shape alone changes no value
        return before.size != after.size or not np.array_equal(before.ravel(), after.ravel())
    return bool(before != after)


def _encode(value: Any) -> dict[str, Any] | str | None:
    """Numbers as their shape and entries, anything else as a description."""
    if value is None:
        return None
    try:
        array = np.asarray(sorted(value) if isinstance(value, set) else value)
        if array.size > MAX_ENTRIES:
            return f"a huge array of shape {array.shape}"
        numbers = array.dtype == object and all(isinstance(v, Real | Decimal) for v in array.flat)
        if numbers or array.dtype.kind in "biuf":
            return {"shape": array.shape, "entries": array.astype(float).ravel().tolist()}
    except Exception:
        if isinstance(value, tuple | list):
            return f"a {type(value).__name__} of items that differ in shape"
        array = np.array(None)
    kind = {"U": "text", "c": "complex numbers"}.get(array.dtype.kind)
    return kind or f"something of type {type(value).__name__}"

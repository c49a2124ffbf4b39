"""Octave's fminunc, fmincg and optimset, in their own call forms, over SciPy's minimisers."""

import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlclass.numerics.arrays import Array
from mlclass.numerics.guards import check_setting
from mlclass.numerics.objective import Objective
from mlclass.numerics.search import STUCK, Search

Options = Mapping[str, Any]

_FEW_PARAMETERS = 100  # up to here, fmincg can afford a survey of where it stopped
# Display is accepted so that ported calls work; only drivers print.
_LIMITS = ("MaxIter", "MaxFunEvals")
_OPTIONS = {name.lower(): name for name in (*_LIMITS, "GradObj", "TolFun", "TolX", "Display")}


def optimset(*pairs: Any, **named: Any) -> dict[str, Any]:
    """Build options: optimset("GradObj", "on", "MaxIter", 400), or optimset(MaxIter=400).

    As in Octave, case does not matter, a limit may be infinite, and earlier options may come first:
    optimset(old, "MaxIter", 50), or optimset(old, new).
    """
    given: list[tuple[Any, Any]] = []
    while pairs and isinstance(pairs[0], Mapping):
        given, pairs = [*given, *pairs[0].items()], pairs[1:]
    if len(pairs) % 2:
        raise ValueError('optimset takes names and values in pairs, such as "MaxIter", 400')

    options = {}
    for key, value in [*given, *zip(pairs[::2], pairs[1::2], strict=True), *named.items()]:
        name = _OPTIONS.get(str(key).lower())
        if name is None:
            raise ValueError(f"unknown option {key!r}; there are {', '.join(_OPTIONS.values())}")
        if name == "GradObj":
            value = {True: "on", False: "off"}.get(value, str(value).lower())
            if value not in ("on", "off"):
                raise ValueError(f'GradObj must be "on" or "off", but it is {value!r}')
        elif name != "Display" and not (name in _LIMITS and np.array_equal(value, np.inf)):
            check_setting(name, value)
        options[name] = value
    return options


def fminunc(
    f: Objective, x0: ArrayLike, options: Options | None = None
) -> tuple[Array, float, int]:
    """Minimise f from x0 by BFGS, and return x, fval, info.

    f is given x in the shape of x0. With GradObj "on", it returns the cost and its gradient;
    otherwise the gradient is estimated. info is positive at a minimum: 1 if the gradient is within
    TolFun of zero, 2 if the last step was within TolX, 3 if only rounding is left to gain. It is 0
    if MaxIter or MaxFunEvals ran out, and -3 if the search is stuck at a point that it cannot show
    to be a minimum, which usually means a wrong gradient.
    """
    search = Search(f, x0, {"MaxIter": 400, "GradObj": "off"} | optimset(options or {}))
    info = search.run("BFGS")
    return search.result, search.costs[-1], info


def fmincg(f: Objective, x0: ArrayLike, options: Options | None = None) -> tuple[Array, Array, int]:
    """Minimise f from x0 by conjugate gradients, and return x, fX, iterations.

    f returns the cost and its gradient. fX holds the cost after each iteration. The search ends
    when it has used up MaxIter or MaxFunEvals, at a minimum, or else with a RuntimeWarning.
    """
    search = Search(f, x0, {"MaxIter": 100, "GradObj": "on"} | optimset(options or {}))
    info = search.run("CG", surveyed=search.x.size <= _FEW_PARAMETERS)
    iterations = len(search.costs) - 1
    if info == STUCK:
        warnings.warn(
            f"fmincg is stuck after {iterations} iterations, and has found no minimum: either the "
            "gradient does not match the cost, or the features need normalising",
            RuntimeWarning,
            stacklevel=2,
        )
    return search.result, np.array(search.costs[1:]), iterations

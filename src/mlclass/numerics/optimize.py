"""Octave's fminunc, fmincg and optimset, in their own call forms, over SciPy's minimisers."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlclass.numerics.arrays import Array, as_vector, require_finite
from mlclass.numerics.guards import check_setting

Objective = Callable[[Array], Any]
Options = Mapping[str, Any]

_TOL_FUN = 1e-8
# Display is accepted so that ported calls work; only drivers print.
_OPTIONS = {name.lower(): name for name in ("MaxIter", "GradObj", "TolFun", "TolX", "Display")}


def optimset(*pairs: Any, **named: Any) -> dict[str, Any]:
    """Build options: optimset("GradObj", "on", "MaxIter", 400), or optimset(MaxIter=400).

    As in Octave, case does not matter, and the first argument may be earlier options to extend.
    """
    given: list[tuple[Any, Any]] = []
    if pairs and isinstance(pairs[0], Mapping):
        given, pairs = list(pairs[0].items()), pairs[1:]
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
        elif name != "Display":
            check_setting(name, value)
        options[name] = value
    return options


def fminunc(
    f: Objective, x0: ArrayLike, options: Options | None = None
) -> tuple[Array, float, int]:
    """Minimise f from x0 by BFGS, and return x, fval, info.

    With GradObj "on", f returns the cost and its gradient; otherwise the gradient is estimated.
    info is positive at a minimum: 1 if the gradient is within TolFun of zero, 2 if the last step
    was within TolX, 3 if only rounding is left to gain. It is 0 if MaxIter ran out, and -3 if no
    step goes downhill, which usually means a wrong gradient.
    """
    settings = {"MaxIter": 400, "GradObj": "off", "TolX": 0} | optimset(options or {})
    result, costs = _minimize(f, x0, "BFGS", settings, xrtol=settings["TolX"])

    if result.status == 0:
        info = 1 if np.abs(result.jac).max() <= settings.get("TolFun", _TOL_FUN) else 2
    elif result.status == 1:
        info = 0
    else:
        left_to_gain = abs(result.jac @ result.hess_inv @ result.jac)
        info = 3 if left_to_gain <= 1e-10 * abs(result.fun) + 1e-14 * abs(costs[0]) else -3
    return result.x, float(result.fun), info


def fmincg(f: Objective, x0: ArrayLike, options: Options | None = None) -> tuple[Array, Array, int]:
    """Minimise f from x0 by conjugate gradients, and return x, fX, iterations.

    f returns the cost and its gradient. fX holds the cost after each iteration.
    """
    settings = {"MaxIter": 100, "GradObj": "on"} | optimset(options or {})
    result, costs = _minimize(f, x0, "CG", settings)
    return result.x, np.array(costs[1:]), len(costs) - 1


def _minimize(
    f: Objective, x0: ArrayLike, method: Any, settings: Options, **extra: Any
) -> tuple[Any, list[float]]:
    """Return SciPy's result, and the cost at the start and after each iteration."""
    from scipy.optimize import minimize

    start = as_vector(x0, "x0")
    require_finite(start, "x0")
    with_gradient = settings["GradObj"] == "on"

    def objective(x: Array) -> Any:
        cost, gradient = evaluate(f, x, with_gradient)
        cost = np.inf if np.isnan(cost) else cost  # so that a line search backs away from it
        return (cost, gradient) if with_gradient else cost

    def record(intermediate_result: Any) -> None:
        costs.append(float(intermediate_result.fun))

    cost, gradient = evaluate(f, start, with_gradient)
    if not np.isfinite([cost, *gradient]).all():
        raise ValueError(
            "the cost or its gradient is NaN or infinite at x0; is there NaN in the data?"
        )
    costs = [cost]

    options: Any = {"maxiter": int(settings["MaxIter"]), "gtol": settings.get("TolFun", _TOL_FUN)}
    jacobian: Any = with_gradient or "3-point"
    # A line search tries wild points on purpose, where a textbook log loss overflows harmlessly.
    with np.errstate(all="ignore"):
        result = minimize(
            objective, start, method=method, jac=jacobian, callback=record, options=options | extra
        )
    return result, costs


def evaluate(f: Objective, x: Array, with_gradient: bool) -> tuple[float, Array]:
    """Call f, and bring what it returns into shape. The gradient is empty if it is not wanted."""
    returned = f(x.copy())
    is_pair = isinstance(returned, tuple | list) and len(returned) == 2
    if with_gradient and not is_pair:
        raise ValueError("the function to minimise must return a pair: the cost and its gradient")

    cost = as_vector(returned[0] if is_pair else returned, "the cost")
    if len(cost) != 1:
        raise ValueError(f"the cost must be one number, but it has shape {cost.shape}")
    gradient = as_vector(returned[1], "the gradient") if with_gradient else np.empty(0)
    if with_gradient and len(gradient) != len(x):
        raise ValueError(f"the gradient has shape {gradient.shape}, but x0 has shape {x.shape}")
    return float(cost[0]), gradient

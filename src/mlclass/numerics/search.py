"""Run SciPy's minimisers, and carry on where they stop short of a minimum."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlclass.numerics.arrays import Array, as_array, require_finite
from mlclass.numerics.objective import Objective, evaluate
from mlclass.numerics.steps import count_step
from mlclass.numerics.survey import survey
from mlclass.numerics.threads import one_blas_thread

# The values of fminunc's info.
FLAT, SHORT_STEP, ONLY_ROUNDING, RAN_OUT, STUCK = 1, 2, 3, 0, -3

_TOL_FUN = 1e-8
# SciPy never begins a line search with a step above 1. On a magnified cost that cap does not bind,
# so its own estimate of the step is used, which spares two evaluations in five.
_CG_SIZE = 2.0**-20
_MAX_SETBACKS = 4  # fresh starts that gain next to nothing


class _SpentError(Exception):
    """The function has been called MaxFunEvals times."""


class Search:
    """One minimisation: the best x so far, and the cost at the start and after each iteration."""

    def __init__(self, f: Objective, x0: ArrayLike, settings: Mapping[str, Any]) -> None:
        start = np.atleast_1d(as_array(x0, "x0"))
        if start.size == 0:
            raise ValueError("x0 is empty")
        require_finite(start, "x0")
        self.f, self.shape, self.settings = f, start.shape, settings
        self.with_gradient = settings["GradObj"] == "on"
        self.calls = 0
        self.x = start.flatten()
        cost, self.gradient = self._call(self.x)
        if not (np.isfinite(cost) and np.isfinite(self.gradient).all()):
            raise ValueError(
                "the cost or its gradient is NaN or infinite at x0; is there NaN in the data?"
            )
        self.costs = [cost]
        self.first_gradient = self.gradient

    @property
    def result(self) -> Array:
        """x: flat if x0 was a vector, and otherwise in its shape."""
        return self.x if self.x.size == max(self.shape) else self.x.reshape(self.shape)

    def run(self, method: str, *, surveyed: bool = True) -> int:
        """Minimise by SciPy's "BFGS" or "CG", and return fminunc's info.

        A survey takes n-by-n matrices. Without one, the gradient alone has to tell.
        """
        import scipy.optimize  # noqa: F401 (first, so that its BLAS is kept to one thread too)

        tolerances = {"gtol": self.settings.get("TolFun", _TOL_FUN if surveyed else 0)}
        if method == "BFGS":
            tolerances["xrtol"] = self.settings.get("TolX", 0)
        try:
            # A line search tries wild points on purpose, where a textbook log loss overflows.
            with np.errstate(all="ignore"), one_blas_thread():
                size = _CG_SIZE if method == "CG" else 1
                status = self._descend(
                    method, tolerances | {"gtol": tolerances["gtol"] / size}, None, size
                )
                if status == 1:
                    return RAN_OUT
                flat = np.abs(self.gradient).max() <= tolerances["gtol"]
                if status == 0 and not flat:
                    return SHORT_STEP
                if flat and "TolFun" in self.settings:
                    return FLAT
                if not surveyed:
                    return ONLY_ROUNDING if self._gradient_has_vanished() else STUCK
                return self._finish(FLAT if flat else ONLY_ROUNDING)
        except _SpentError:
            return RAN_OUT

    def _finish(self, success: int) -> int:
        """Start again in even units, for as long as a survey finds that something is left."""
        setbacks = 0
        while True:
            cost, fall = self.costs[-1], self.costs[0] - self.costs[-1]
            found = survey(self._call, self.x, fall)
            little_left = found.gain <= 1e-8 * abs(cost) + 1e-18 * fall + 10 * found.rounding
            if np.isinf(cost) or (little_left and not found.conclusive):
                return STUCK
            if found.gain <= 1e-11 * abs(cost) + 1e-28 * fall + found.rounding:
                return success
            if len(self.costs) > self.settings["MaxIter"]:
                return RAN_OUT
            if not np.array_equal(found.lowest, self.x):
                self.costs.append(self._call(found.lowest)[0])
                count_step()
                self.x = found.lowest
            size = found.gain if 0 < found.gain < np.inf else 1
            if self._descend("BFGS", {"gtol": 1e-8}, found.units * np.sqrt(size), size) == 1:
                return RAN_OUT
            if not cost - self.costs[-1] > 0.01 * found.gain:
                if little_left:
                    return success
                setbacks += 1
                if self.costs[-1] == cost or setbacks == _MAX_SETBACKS:
                    return STUCK

    def _descend(
        self, method: Any, tolerances: Any, units: Array | None = None, size: float = 1
    ) -> int:
        """Run SciPy from x, on the cost over `size`, along `units` if given. Return its status."""
        from scipy.optimize import minimize

        origin = self.x

        def place(u: Array) -> Array:
            return u if units is None else origin + units @ u

        def objective(u: Array) -> Any:
            cost, gradient = self._call(place(u))
            if not self.with_gradient:
                return cost / size
            return cost / size, (gradient if units is None else gradient @ units) / size

        def record(intermediate_result: Any) -> None:
            self.x = place(intermediate_result.x).copy()
            self.costs.append(float(intermediate_result.fun * size))
            count_step()

        left = int(min(self.settings["MaxIter"], 1e18)) - (len(self.costs) - 1)
        start = origin if units is None else np.zeros(units.shape[1])
        if left <= 0 or start.size == 0:
            return 1 if left <= 0 else 0
        jacobian: Any = self.with_gradient or "3-point"
        options = tolerances | {"maxiter": left}
        result = minimize(
            objective, start, method=method, jac=jacobian, callback=record, options=options
        )
        self.gradient = result.jac * size
        return int(result.status)

    def _gradient_has_vanished(self) -> bool:
        """Has every slope all but gone? Each is held against its own first value."""
        first, last = np.abs(self.first_gradient), np.abs(self.gradient)
        return bool((last <= 1e-3 * first + 1e-5 * np.median(first))[first > 0].all())

    def _call(self, x: Array) -> tuple[float, Array]:
        if self.calls >= max(self.settings.get("MaxFunEvals", np.inf), 1):
            raise _SpentError
        self.calls += 1
        cost, gradient = evaluate(self.f, x.reshape(self.shape), self.with_gradient)
        return np.inf if np.isnan(cost) else cost, gradient  # a line search backs away from inf

"""Bring arguments into shape: float arrays, with vectors flat, or a ValueError that says why not.

Nothing here copies an array that is already float, so the cost functions stay as fast as their
formulas.
"""

from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

_FLOAT = np.dtype(float)
_NUMBERS = (Real, Decimal, np.bool_)


def as_array(value: ArrayLike, name: str = "the argument") -> Array:
    """Return real numbers of any shape and type as a float array."""
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths") from None
    if array.dtype == _FLOAT:
        return array
    if array.dtype == object and array.ndim:  # as from a table whose columns differ in type
        kinds = set(map(type, array.flat))
        others = sorted(kind.__name__ for kind in kinds if not issubclass(kind, _NUMBERS))
        if others:
            raise ValueError(f"{name} must hold real numbers, not entries of type {others[0]}")
    elif array.dtype.kind not in "biuf":
        found = type(value).__name__ if array.ndim == 0 else f"entries of type {array.dtype}"
        raise ValueError(f"{name} must hold real numbers, not {found}")
    return array.astype(float)


def as_vector(value: ArrayLike, name: str = "the argument") -> Array:
    """Return a list, row, column or single number as a flat float array."""
    array = as_array(value, name)
    if array.ndim == 1:
        return array
    if array.size != max(array.shape, default=1) and array.size:
        raise ValueError(
            f"{name} must be a vector but has shape {array.shape}; are the arguments swapped?"
        )
    return array.reshape(-1)


def as_vectors(
    a: ArrayLike, b: ArrayLike, names: tuple[str, str] = ("x1", "x2")
) -> tuple[Array, Array]:
    """Return two flat vectors of one length."""
    a, b = as_vector(a, names[0]), as_vector(b, names[1])
    if len(a) != len(b):
        raise ValueError(
            f"{names[0]} has shape {a.shape} and {names[1]} has shape {b.shape}, "
            "but they must be equally long"
        )
    return a, b


def as_matrix(value: ArrayLike, name: str = "X") -> Array:
    """Return a float matrix with a row per example. A flat vector is one feature: a column."""
    array = as_array(value, name)
    if array.ndim > 2:
        raise ValueError(f"{name} must be a matrix but has shape {array.shape}")
    if array.size == 0:
        raise ValueError(f"{name} is empty: it has shape {array.shape}")
    return array if array.ndim == 2 else array.reshape(-1, 1)


def as_inputs(X: ArrayLike, theta: ArrayLike) -> tuple[Array, Array]:
    """Return X as (m, n) and theta as (n,), both finite. A flat X is a single example."""
    X, theta = as_matrix(np.atleast_2d(as_array(X, "X"))), as_vector(theta, "theta")
    _require_a_column_per_parameter(X, theta)
    require_finite(X, "X")
    require_finite(theta, "theta")
    return X, theta


def as_problem(
    X: ArrayLike, y: ArrayLike, theta: ArrayLike, *, finite: bool = False
) -> tuple[Array, Array, Array]:
    """Return X as (m, n), y as (m,) and theta as (n,). With `finite`, refuse NaN and infinity."""
    X, y = as_data(X, y, finite=finite)
    theta = as_vector(theta, "theta")
    _require_a_column_per_parameter(X, theta)
    if finite:
        require_finite(theta, "theta")
    return X, y, theta


def as_data(
    X: ArrayLike,
    y: ArrayLike,
    names: tuple[str, str] = ("X", "y"),
    *,
    finite: bool = True,
    labels: bool = False,
) -> tuple[Array, Array]:
    """Return examples as (m, n) and their targets as (m,), free of NaN and infinity.

    With `labels`, y must be zeros and ones, and have both.
    """
    X, y = as_matrix(X, names[0]), as_vector(y, names[1])
    if len(X) != len(y):
        transposed = f"is {names[0]} transposed, or " if X.shape[1] == len(y) else ""
        raise ValueError(
            f"{names[0]} has shape {X.shape} and {names[1]} has shape {y.shape}, "
            f"but each needs one row per example; {transposed}are arguments swapped?"
        )
    if finite:
        require_finite(X, names[0])
        require_finite(y, names[1])
    if labels:
        require_labels(y, names[1])
    return X, y


def as_split(
    X: ArrayLike, y: ArrayLike, Xval: ArrayLike, yval: ArrayLike
) -> tuple[Array, Array, Array, Array]:
    """Return a training set and a validation set with the same features."""
    X, y = as_data(X, y)
    Xval, yval = as_data(Xval, yval, ("Xval", "yval"))
    if X.shape[1] != Xval.shape[1]:
        raise ValueError(
            f"X has shape {X.shape} and Xval has shape {Xval.shape}, but they need the same "
            "columns; does only one of them have a column of ones?"
        )
    return X, y, Xval, yval


def as_points(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Return labelled points of the plane: X as (m, 2), and y as (m,) zeros and ones."""
    X, y = as_data(X, y)
    if X.shape[1] != 2:
        raise ValueError(f"X has shape {X.shape}, but a plot needs two features and no ones")
    require_labels(y, both=False)
    return X, y


def as_indices(value: ArrayLike, n: int, name: str = "indices") -> Array:
    """Return positions in a vector of length n as flat integers."""
    indices = as_vector(value, name)
    wrong = indices[~((indices >= 0) & (indices < n) & (indices == np.floor(indices)))]
    if wrong.size:
        raise ValueError(
            f"{name} must be whole numbers from 0 to {n - 1}, but one is {wrong[0]:g}; "
            "indices start at 0"
        )
    return indices.astype(int)


def require_finite(array: Array, name: str) -> None:
    """Refuse NaN and infinity, and say where the first one is."""
    finite = np.isfinite(array)
    if not finite.all():
        where = tuple(np.argwhere(~finite)[0])
        what = "NaN" if np.isnan(array[where]) else "infinite"
        raise ValueError(
            f"{name}[{', '.join(map(str, where))}] is {what}; every value must be a finite number"
        )


def require_labels(y: Array, name: str = "y", *, both: bool = True) -> None:
    """Refuse labels other than 0 and 1 and, with `both`, a set that has one class only."""
    others = y[(y != 0) & (y != 1)]
    if others.size:
        raise ValueError(f"the labels in {name} must be 0 or 1, but one is {others[0]:g}")
    if both and y.min() == y.max():
        raise ValueError(
            f"{name} has one class only (every label is {y[0]:g}); training needs both"
        )


def _require_a_column_per_parameter(X: Array, theta: Array) -> None:
    if X.shape[1] != len(theta):
        lacks_ones = X.shape[1] + 1 == len(theta)
        cause = "does X lack its column of ones?" if lacks_ones else "are arguments swapped?"
        raise ValueError(
            f"X has shape {X.shape} and theta has shape {theta.shape}, "
            f"but theta needs one entry per column of X; {cause}"
        )

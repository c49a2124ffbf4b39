"""Bring the arguments of classifiers into shape: class labels, layers of weights, and pictures."""

import numpy as np
from numpy.typing import ArrayLike

from mlclass.numerics.arrays import Array, as_array, as_data, as_matrix, as_vector, require_finite
from mlclass.numerics.guards import check_setting


def as_classes(
    X: ArrayLike, y: ArrayLike, num_labels: int, *, finite: bool = True
) -> tuple[Array, Array]:
    """Return examples as (m, n), and their labels as (m,) integers from 0 to num_labels - 1."""
    check_setting("num_labels", num_labels, positive=True, whole=True)
    X, y = as_data(X, y, finite=finite)
    wrong = y[~((y >= 0) & (y < num_labels) & (y == np.floor(y)))]
    if wrong.size == 0:
        return X, y.astype(int)
    needed = f"whole numbers from 0 to {num_labels - 1}"
    if y.min() >= 1 and np.all(wrong == num_labels):
        remedy = "y % 10, since the digit files have 10 for 0" if num_labels == 10 else "y - 1"
        raise ValueError(
            f"the labels in y run from 1 to {num_labels}, but must be {needed}; pass {remedy}"
        )
    raise ValueError(f"the labels in y must be {needed}, but one is {wrong[0]:g}")


def as_layers(X: ArrayLike, **layers: ArrayLike) -> tuple[Array, ...]:
    """Return X as (m, n), and then the matrices of weights that it goes through, in their order.

    Each needs a column for the bias, and one for every unit before it. A flat X is one example.
    """
    arrays = {name: _as_rows(value, name) for name, value in {"X": X, **layers}.items()}
    before, units = "X", arrays["X"].shape[1]
    for name in layers:
        rows, columns = arrays[name].shape
        if columns != units + 1:
            if before == "X" and columns == units:
                cause = "does X already have a column of ones?"
            else:
                transposed = f"is {name} transposed, or " if rows == units + 1 else ""
                cause = f"{transposed}are arguments swapped?"
            raise ValueError(
                f"{before} has shape {arrays[before].shape}, so {name} needs {units + 1} columns, "
                f"bias included, but it has shape {(rows, columns)}; {cause}"
            )
        before, units = name, rows
    return tuple(arrays.values())


def as_network(
    nn_params: ArrayLike, sizes: tuple[int, int, int], X: ArrayLike, y: ArrayLike
) -> tuple[Array, Array, Array]:
    """Return flat nn_params, X and integer y, for layers of these sizes: input, hidden, output."""
    inputs, hidden, outputs = sizes
    check_setting("input_layer_size", inputs, positive=True, whole=True)
    check_setting("hidden_layer_size", hidden, positive=True, whole=True)
    X, y = as_classes(_one_or_many(X, y), y, outputs, finite=False)
    if X.shape[1] != inputs:
        ones = "; does X already have a column of ones?" if X.shape[1] == inputs + 1 else ""
        raise ValueError(f"X has shape {X.shape}, but input_layer_size is {inputs}{ones}")

    nn_params = as_vector(nn_params, "nn_params")
    needed = hidden * (inputs + 1) + outputs * (hidden + 1)
    if len(nn_params) != needed:
        raise ValueError(
            f"nn_params has {len(nn_params)} entries, but needs {needed}: Theta1 is "
            f"{hidden} by {inputs + 1} and Theta2 is {outputs} by {hidden + 1}, biases included"
        )
    return nn_params, X, y


def as_pictures(X: ArrayLike, width: int | None = None) -> Array:
    """Return rows of pixels, which go column by column, as (m, height, width)."""
    X = _as_rows(X, "X")
    m, n = X.shape
    width = round(n**0.5) if width is None else width
    check_setting("example_width", width, positive=True, whole=True)
    if n % width:
        bias = (n - 1) % width == 0
        advice = "does X still have its bias column?" if bias else "give another example_width"
        raise ValueError(f"rows of {n} pixels do not make pictures {width} wide; {advice}")
    return X.reshape(m, width, n // width).transpose(0, 2, 1)


def _as_rows(value: ArrayLike, name: str) -> Array:
    """A finite matrix, in which a flat vector is a single row."""
    matrix = as_matrix(np.atleast_2d(as_array(value, name)), name)
    require_finite(matrix, name)
    return matrix


def _one_or_many(X: ArrayLike, y: ArrayLike) -> ArrayLike:
    """With a single label, a flat X is a single example."""
    return np.atleast_2d(as_array(X, "X")) if np.size(y) == 1 else X

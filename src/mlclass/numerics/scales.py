"""Even out the features' scales and offsets, so that no solver's result depends on them.

A year beside its square, or a price beside a rate, makes the cost a valley so narrow that X' X
loses every digit, and a search stops far from the lowest point. In even units it is a round bowl.
"""

import numpy as np

from mlclass.numerics.arrays import Array

# Each is the share of a column's length that the other columns cannot account for.
_PLAINLY_NEW = 1e-4  # even X' X shows this much
_HARDLY_NEW = 3e-6  # of a column like this, the next power is lost in rounding
_NOT_NEW = 1e-13  # rounding explains this much


def even_units(X: Array, lambda_: float = 0) -> Array:
    """Return a matrix U for which U' (X' X + lambda L) U / m is the identity.

    Solve for the features X @ U, and multiply the result by U. Where the columns of X depend on
    one another, U has fewer, and so leads to the shortest of the equally good theta. Raises
    ValueError if rounding hides whether they do.
    """
    units = whiten(hessian_root(X, lambda_))
    if units.shape[1] < X.shape[1]:
        variation = np.abs(X - X[0]) / np.maximum(np.abs(X).max(axis=0), 1e-300)
        varies = variation.max(axis=0) > 1e-15  # by more than 0.1 + 0.2 differs from 0.3
        lost = np.flatnonzero(varies & (variation.mean(axis=0) < 3 * _NOT_NEW))
        if lost.size:
            raise ValueError(
                f"no minimum can be found: column {lost[0]} of X varies in its last digits only; "
                "subtract its mean"
            )
    return units


def hessian_root(X: Array, lambda_: float) -> Array:
    """A matrix A for which A' A = (X' X + lambda L) / m, the Hessian of the squared error."""
    m, n = X.shape
    if lambda_:
        X = np.vstack([X, np.sqrt(float(lambda_)) * np.eye(n)[1:]])
    return np.asarray(X / np.sqrt(m))


def whiten(A: Array, *, strict: bool = True) -> Array:
    """Return the shortest U for which A @ U is an orthonormal basis of A's columns.

    Unless `strict`, a column that rounding has made dependent on the others counts as dependent.
    """
    m, n = A.shape
    with np.errstate(all="ignore"):
        lengths = np.sqrt(np.einsum("ij,ij->j", A, A))
    if n <= m and ((lengths > 1e-150) & (lengths < 1e150)).all():
        squares, axes = np.linalg.eigh(A.T @ A / lengths / lengths[:, None])
        if squares[0] > _PLAINLY_NEW**2:
            return np.asarray(axes / np.sqrt(squares) / lengths[:, None])

    from scipy.linalg import qr, solve_triangular

    largest = np.where(A.any(axis=0), np.abs(A).max(axis=0), 1)  # so that no square overflows
    lengths = largest * np.maximum(np.linalg.norm(A / largest, axis=0), 1)
    R, order = qr(A / lengths, mode="r", pivoting=True)
    rank = int(np.sum(np.abs(R.diagonal()) > _NOT_NEW))
    if rank == 0:
        return np.zeros((n, 0))
    independent, dependent = R[:rank, :rank], R[:rank, rank:]
    inverse = solve_triangular(independent, np.eye(rank))
    recipes = _recipes(independent, inverse, dependent)
    if strict and rank < m:
        _require_clear_dependence(independent, recipes, order[rank:])
    mixture = np.hstack([np.eye(rank), recipes])[:, np.argsort(order)] * lengths
    return _shortest_solution(mixture, inverse)


def _recipes(independent: Array, inverse: Array, dependent: Array) -> Array:
    """How much of each independent column is in each dependent one, with exact zeros.

    A mere trace of a small column in a huge one would look like a cheap way to shorten theta.
    """
    recipes: Array = inverse @ dependent
    doubt = _NOT_NEW * np.linalg.norm(inverse, axis=1)
    for recipe, column in zip(recipes.T, dependent.T, strict=True):
        used = np.abs(recipe) > doubt
        if not used.all():
            amounts = np.linalg.lstsq(independent[:, used], column, rcond=0)[0]
            if np.linalg.norm(independent[:, used] @ amounts - column) <= _NOT_NEW:
                recipe[used], recipe[~used] = amounts, 0
    return recipes


def _require_clear_dependence(independent: Array, recipes: Array, columns: Array) -> None:
    """A column made of others that hardly differ may only seem so, as a timestamp's cube does."""
    for recipe, column in zip(recipes.T, columns, strict=True):
        if recipe.any() and np.linalg.norm(independent[:, recipe != 0], -2) < _HARDLY_NEW:
            raise ValueError(
                f"no minimum can be found: column {column} of X differs from a mixture of the "
                "others by no more than rounding; normalise a feature before taking its powers, "
                "or take fewer"
            )


def _shortest_solution(A: Array, B: Array) -> Array:
    """Return pinv(A) @ B, for independent rows. Sorting keeps the digits of A's small columns."""
    from scipy.linalg import qr, solve_triangular

    largest_first = np.argsort(-np.abs(A).max(axis=0), kind="stable")
    Q, R, order = qr(A.T[largest_first], mode="economic", pivoting=True)
    return np.asarray(Q @ solve_triangular(R, B[order], trans="T"))[np.argsort(largest_first)]

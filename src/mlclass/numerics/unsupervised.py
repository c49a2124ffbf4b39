"""Bring the arguments of k-means, PCA, Gaussians and ratings into shape, or say what is wrong."""

import numpy as np
from numpy.typing import ArrayLike

from mlclass.numerics.arrays import (
    Array,
    as_array,
    as_data,
    as_indices,
    as_matrix,
    as_vector,
    require_finite,
    require_labels,
)
from mlclass.numerics.guards import check_setting

ROUNDING = 1e-13  # a spread that is so small a share of a value is only its rounding error


def as_pool(X: ArrayLike, K: int, what: str = "points") -> Array:
    """Return finite points as (m, n), of which there are enough to draw K."""
    X = as_matrix(X)
    _require_enough(K, len(X), what)
    require_finite(X, "X")
    return X


def as_centroids(X: ArrayLike, centroids: ArrayLike) -> tuple[Array, Array]:
    """Return points as (m, n) and centroids as (K, n). A centroid may be NaN; a point may not."""
    centroids = as_matrix(centroids, "centroids")
    return _as_rows(X, centroids.shape[1], f"centroids has shape {centroids.shape}"), centroids


def as_clusters(X: ArrayLike, idx: ArrayLike, K: int) -> tuple[Array, Array]:
    """Return points as (m, n), and the cluster of each as (m,) integers from 0 to K - 1."""
    check_setting("K", K, positive=True, whole=True)
    X, idx = as_data(X, idx, ("X", "idx"))
    return X, as_indices(idx, K, "the entries of idx")


def as_projection(X: ArrayLike, U: ArrayLike, K: int) -> tuple[Array, Array]:
    """Return points as (m, n), and U with n rows and at least K columns."""
    U = _as_components(U, K)
    return _as_rows(X, len(U), f"U has shape {U.shape}"), U


def as_recovery(Z: ArrayLike, U: ArrayLike, K: int) -> tuple[Array, Array]:
    """Return projected points as (m, K), and U with at least K columns."""
    U = _as_components(U, K)
    return _as_rows(Z, K, f"K is {K}", "Z"), U


def as_gaussian(X: ArrayLike, mu: ArrayLike, Sigma2: ArrayLike) -> tuple[Array, Array, Array]:
    """Return X as (m, n), mu as (n,), and Sigma2 as (n,) variances or an (n, n) covariance."""
    mu, Sigma2 = as_vector(mu, "mu"), as_array(Sigma2, "Sigma2")
    n = len(mu)
    X = _as_rows(X, n, f"mu has shape {mu.shape}")
    if Sigma2.size == n == max(Sigma2.shape, default=1):
        Sigma2 = Sigma2.reshape(n)
    elif Sigma2.shape != (n, n):
        raise ValueError(
            f"Sigma2 has shape {Sigma2.shape}, but must be {n} variances, or a covariance "
            f"matrix of shape ({n}, {n})"
        )
    require_finite(mu, "mu")
    require_finite(Sigma2, "Sigma2")

    variances = Sigma2 if Sigma2.ndim == 1 else Sigma2.diagonal()
    for j in np.flatnonzero(variances <= (ROUNDING * mu) ** 2):
        if variances[j] < 0:
            raise ValueError(f"the variance of column {j} is {variances[j]:g}; it must be positive")
        raise ValueError(
            f"the variance of column {j} is zero: a feature that never changes has no density, "
            "so leave it out"
        )
    if Sigma2.ndim == 2:
        spread = np.sqrt(variances)
        _require_a_covariance(Sigma2 / spread / spread[:, None])
    return X, mu, Sigma2


def as_densities(yval: ArrayLike, pval: ArrayLike) -> tuple[Array, Array]:
    """Return labels of 0 and 1, and a finite density for each, as flat vectors."""
    pval = as_vector(pval, "pval")
    _, yval = as_data(pval, yval, ("pval", "yval"))
    require_labels(yval, "yval", both=False)
    return yval, pval


def as_ratings(Y: ArrayLike, R: ArrayLike) -> tuple[Array, Array]:
    """Return Y as floats and R as True and False, both (movies, users)."""
    Y, R = as_matrix(Y, "Y"), np.asarray(R)
    if R.shape != Y.shape:
        raise ValueError(
            f"Y has shape {Y.shape} and R has shape {R.shape}, but both need a row per movie "
            "and a column per user"
        )
    if R.dtype != bool:
        R = as_array(R, "R")
        if (others := R[(R != 0) & (R != 1)]).size:
            raise ValueError(f"R must hold 0 and 1 only, but has {others[0]:g}; is it Y?")
    cells = Y.ravel(
        "K"
    )  # their dot product is the quickest test, which every step of training runs
    if not np.isfinite(cells @ cells):  # a table may have NaN for "not rated"
        Y = np.where(R, Y, 0)
        require_finite(Y, "Y")
    return Y, R.astype(bool, copy=False)


def as_factors(
    params: ArrayLike, Y: Array, num_users: int, num_movies: int, num_features: int
) -> Array:
    """Return params as a flat vector, with `num_features` entries for each movie and user of Y."""
    sizes = {"num_users": num_users, "num_movies": num_movies, "num_features": num_features}
    for name, size in sizes.items():
        check_setting(name, size, positive=True, whole=True)
    if Y.shape != (num_movies, num_users):
        swapped = "; num_users comes first" if Y.shape == (num_users, num_movies) else ""
        raise ValueError(
            f"Y has shape {Y.shape}, but needs a row for each of {num_movies} movies and a "
            f"column for each of {num_users} users{swapped}"
        )
    params, needed = as_vector(params, "params"), sum(Y.shape) * int(num_features)
    if len(params) != needed:
        raise ValueError(
            f"params has {len(params)} entries, but {num_movies} movies and {num_users} users "
            f"with {num_features} features each need {needed}"
        )
    return params


def _as_rows(value: ArrayLike, n: int, because: str, name: str = "X") -> Array:
    """Return finite points as (m, n). A flat vector is one point or, if n is 1, one feature."""
    array = as_array(value, name)
    rows = as_matrix(np.atleast_2d(array) if n > 1 else array, name)
    if rows.shape[1] != n:
        raise ValueError(f"{name} has shape {array.shape}, but needs {n} column(s): {because}")
    require_finite(rows, name)
    return rows


def _as_components(U: ArrayLike, K: int) -> Array:
    U = as_matrix(U, "U")
    _require_enough(K, U.shape[1], "components in U")
    return U


def _require_enough(K: int, available: int, what: str) -> None:
    check_setting("K", K, positive=True, whole=True)
    if K > available:
        raise ValueError(f"K is {K}, which is more than the number of {what}, {available}")


def _require_a_covariance(correlations: Array) -> None:
    """Judged without units, so that a tiny variance beside a huge one is no fault."""
    if not np.allclose(correlations, correlations.T, atol=1e-6):
        raise ValueError("Sigma2 is not symmetric, so it is no covariance matrix")
    if np.linalg.eigvalsh(correlations)[0] <= ROUNDING * len(correlations):
        raise ValueError(
            "Sigma2 is singular, or not positive definite: is one feature made of the others, "
            "or are there too few examples?"
        )

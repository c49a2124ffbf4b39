import numpy as np

from ex5_biasvariance.polyFeatures import polyFeatures
from mlclass import Array, as_vectors


def polyDesign(X: Array, mu: Array, sigma: Array) -> Array:
    """Return what a polynomial model is given: ones, then the normalised powers of X.

    X is (m,). mu and sigma are (p,), from featureNormalize on the *training* set's powers: new
    examples must be scaled just as the training examples were. The result is (m, p + 1).
    """
    mu, sigma = as_vectors(mu, sigma, ("mu", "sigma"))
    X_norm = (polyFeatures(X, len(mu)) - mu) / sigma
    return np.column_stack([np.ones(len(X_norm)), X_norm])

"""A trained SVM, and the scores that it gives to new examples."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlclass.numerics.arrays import Array, as_array, as_matrix, require_finite
from mlclass.numerics.svm.kernels import (
    Gaussian,
    Kernel,
    KernelFunction,
    Linear,
    OfProduct,
    Pairwise,
)
from mlclass.numerics.threads import one_blas_thread


@dataclass(eq=False, repr=False)
class SvmModel:
    """The classifier  score(x) = sum_i alphas[i] * y[i] * kernelFunction(X[i], x) + b."""

    X: Array  # (s, n) the support vectors
    y: Array  # (s,) their labels, -1 or +1
    alphas: Array  # (s,) their multipliers, above 0 and at most C
    b: float
    w: Array  # (n,) sum_i alphas[i] * y[i] * X[i]: the weights, if the model is linear
    kernelFunction: KernelFunction
    support: Array  # (s,) the support vectors' rows in the training set
    _kernel: Kernel
    _intercept: float  # the b that goes with _kernel, which may have moved the origin

    @property
    def linear(self) -> bool:
        """Whether the kernel's values are the plain dot product, so that score(x) = w·x + b."""
        return isinstance(self._kernel, Linear)

    @property
    def slow(self) -> bool:
        """Whether every score takes a call of the kernel function per support vector."""
        return isinstance(self._kernel, Pairwise)

    def decision(self, X: ArrayLike) -> Array:
        """Return the signed score of each row of X. A single example may be a vector."""
        X = self._as_examples(X)
        if not self.linear:
            require_finite(X, "X")
        if isinstance(self._kernel, Pairwise):
            self._kernel.require_unchanged()
        with one_blas_thread(), np.errstate(all="ignore"):
            if isinstance(self._kernel, Linear):
                centre = self._kernel.centre
                scores: Array = (X - centre if centre.any() else X) @ self.w + self._intercept
            else:
                scores = self._kernel.sums(X, self.X, self.alphas * self.y) + self._intercept
        if not np.isfinite(scores).all():  # far quicker than looking through X first
            require_finite(X, "X")
            raise ValueError("X has values too large to score; scale them as in training")
        return scores

    def predict(self, X: ArrayLike) -> Array:
        """Return 1 where decision(X) is at least 0, and 0 elsewhere."""
        X = self._as_examples(X)
        # Single precision is far faster, and settles the sign of all but the closest calls.
        single = isinstance(self._kernel, Gaussian | OfProduct) and self._kernel.magnitude < 1e4
        if not single or len(X) * len(self.X) < 20_000:
            return (self.decision(X) >= 0).astype(int)
        require_finite(X, "X")
        with one_blas_thread(), np.errstate(all="ignore"):
            scores, doubt = self._rough_scores(X)
        if (close := ~((doubt < np.abs(scores)) & np.isfinite(scores))).any():
            scores[close] = self.decision(X[close])
        return (scores >= 0).astype(int)

    def _rough_scores(self, X: Array) -> tuple[Array, Array]:
        """Return the scores in single precision, and by how much each may be wrong."""
        kernel, beta = self._kernel, self.alphas * self.y
        error = float(np.finfo(np.float32).eps) * (4 + X.shape[1] ** 0.5 / 8)
        if isinstance(kernel, Gaussian):  # whose errors shrink with its values
            sums, mass = kernel.sums(X, self.X, np.array([beta, self.alphas]), np.float32)
            doubt = 2 * error * kernel.magnitude * (mass + 1e-6 * self.alphas.sum())
        else:
            sums = kernel.sums(X, self.X, beta, np.float32)
            doubt = error * kernel.sizes(X) * (self.alphas @ kernel.sizes(self.X))
        return sums + self.b, doubt + 1e-30

    def _as_examples(self, X: ArrayLike) -> Array:
        given, n = as_array(X, "X"), len(self.w)
        examples = as_matrix(given)
        if examples.shape == (n, 1):
            return examples.T
        if examples.shape[1] != n:
            cause = "is X transposed?" if len(examples) == n else "the SVM needs no column of ones"
            raise ValueError(
                f"X has shape {given.shape}, but the model was trained on {n} features; {cause}"
            )
        return examples

    def __getstate__(self) -> dict[str, object]:
        """Pickle a recognised kernel as its formula, since a lambda cannot be pickled."""
        return vars(self) | {"kernelFunction": self.kernelFunction if self.slow else self._kernel}

    def __repr__(self) -> str:
        vectors, features = self.X.shape
        return f"SvmModel({vectors} support vectors, {features} features, b={self.b:.6g})"

import numpy as np

from mlclass import Array, as_indices


def emailFeatures(word_indices: Array, n: int = 1899) -> Array:
    """Return an email's feature vector x, which says which words of the vocabulary it has.

        x_j = 1 if j is among word_indices, and 0 otherwise

    word_indices comes from processEmail. n is the size of the vocabulary, and x is (n,).
    """
    word_indices = as_indices(word_indices, n, "word_indices")  # integers below n, or a clear error

    ### BEGIN SOLUTION
    x = np.zeros(n)
    x[word_indices] = 1
    return x
    ### END SOLUTION

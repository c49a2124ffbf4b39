from typing import cast

import numpy as np

from ex3_multiclass.sigmoid import sigmoid
from mlclass import Array, as_layers


def predict(Theta1: Array, Theta2: Array, X: Array) -> Array:
    """Return, for every example, the class to which a neural network gives its largest output.

        a1 = (1, x)
        a2 = (1, sigmoid(Theta1 a1))
        a3 = sigmoid(Theta2 a2)

    Theta1 is (hidden units, n + 1) and Theta2 is (K, hidden units + 1), with the biases in their
    first columns. X is (m, n), with no column of ones yet; one example may be a vector.
    The result is (m,), with integers from 0 to K - 1.
    """
    X, Theta1, Theta2 = as_layers(X, Theta1=Theta1, Theta2=Theta2)  # matrices that fit, or an error
    m = len(X)

    ### BEGIN SOLUTION
    a1 = np.column_stack([np.ones(m), X])
    a2 = np.column_stack([np.ones(m), sigmoid(a1 @ Theta1.T)])
    z3 = a2 @ Theta2.T
    return cast(Array, np.argmax(z3, axis=1))  # the largest z3 has the largest sigmoid
    ### END SOLUTION

import numpy as np

from ex_svm.gaussianKernel import gaussianKernel
from ex_svm.svmPredict import svmPredict
from ex_svm.svmTrain import svmTrain
from mlclass import Array, as_split


def dataset3Params(X: Array, y: Array, Xval: Array, yval: Array) -> tuple[float, float]:
    """Return the C and sigma whose Gaussian SVM makes the fewest mistakes on the validation set.

    For every C and every sigma among the candidates, train on X (m, n) and y (m,) with

        svmTrain(X, y, C, lambda x1, x2: gaussianKernel(x1, x2, sigma))

    The validation error is the share of the rows of Xval (k, n) for which svmPredict differs from
    yval (k,). Among equal errors, take the smaller C, and then the smaller sigma.
    """
    X, y, Xval, yval = as_split(X, y, Xval, yval)  # flat vectors of floats, or a clear error
    candidates = [0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0]

    ### BEGIN SOLUTION
    lowest_error = np.inf
    for C in candidates:
        for sigma in candidates:
            model = svmTrain(X, y, C, lambda x1, x2: gaussianKernel(x1, x2, sigma))  # noqa: B023
            error = np.mean(svmPredict(model, Xval) != yval)
            if error < lowest_error:
                lowest_error, best = error, (C, sigma)
    return best
    ### END SOLUTION

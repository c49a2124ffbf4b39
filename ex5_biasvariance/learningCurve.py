import numpy as np

from ex5_biasvariance.linearRegCostFunction import linearRegCostFunction
from ex5_biasvariance.trainLinearReg import trainLinearReg
from mlclass import Array, as_split


def learningCurve(
    X: Array, y: Array, Xval: Array, yval: Array, lambda_: float
) -> tuple[Array, Array]:
    """Return error_train, error_val for models trained on the first 1, 2, ..., m examples.

    Each model is trained with lambda_. Its errors are costs without the penalty: on the
    examples that it was trained on, and on the whole validation set.

    X is (m, n) and Xval is (k, n), both with ones in the first column. y is (m,), yval is (k,).
    error_train and error_val are (m,); entry 0 belongs to the model trained on one example.
    """
    X, y, Xval, yval = as_split(X, y, Xval, yval)  # flat vectors of floats, or a clear error
    m = len(y)
    error_train, error_val = [], []  # append one error to each for every model

    ### BEGIN SOLUTION
    for size in range(1, m + 1):
        theta = trainLinearReg(X[:size], y[:size], lambda_)
        error_train.append(linearRegCostFunction(X[:size], y[:size], theta, 0)[0])
        error_val.append(linearRegCostFunction(Xval, yval, theta, 0)[0])
    return np.array(error_train), np.array(error_val)
    ### END SOLUTION

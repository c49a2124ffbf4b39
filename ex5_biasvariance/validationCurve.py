import numpy as np

from ex5_biasvariance.linearRegCostFunction import linearRegCostFunction
from ex5_biasvariance.trainLinearReg import trainLinearReg
from mlclass import Array, as_split, as_vector


def validationCurve(
    X: Array, y: Array, Xval: Array, yval: Array, lambda_vec: Array | None = None
) -> tuple[Array, Array, Array]:
    """Return lambda_vec, error_train, error_val: the errors of one model per lambda.

    Each model is trained on all of X and y with its own lambda. Its errors are costs without
    the penalty: on the training set, and on the validation set.

    X is (m, n) and Xval is (k, n), both with ones in the first column. y is (m,), yval is (k,).
    All three results have an entry for each lambda: the ten below, unless others are given.
    """
    X, y, Xval, yval = as_split(X, y, Xval, yval)  # flat vectors of floats, or a clear error
    if lambda_vec is None:
        lambda_vec = np.array([0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10])
    lambda_vec = as_vector(lambda_vec, "lambda_vec")  # library only
    error_train, error_val = [], []  # append one error to each for every lambda

    ### BEGIN SOLUTION
    for lambda_ in lambda_vec:
        theta = trainLinearReg(X, y, lambda_)
        error_train.append(linearRegCostFunction(X, y, theta, 0)[0])
        error_val.append(linearRegCostFunction(Xval, yval, theta, 0)[0])
    return lambda_vec, np.array(error_train), np.array(error_val)
    ### END SOLUTION

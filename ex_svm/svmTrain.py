from collections.abc import Callable

from mlclass import Array, SvmModel, fit_svm


def svmTrain(
    X: Array,
    Y: Array,
    C: float,
    kernelFunction: Callable[[Array, Array], float],
    tol: float = 1e-3,
    max_passes: int = 5,
) -> SvmModel:
    """Train a support vector machine.

    With the labels as y = -1 or +1 and K the kernel, this finds the alphas that

        maximise    sum_i alpha_i - 1/2 sum_i sum_j alpha_i alpha_j y_i y_j K(x_i, x_j)
        subject to  0 <= alpha_i <= C  and  sum_i alpha_i y_i = 0.

    X is (m, n), without a column of ones, and Y is (m,), of 0s and 1s. A larger C punishes margin
    violations harder; C = inf allows none. kernelFunction takes two examples and returns a number:

        svmTrain(X, Y, 1, linearKernel)
        svmTrain(X, Y, 1, lambda x1, x2: gaussianKernel(x1, x2, 0.1))

    Training stops when the KKT conditions hold within tol. max_passes has no effect: it is accepted
    so that calls ported from Octave work.

    The model holds the support vectors (the examples with alpha > 0) as X, y and alphas, their rows
    in the training set as support, the intercept b, the kernelFunction, and the weights
    w = sum_i alpha_i y_i x_i, which describe the boundary if the kernel is linear.
    """
    return fit_svm(X, Y, C, kernelFunction, tol)

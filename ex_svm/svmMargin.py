import numpy as np

from mlclass import SvmModel


@np.errstate(divide="ignore")  # without weights, the margin is infinitely wide
def svmMargin(model: SvmModel) -> float:
    """Return the width of a linear SVM's margin: from the line w . x + b = -1 to w . x + b = +1.

        width = 2 / ||w||,   where ||w|| is the length of w

    The weights are model.w, of shape (n,), and the intercept is model.b.
    """
    if not model.linear:  # library only
        raise ValueError("svmMargin needs a model that was trained with the linear kernel")

    ### BEGIN SOLUTION
    return float(2 / np.linalg.norm(model.w))
    ### END SOLUTION

import numpy as np

from mlclass import SvmModel


def svmMargin(model: SvmModel) -> float:
    """Return the width of a linear SVM's margin: from the line w . x + b = -1 to w . x + b = +1.

        width = 2 / ||w||,   where ||w|| is the length of w

    The weights are model.w, of shape (n,), and the intercept is model.b.
    """
    if not model.linear:
        raise ValueError("svmMargin needs a model that was trained with the linear kernel")

    ### BEGIN SOLUTION
    length = float(np.linalg.norm(model.w))
    return 2 / length if length > 0 else np.inf
    ### END SOLUTION

from ex_svm.plotData import plotData
from mlclass import Array, SvmModel, plot_level


def visualizeBoundaryLinear(X: Array, y: Array, model: SvmModel) -> None:
    """Draw the examples and the line w . x + b = 0 of an SVM with the linear kernel.

    X is (m, 2) and y is (m,).
    """
    if not model.linear:  # library only
        raise ValueError("the model's kernel is not linear; use visualizeBoundary")
    plotData(X, y)
    plot_level(lambda points: points @ model.w + model.b)

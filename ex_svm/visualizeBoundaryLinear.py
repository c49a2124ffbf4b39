from ex_svm.plotData import plotData
from mlclass import Array, SvmModel, plot_level


def visualizeBoundaryLinear(
    X: Array, y: Array, model: SvmModel, labels: tuple[str, str] = ("y = 1", "y = 0")
) -> None:
    """Draw the examples and the line w . x + b = 0 of an SVM with the linear kernel.

    X is (m, 2) and y is (m,). The labels go into the legend.
    """
    if not model.linear:  # library only
        raise ValueError("the model's kernel is not linear; use visualizeBoundary")
    plotData(X, y, labels)
    plot_level(lambda points: points @ model.w + model.b)

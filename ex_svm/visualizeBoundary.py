from ex_svm.plotData import plotData
from mlclass import Array, SvmModel, plot_level


def visualizeBoundary(
    X: Array, y: Array, model: SvmModel, labels: tuple[str, str] = ("y = 1", "y = 0")
) -> None:
    """Draw the examples and the curve on which the SVM's score is 0, for any kernel.

    X is (m, 2) and y is (m,). The labels go into the legend.
    """
    plotData(X, y, labels)
    plot_level(model.decision, grid=40 if model.slow else 120)

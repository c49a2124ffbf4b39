from ex_svm.visualizeBoundaryLinear import visualizeBoundaryLinear
from mlclass import Array, SvmModel, plot_level


def visualizeMargin(
    X: Array, y: Array, model: SvmModel, labels: tuple[str, str] = ("y = 1", "y = 0")
) -> None:
    """Draw a linear SVM's boundary, the edges of its margin and a ring round each support vector.

    X is (m, 2) and y is (m,). The labels go into the legend.
    """
    import matplotlib.pyplot as plt  # slow to import, so only when something is drawn

    visualizeBoundaryLinear(X, y, model, labels)
    for edge in (-1, 1):
        plot_level(model.decision, edge, label="Edges of the margin", dashed=True)
    x1, x2 = model.X.T
    plt.plot(x1, x2, "o", color="tab:red", mfc="none", markersize=14, label="Support vectors")

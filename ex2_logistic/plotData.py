from mlclass import Array, as_points


def plotData(X: Array, y: Array, labels: tuple[str, str] = ("y = 1", "y = 0")) -> None:
    """Draw examples on the current axes: a black + where y is 1, a yellow o where y is 0.

    X is (m, 2), without a column of ones, and y is (m,). The labels go into the legend.
    """
    import matplotlib.pyplot as plt  # slow to import, so only when something is drawn

    X, y = as_points(X, y)
    size = 7 if len(y) < 500 else 4.5
    plt.plot(X[y == 1, 0], X[y == 1, 1], "k+", markersize=size, label=labels[0])
    plt.plot(
        X[y == 0, 0], X[y == 0, 1], "ko", markersize=size, mfc="gold", mew=0.6, label=labels[1]
    )

from mlclass import Array, as_vectors


def plotData(x: Array, y: Array, xlabel: str = "", ylabel: str = "") -> None:
    """Draw the outflow y against the change in water level x, on the current axes."""
    import matplotlib.pyplot as plt  # slow to import, so only when something is drawn

    x, y = as_vectors(x, y, ("x", "y"))
    plt.plot(x, y, "x", color="tab:red", markersize=9, zorder=3, label="Training data")
    plt.xlabel(xlabel or "Change in water level (arbitrary units)")
    plt.ylabel(ylabel or "Outflow from the dam (arbitrary units)")

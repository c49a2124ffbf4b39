from mlclass import Array, as_vectors


def plotData(x: Array, y: Array, xlabel: str = "", ylabel: str = "") -> None:
    """Draw profit y against population x as red crosses, on the current axes."""
    import matplotlib.pyplot as plt  # slow to import, so only when something is drawn

    x, y = as_vectors(x, y, ("x", "y"))
    plt.plot(x, y, "x", color="tab:red", label="Training data")
    plt.xlabel(xlabel or "Population of the city (10,000s)")
    plt.ylabel(ylabel or "Profit ($10,000s)")

from mlclass import Array, as_vectors


def plotErrors(x: Array, error_train: Array, error_val: Array, xlabel: str) -> None:
    """Draw a learning curve or a validation curve on the current axes."""
    import matplotlib.pyplot as plt  # slow to import, so only when something is drawn

    error_train, error_val = as_vectors(error_train, error_val, ("error_train", "error_val"))
    plt.plot(x, error_train, "o-", markersize=4, clip_on=False, label="Training error")
    plt.plot(x, error_val, "o-", markersize=4, label="Validation error")
    plt.xlabel(xlabel)
    plt.ylabel("Error (half the mean squared error)")
    plt.ylim(bottom=0)

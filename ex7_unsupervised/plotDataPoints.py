from mlclass import Array, as_clusters


def plotDataPoints(X: Array, idx: Array, K: int) -> None:
    """Draw the points on the current axes, in a colour for each of the K clusters.

    X is (m, 2), or (m, 3) on 3-D axes. idx is (m,).
    """
    import matplotlib.pyplot as plt  # slow to import, so only when something is drawn

    X, idx = as_clusters(X, idx, K)
    ax = plt.gca()
    if X.shape[1] != (3 if ax.name == "3d" else 2):  # library only
        raise ValueError(f"X has shape {X.shape}, but needs a column for each axis of the plot")

    colours = plt.get_cmap("tab10" if K <= 10 else "tab20")
    dots = ax.scatter(*X.T, facecolors=colours(idx % colours.N), linewidths=0)
    dots.set(sizes=[18], label=f"Points, in {K} clusters", gid="latest")

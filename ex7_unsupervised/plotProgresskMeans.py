from ex7_unsupervised.drawLine import drawLine
from ex7_unsupervised.plotDataPoints import plotDataPoints
from mlclass import Array, as_centroids


def plotProgresskMeans(
    X: Array, centroids: Array, previous: Array, idx: Array, K: int, i: int
) -> None:
    """Add step i (from 0) of k-means to the current axes: the clusters, and each centroid's move.

    X is (m, 2) and idx is (m,). centroids and previous are (K, 2).
    """
    import matplotlib.pyplot as plt  # slow to import, so only when something is drawn

    previous, centroids = as_centroids(previous, centroids)
    for drawn in plt.gca().get_children():
        if drawn.get_gid() == "latest":  # of the step before, only the paths stay
            drawn.remove()

    plotDataPoints(X, idx, K)
    for before, after in zip(previous, centroids, strict=True):
        drawLine(before, after, color="black", linewidth=1, marker="x", markersize=5)
    label = f"Centroids after step {i + 1}"
    plt.plot(*centroids.T, "kx", markersize=14, markeredgewidth=3, label=label, gid="latest")

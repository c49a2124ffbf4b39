import numpy as np

from ex8_recommender.multivariateGaussian import multivariateGaussian
from mlclass import Array, as_gaussian


def visualizeFit(X: Array, mu: Array, sigma2: Array) -> None:
    """Draw the (m, 2) points X on the current axes, with contours of the Gaussian's density.

    From one contour to the next, the density falls a thousandfold.
    """
    import matplotlib.pyplot as plt  # slow to import, so only when something is drawn

    X, mu, sigma2 = as_gaussian(X, mu, sigma2)
    if len(mu) != 2:  # library only
        raise ValueError(f"X has shape {X.shape}, but a plot needs two features")
    u, v = np.meshgrid(np.linspace(0, 35, 71), np.linspace(0, 35, 71))
    p = multivariateGaussian(np.column_stack([u.ravel(), v.ravel()]), mu, sigma2).reshape(u.shape)

    plt.plot(
        *X.T, "x", color="tab:blue", markersize=5, markeredgewidth=1, label="Examples", zorder=1
    )
    powers = np.log10(np.maximum(p, 1e-300))  # contours of the logarithm come out smooth
    lines = plt.contour(u, v, powers, range(-20, 0, 3), colors="grey", linestyles="-", linewidths=1)
    plt.clabel(lines, fmt="1e%d", fontsize=8)
    plt.plot([], [], color="grey", linewidth=1, label="Equal density")  # for the legend

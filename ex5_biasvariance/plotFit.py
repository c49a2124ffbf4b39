import numpy as np

from ex5_biasvariance.polyDesign import polyDesign
from mlclass import Array, as_vector


def plotFit(min_x: float, max_x: float, mu: Array, sigma: Array, theta: Array, p: int) -> None:
    """Draw a fitted polynomial of degree p on the current axes, a little beyond min_x and max_x.

    mu and sigma are (p,), from featureNormalize, and theta is (p + 1,).
    """
    import matplotlib.pyplot as plt  # slow to import, so only when something is drawn

    mu, theta = as_vector(mu, "mu"), as_vector(theta, "theta")
    if len(mu) != p or len(theta) != p + 1:  # library only
        raise ValueError(
            f"mu has shape {mu.shape} and theta has shape {theta.shape}, "
            f"but degree p = {p} needs ({p},) and ({p + 1},)"
        )

    beyond = 0.15 * (max_x - min_x)
    x = np.linspace(min_x - beyond, max_x + beyond, 400)
    plt.plot(
        x, polyDesign(x, mu, sigma) @ theta, color="tab:green", label=f"Polynomial of degree {p}"
    )

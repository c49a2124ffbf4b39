"""Draw the curve on which a score takes a given value, as every decision boundary is drawn."""

from collections.abc import Callable

import numpy as np

from mlclass.numerics.arrays import Array


def plot_level(
    score: Callable[[Array], Array],
    level: float = 0,
    *,
    label: str = "Decision boundary",
    dashed: bool = False,
    grid: int = 120,
) -> None:
    """Draw score(points) = level across the current axes. `score` maps (k, 2) to (k,)."""
    import matplotlib.pyplot as plt

    axes = plt.gca()
    xlim, ylim = axes.get_xlim(), axes.get_ylim()
    u, v = np.meshgrid(np.linspace(*xlim, grid), np.linspace(*ylim, grid))
    z = score(np.column_stack([u.ravel(), v.ravel()])).reshape(u.shape)

    style, width = ("--", 1.2) if dashed else ("-", 2.2)
    if z.min() < level < z.max():
        axes.contour(u, v, z, [level], colors="tab:blue", linestyles=style, linewidths=width)
        axes.plot([], [], style, color="tab:blue", linewidth=width, label=label)  # for the legend
    axes.set(xlim=xlim, ylim=ylim)

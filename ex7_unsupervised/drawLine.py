from typing import Any

from mlclass import Array, as_vectors


def drawLine(p1: Array, p2: Array, **style: Any) -> None:
    """Join the points p1 and p2 on the current axes. The style is as for plt.plot."""
    import matplotlib.pyplot as plt  # slow to import, so only when something is drawn

    p1, p2 = as_vectors(p1, p2, ("p1", "p2"))
    if len(p1) != 2:  # library only
        raise ValueError(f"p1 has shape {p1.shape}, but a point of a plot has two coordinates")
    plt.plot([p1[0], p2[0]], [p1[1], p2[1]], **style)

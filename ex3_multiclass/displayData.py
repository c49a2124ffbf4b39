import math

import numpy as np

from mlclass import Array, as_pictures


def displayData(X: Array, example_width: int | None = None) -> Array:
    """Draw the rows of X as a mosaic of grey pictures on the current axes, and return the mosaic.

    X is (m, n): a picture in each row, with its pixels column by column. One picture may be a
    vector. Pictures are square unless example_width says otherwise. Each is scaled to [-1, 1].
    """
    import matplotlib.pyplot as plt  # slow to import, so only when something is drawn

    pictures = as_pictures(X, example_width)  # (m, height, width), or a clear error
    m, height, width = pictures.shape
    rows = math.isqrt(m)
    columns = math.ceil(m / rows)

    mosaic = np.full((1 + rows * (height + 1), 1 + columns * (width + 1)), -1.0)  # black lines
    for i, picture in enumerate(pictures):
        top = 1 + i // columns * (height + 1)
        left = 1 + i % columns * (width + 1)
        largest = np.abs(picture).max() or 1  # a blank picture stays blank
        mosaic[top : top + height, left : left + width] = picture / largest

    plt.imshow(mosaic, cmap="gray", vmin=-1, vmax=1, interpolation="nearest")
    plt.axis("off")
    return mosaic

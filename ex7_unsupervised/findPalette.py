import numpy as np

from ex7_unsupervised.kMeansInitCentroids import kMeansInitCentroids
from ex7_unsupervised.runkMeans import runkMeans
from mlclass import Array, as_pool


def findPalette(pixels: Array, K: int, max_iters: int, seed: int = 0) -> Array:
    """Return (K, 3) colours that stand for the (m, 3) pixels: the centroids of k-means.

    Two centroids that start alike waste one of them, so they start at different colours. If
    the pixels have fewer than K colours, the palette has just those.
    """
    pixels = as_pool(pixels, K, "pixels")  # at least K of them, or a clear error
    colours = np.unique(pixels, axis=0)
    start = kMeansInitCentroids(colours, min(K, len(colours)), seed)
    palette, _ = runkMeans(pixels, start, max_iters)
    return palette

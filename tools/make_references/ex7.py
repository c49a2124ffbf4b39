"""Exercise 7, from scikit-learn.

The reference for the course's faces is only a shape. To rebuild it without that file, put any
5000 x 1024 matrix X in its place: the reference then holds for the real file, by its blob id.
"""

from typing import Any

import numpy as np
from matplotlib.image import imread
from scipy.io import loadmat
from scipy.stats import zscore
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import pairwise_distances_argmin

from mlclass import Array
from mlclass.files.sources import Source
from tools.make_references.oracles import between

START = np.array([[3.0, 3], [6, 2], [8, 5]])


def pixels_of(source: Source) -> Array:
    shades: Array = np.round(255 * imread(source.find("bird_small.png")).astype(float)) / 255
    return shades.reshape(-1, 3)


def ex7(source: Source) -> dict[str, Any]:
    X, pixels = loadmat(source.find("ex7data2.mat"))["X"], pixels_of(source)
    one, ten = (KMeans(3, init=START, n_init=1, max_iter=k, tol=0).fit(X) for k in (1, 10))
    palettes = [
        KMeans(16, init="random", n_init=1, max_iter=10, tol=0, random_state=seed).fit(pixels)
        for seed in range(9)
    ]
    m = len(pixels)
    typical = float(np.median([each.inertia_ for each in palettes])) / m  # the start is random
    return {
        "closest centroids, first three (0-based)": pairwise_distances_argmin(X[:3], START),
        "centroids after one step": one.cluster_centers_,
        "centroids after ten steps": ten.cluster_centers_,
        "cluster sizes": np.bincount(ten.labels_),
        "distortion": ten.inertia_ / len(X),
        "picture, distortion": between(round(typical * 2 / 3, 4), round(typical * 4 / 3, 4)),
        "picture, bits before and after": [24 * m, 4 * m + 24 * 16],
    }


def ex7_pca(source: Source) -> dict[str, Any]:
    X, pixels = loadmat(source.find("ex7data1.mat"))["X"], pixels_of(source)
    X_norm = zscore(X, ddof=1)
    model = PCA().fit(X_norm)
    top = -np.sign(model.components_[0, 0]) * model.components_[0]
    spreads = PCA().fit(zscore(pixels, ddof=1)).explained_variance_  # which divides by m - 1
    found = {
        "mean": X.mean(axis=0),
        "top component": top,
        "variances": model.explained_variance_ * (1 - 1 / len(X)),
        "first projection": X_norm[0] @ top,
        "first recovery": (X_norm[0] @ top) * top,
        "pixels, variances": spreads * (1 - 1 / len(pixels)),
    }
    if source.has("ex7faces.mat"):
        found["faces, shape of Z"] = [len(loadmat(source.find("ex7faces.mat"))["X"]), 100]
    return found

"""Principal components: of points in a plane, of small grey pictures, and of a picture's pixels."""

import numpy as np

from ex7_unsupervised.displayData import displayData
from ex7_unsupervised.drawLine import drawLine
from ex7_unsupervised.featureNormalize import featureNormalize
from ex7_unsupervised.findClosestCentroids import findClosestCentroids
from ex7_unsupervised.findPalette import findPalette
from ex7_unsupervised.pca import pca
from ex7_unsupervised.plotDataPoints import plotDataPoints
from ex7_unsupervised.projectData import projectData
from ex7_unsupervised.recoverData import recoverData
from mlclass import Lesson, read_picture, run_driver

# Settings to play with
K = 100  # components to keep, of the grey pictures' 1,024


def main(lesson: Lesson) -> None:
    lesson.part("The data")
    X = lesson.variables("ex7data1.mat", X=("m", 2))
    lesson.say(f"{len(X)} points, with two features each.")
    if ax := lesson.figure("data", "Two features that rise together"):
        ax.plot(*X.T, "o", fillstyle="none", label="Points")
        ax.update_datalim([(0.7, 2.2), (6.3, 7.8)])  # show at least this much
        ax.set(xlabel="$x_1$", ylabel="$x_2$", aspect="equal")

    lesson.part("Principal components")
    X_norm, mu, sigma = featureNormalize(X)
    U, S = pca(X_norm)
    U = U * np.where(U[0] > 0, -1, 1)  # either sign is right; take the handout's
    lesson.report("mean", mu)
    lesson.report("top component", U[:, 0])
    lesson.report("variances", S)
    if ax := lesson.figure("components", "The first component follows the greatest spread"):
        ax.plot(*X.T, "o", fillstyle="none", label="Points")
        for k, name in enumerate(["First", "Second"]):
            tip = mu + 1.5 * S[k] * U[:, k] * sigma  # sigma undoes the normalising
            drawLine(mu, tip, color=["black", "tab:red"][k], linewidth=3, label=f"{name} component")
        ax.update_datalim([(0.7, 2.2), (6.3, 7.8)])
        ax.set(xlabel="$x_1$", ylabel="$x_2$", aspect="equal")

    lesson.part("From two features to one, and back")
    Z = projectData(X_norm, U, 1)
    lesson.report("first projection", Z[0])
    X_rec = recoverData(Z, U, 1)
    lesson.report("first recovery", X_rec[0])
    if ax := lesson.figure("projection", "Each point is recovered on the first component's line"):
        ax.plot(*np.stack([X_norm, X_rec]).transpose(2, 0, 1), ":", color="grey", linewidth=1)
        ax.plot(*X_norm.T, "o", fillstyle="none", label="Normalised points")
        ax.plot(*X_rec.T, "o", color="tab:red", markersize=4, label="Recovered")
        ax.update_datalim([(-3.8, -3.8), (2.8, 2.8)])
        ax.set(xlabel="$x_1$, normalised", ylabel="$x_2$, normalised", aspect="equal")

    lesson.part("Grey pictures of 1,024 pixels", K=K)
    try:  # the course's file has faces, and the bundled one has clothes
        pictures = lesson.variables("ex7faces.mat", X=("pictures", 1024))
    except FileNotFoundError:  # it is large, so many copies of the course lack it
        lesson.say("This part is left out, since the data has no ex7faces.mat.")
    else:
        if lesson.figure("pictures", "The first pictures: each is one example", picture=True):
            displayData(pictures[:100])
        normalised, means, deviations = featureNormalize(pictures)
        components, variances = pca(normalised)
        if lesson.figure("eigenpictures", "The first 36 components, as pictures", picture=True):
            displayData(components[:, :36].T)

        codes = projectData(normalised, components, K)
        lesson.report("faces, shape of Z", codes.shape)
        lesson.say(f"They keep {np.sum(variances[:K]) / np.sum(variances):.1%} of the variance.")
        recovered = recoverData(codes[:100], components, K) * deviations + means
        if lesson.figure("recovered", "Pictures and their recoveries", panels=2, picture=True):
            lesson.panel("Original: 1,024 numbers each")
            displayData(pictures[:100])
            lesson.panel(f"Recovered from {K}")
            displayData(recovered)

    lesson.part("Seeing three dimensions in two")
    pixels = lesson.read("bird_small.png", read_picture).reshape(-1, 3)
    with lesson.progress("k-means", steps=10):
        palette = findPalette(pixels, 16, 10)
    shown = np.random.default_rng(0).permutation(len(pixels))[:1000]
    idx = findClosestCentroids(pixels[shown], palette)
    if ax := lesson.figure("pixels_3d", "A picture's pixels, as points", three_d=True):
        plotDataPoints(pixels[shown], idx, len(palette))
        ax.set(xlabel="Red", ylabel="Green", zlabel="Blue")
        ax.tick_params(labelsize=9, pad=0)

    pixels_norm, _, _ = featureNormalize(pixels)
    directions, spreads = pca(pixels_norm)
    lesson.report("pixels, variances", spreads)
    if ax := lesson.figure("pixels_2d", "The same pixels, on their first two components"):
        plotDataPoints(projectData(pixels_norm[shown], directions, 2), idx, len(palette))
        ax.set(xlabel="First component", ylabel="Second component")


if __name__ == "__main__":
    run_driver(main)

"""k-means: three clusters of points, and then a picture in sixteen colours."""

import numpy as np

from ex7_unsupervised.computeCentroids import computeCentroids
from ex7_unsupervised.findClosestCentroids import findClosestCentroids
from ex7_unsupervised.findPalette import findPalette
from ex7_unsupervised.runkMeans import runkMeans
from mlclass import Lesson, Photograph, read_picture, run_driver

# Settings to play with
start = [[3, 3], [6, 2], [8, 5]]  # the first centroids of the points
K = 16  # colours for the picture
max_iters = 10  # steps of k-means on the picture
seed = 0
image: str | None = None  # the name of a picture of yours, to compress in place of ours

OPTIONS = {"image": ("--image FILE", "compress your own picture (PNG or JPEG)")}
SAMPLE = 2000  # so many pixels of your picture choose its colours, however large it is


def main(lesson: Lesson) -> None:
    lesson.part("Assigning points to centroids", start=start)
    X = lesson.variables("ex7data2.mat", X=("m", 2))
    initial_centroids = np.array(start, dtype=float)
    first_idx = findClosestCentroids(X, initial_centroids)
    lesson.report("closest centroids, first three (0-based)", first_idx[:3])

    lesson.part("Moving the centroids", start=start)
    lesson.report("centroids after one step", computeCentroids(X, first_idx, len(start)))

    lesson.part("Ten steps of k-means", start=start)
    if ax := lesson.figure("clusters", "Each centroid walks to the middle of a cluster"):
        ax.set(xlabel="$x_1$", ylabel="$x_2$", aspect="equal")
    centroids, idx = runkMeans(X, initial_centroids, 10, plot_progress=bool(ax))
    lesson.report("centroids after ten steps", centroids)
    lesson.report("cluster sizes", np.bincount(idx, minlength=len(start)))
    lesson.report("distortion", np.mean(np.sum((X - centroids[idx]) ** 2, axis=1)))

    lesson.part("Choosing a picture's colours", K=K, max_iters=max_iters, seed=seed)
    if image:
        photograph = lesson.read_own(image, Photograph)
        A, num_pixels = photograph.preview(), photograph.num_pixels
        pixels = photograph.sample(SAMPLE, seed)
    else:
        A = lesson.read("bird_small.png", read_picture)  # (height, width, 3), from 0 to 1
        pixels = A.reshape(-1, 3)  # a row of red, green and blue for each pixel
        num_pixels = len(pixels)
    with lesson.progress("k-means", steps=max_iters):
        palette = findPalette(pixels, K, max_iters, seed)
    if len(palette) < K:
        lesson.say(f"Fewer than {K} colours were found, so the palette has just {len(palette)}.")
    painted = palette[findClosestCentroids(pixels, palette)]  # each pixel's nearest colour
    whose = "your picture" if image else "picture"
    lesson.report(f"{whose}, distortion", np.mean(np.sum((pixels - painted) ** 2, axis=1)))

    lesson.part("The picture in those colours", K=K)
    bits = int(np.ceil(np.log2(len(palette))))  # enough to number the colours
    before, after = 24 * num_pixels, bits * num_pixels + 24 * len(palette)
    lesson.report(f"{whose}, bits before and after", [before, after])
    if image:
        saved = photograph.save_in(palette)
        print(f"  Saved at full size as {saved} ({saved.stat().st_size / 1000:,.1f} KB)")
        compressed = Photograph(saved).preview()
    else:
        compressed = painted.reshape(A.shape)
    title = f"Compressed to {after / before:.0%} of the bits"
    if lesson.figure("own_picture" if image else "picture", title, panels=2, picture=True):
        lesson.panel("Original: 24-bit pixels").imshow(A)
        lesson.panel(f"A palette of {len(palette)}: {bits}-bit pixels").imshow(compressed)


if __name__ == "__main__":
    run_driver(main)

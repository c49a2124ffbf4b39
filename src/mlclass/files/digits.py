"""Turn a drawing or a photograph of a digit into a row like those of the digit files.

Those are MNIST's: light on dark, fitted into a box five sevenths of the frame wide, and centred on
their centre of mass. A small network reads nothing else, and expects their bold strokes too.
"""

from pathlib import Path

import numpy as np

from mlclass.files.pictures import open_picture
from mlclass.numerics.arrays import Array

SIDE = 20  # pixels
BOX = 5 / 7  # the digit's longer side, as a share of the frame's
STROKE = 0.125  # a typical stroke's width, as a share of that longer side
SLANT = -0.14  # how far a typical digit runs to the right for each pixel down
LONGEST = 800  # pixels; a larger picture is shrunk first
FAINTEST = 0.04  # the least contrast that counts as ink, where black on white is 1


def read_digit(path: str | Path) -> Array:
    """Return the one digit in a picture as 400 pixels, column by column, with 0 for the paper.

    It may be dark on light or light on dark, and of any size, anywhere in the picture.
    A file that is no picture, or is a blank one, raises ValueError.
    """
    for paper in ("white", "black"):  # behind transparency; a white pen shows only on the second
        grey = np.asarray(open_picture(path, LONGEST, paper).convert("F")) / 255
        ink = _ink(grey)
        grain = np.quantile(np.abs(np.diff(grey.ravel(), prepend=0)), 0.25)
        if (
            ink.max() >= FAINTEST + 12 * grain
        ):  # the grain alone reaches about 11 times that quartile
            return _framed(_bold(_cut_out(ink))).ravel(order="F")
    raise ValueError(f"{path} looks blank; draw one large digit on a plain background")


def _ink(grey: Array) -> Array:
    """How far each pixel stands out from the paper round it, whose lighting may be uneven."""
    from scipy import ndimage

    border = np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])
    paper = np.median(border)
    if min(np.mean(np.abs(part - paper) < 0.02) for part in (border, grey)) > 0.4:
        reach = max(grey.shape) // 5 + 2  # plain paper, which a bold digit may fill to the edge
        padded = around = np.pad(grey, reach, constant_values=paper)
    else:
        reach = max(grey.shape) // 12 + 2  # a photograph, perhaps with the table round the paper
        padded, around = np.pad(grey, reach, "edge"), np.pad(grey, reach, "reflect")

    # A top-hat filter keeps whatever is narrower than its window: strokes, but not shadows.
    inside = (slice(reach, -reach),) * 2
    dark = ndimage.black_tophat(padded, 2 * reach + 1, mode="nearest")[inside]
    light = ndimage.white_tophat(padded, 2 * reach + 1, mode="nearest")[inside]

    # One of the two has the strokes, and the other the gaps between them. Gaps have the shade of
    # most of their surroundings, so only strokes keep sharp edges when that is taken away.
    step = reach // 6 + 1
    usual = ndimage.median_filter(around[::step, ::step], 2 * (reach // step) - 1, mode="nearest")
    cells = np.ix_(*((np.arange(n) + reach) // step for n in grey.shape))
    darker = ndimage.minimum_filter(usual, 3)[cells] - grey  # than any cell nearby
    lighter = grey - ndimage.maximum_filter(usual, 3)[cells]
    is_dark = _sharpness(np.clip(darker, 0, dark)) >= _sharpness(np.clip(lighter, 0, light))
    ink = dark if is_dark else light
    return np.asarray(np.maximum(ink - np.quantile(ink, 0.25), 0))  # less the paper's grain


def _sharpness(ink: Array) -> float:
    """Large where there are long, steep edges. The fourth power makes grain count for nothing."""
    return sum(float(np.sum(np.square(np.diff(ink, axis=axis) ** 2))) for axis in (0, 1))


def _cut_out(ink: Array) -> Array:
    """Crop to the main group of strokes, without specks and faint ruled lines. Full ink is 1."""
    from scipy import ndimage

    ink = np.minimum(ink / np.quantile(ink[ink > 0.45 * ink.max()], 0.75), 1)
    pieces, _ = ndimage.label(ink > 0.4, np.ones((3, 3)))
    sizes = np.bincount(pieces.ravel(), weights=ink.ravel() > 0.6)  # a stroke may fade in places
    marked = (sizes > sizes.max() / 30)[pieces]

    # Pieces that are near each other belong together: the pen was lifted.
    gap = max(int(np.ptp(at)) for at in np.nonzero(pieces == sizes.argmax())) // 3 + 2
    groups, _ = ndimage.label(ndimage.maximum_filter(marked, gap))
    digit = marked & (groups == np.bincount(groups[marked]).argmax())
    window = ndimage.find_objects(digit.astype(int))[0]
    return np.asarray(ink * ndimage.maximum_filter(digit, 3))[window]


def _bold(ink: Array) -> Array:
    """Return where the strokes are, at a size that leaves no steps, with thin ones thickened."""
    from scipy import ndimage

    zoom = -(-120 // max(ink.shape))
    fine = ndimage.zoom(ink, zoom, order=1, mode="grid-constant", grid_mode=True)
    strokes = np.pad(fine > 0.5, max(fine.shape) // 8)
    # Across a stroke of width w, the mean distance to its edge is w / 4.
    width = 4 * (ndimage.distance_transform_edt(strokes)[strokes].mean() - 0.5)
    growth = max(STROKE * max(fine.shape) - width, 0) / (1 - STROKE) / 2
    return np.asarray(ndimage.distance_transform_edt(~strokes) <= growth)


def _framed(strokes: Array) -> Array:
    """Shrink a square round the strokes' centre of mass, leaning halfway to the typical slant."""
    from PIL import Image

    rows, columns = np.nonzero(strokes)
    lean = np.clip(np.cov(rows, columns)[0, 1] / rows.var() - SLANT, -1, 1) / 2
    side = round((max(np.ptp(rows), np.ptp(columns - lean * rows)) + 1) / BOX)
    middle = side * 14.5 / 28  # MNIST's centre is the middle of pixel 14 of 28
    top, left = rows.mean() + 0.5 - middle, columns.mean() + 0.5 - middle * (1 + lean)
    square = Image.fromarray(strokes.astype(np.float32)).transform(
        (side, side), Image.Transform.AFFINE, (1, lean, left, 0, 1, top)
    )
    return np.asarray(square.resize((SIDE, SIDE), Image.Resampling.BICUBIC), dtype=float)

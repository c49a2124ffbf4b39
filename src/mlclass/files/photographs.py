"""Repaint a user's picture in a few colours, at full size, without turning it all into floats."""

import io
import math
from itertools import count
from pathlib import Path

import numpy as np

from mlclass.files.pictures import as_floats, open_picture
from mlclass.files.writing import write_file
from mlclass.numerics.arrays import Array

MAX_COLOURS = 256  # in the palette of a PNG file
PREVIEW = 700  # pixels along the longer side


class Photograph:
    """A picture file of any size. Colours go in and out as rows of three floats in [0, 1]."""

    def __init__(self, path: str | Path) -> None:
        self._name, self._image = Path(path).stem, open_picture(path)
        self.num_pixels = self._image.width * self._image.height

    def sample(self, size: int, seed: int = 0) -> Array:
        """Return `size` of the pixels, drawn at random, or all of them if there are no more.

        Of a drawing in a few colours, even the thinnest line's colour is among them.
        """
        few = self._image.getcolors(min(size, MAX_COLOURS)) if self.num_pixels > size else None
        colours = [colour for _, colour in few or []]
        rng = np.random.default_rng(seed)
        places = rng.choice(
            self.num_pixels, min(size, self.num_pixels) - len(colours), replace=False
        )
        rows, columns = np.divmod(places, self._image.width)
        pixels = map(self._image.getpixel, zip(columns.tolist(), rows.tolist(), strict=True))
        return as_floats([*colours, *pixels])

    def preview(self) -> Array:
        """Return the picture as (height, width, 3), shrunk if it is too large for a figure."""
        return as_floats(self._image.reduce(math.ceil(max(self._image.size) / PREVIEW)))

    def save_in(self, palette: Array) -> Path:
        """Give each pixel its nearest colour, save a PNG in the current folder and return its path.

        The name is new, such as cat_16_colours.png, unless that file holds this very result.
        """
        from PIL import Image

        if len(palette) > MAX_COLOURS:
            raise ValueError(
                f"K is {len(palette)}, but a PNG's palette holds {MAX_COLOURS} colours"
            )
        if not np.isfinite(palette).all():
            raise ValueError("a centroid is NaN or infinite, so it is no colour")
        colours, content = Image.new("P", (1, 1)), io.BytesIO()
        colours.putpalette(np.round(255 * np.clip(palette, 0, 1)).astype(np.uint8).tobytes())
        repainted = self._image.quantize(palette=colours, dither=Image.Dither.NONE)
        repainted.info = {}  # the original's colour profile may be one for grey, or for ink
        repainted.save(content, "PNG", compress_level=4)

        path = first = Path(f"{self._name[:60]}_{len(palette)}_colours.png")
        for number in count(2):
            try:
                write_file(path, content.getvalue())
                break
            except FileExistsError:
                path = first.with_stem(f"{first.stem}_{number}")
        return path

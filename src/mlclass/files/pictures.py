"""Read a picture as a viewer shows it: upright, in colour, and over white where transparent."""

import io
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from mlclass.files.limits import read_bytes
from mlclass.numerics.arrays import Array

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
MAX_MEGAPIXELS = 65


def read_picture(path: str | Path, longest: int | None = None) -> Array:
    """Return a picture's red, green and blue as floats in [0, 1], shaped (height, width, 3).

    With `longest`, a picture that is wider or higher than so many pixels is shrunk to fit.
    A file that is no picture, or is past the limits on its size, raises ValueError.
    """
    return as_floats(open_picture(path, longest))


def as_floats(colours: object) -> Array:
    """Return an image or a list of colours, with values from 0 to 255, as an array in [0, 1]."""
    floats: Array = np.asarray(colours) / 255
    return floats


def open_picture(path: str | Path, longest: int | None = None, paper: str = "white") -> "Image":
    """Return the same as an RGB image of Pillow's. `paper` shows where it is transparent."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    path = Path(path).expanduser()
    file = io.BytesIO(read_bytes(path))
    too_large = f"{path} is larger than the limit of {MAX_MEGAPIXELS} megapixels; shrink it first"
    try:
        with warnings.catch_warnings(action="ignore"):  # of a size or a tag that Pillow dislikes
            image: Image.Image = Image.open(file, formats=FORMATS)
            if image.width * image.height > MAX_MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            if longest:  # a JPEG can be decoded at a fraction of its size
                image.draft(None, (longest, longest))
            ImageOps.exif_transpose(image, in_place=True)
            image = _on_paper(_in_bytes(image), paper)
    except Image.DecompressionBombError:
        raise ValueError(too_large) from None
    except UnidentifiedImageError:
        raise ValueError(
            f"{path} is not a picture that can be read; save the picture as PNG or JPEG"
        ) from None
    except Exception as error:  # each decoder has its own
        raise ValueError(f"{path} is a damaged picture ({error}); save it again") from None
    if longest and longest < max(image.size):  # Pillow's thumbnail() may leave a side no pixels
        width, height = (max(1, round(side * longest / max(image.size))) for side in image.size)
        image = image.resize((width, height), Image.Resampling.BOX, reducing_gap=2)
    return image


def _in_bytes(image: "Image") -> "Image":
    """Scale 16-bit grey down to 8 bits. Pillow does that for colour, but would clip grey."""
    from PIL import Image

    if not image.mode.startswith("I"):
        return image
    shades = np.asarray(image)
    grey = Image.fromarray(np.round(np.arange(2**16) / 257).astype(np.uint8)[shades])
    if "transparency" in image.info:
        grey.putalpha(Image.fromarray(shades != image.info["transparency"]))
    return grey


def _on_paper(image: "Image", colour: str) -> "Image":
    from PIL import Image

    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    layer = image if image.mode == "RGBA" else image.convert("RGBA")
    paper = Image.new("RGB", image.size, colour)
    paper.paste(layer, mask=layer)
    return paper

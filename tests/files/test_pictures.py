"""Pictures as people save them give what a viewer shows, or one line that says why not."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from mlclass.files.pictures import open_picture, read_picture

COLOURS = np.array(
    [[[255, 0, 0], [0, 255, 0], [0, 0, 255]], [[0, 0, 0], [51, 102, 153], [255, 255, 255]]],
    dtype=np.uint8,
)
GREYS = np.array([[0, 51, 102], [153, 204, 255]], dtype=np.uint8)


def saved(tmp_path, image, name="picture.png", **options):
    image.save(tmp_path / name, **options)
    return tmp_path / name


def png(width, height, depth, colour_type, rows):
    """Return a PNG file of a kind that Pillow does not write."""

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0)
    data = zlib.compress(b"".join(b"\0" + row for row in rows))
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, [b"IHDR" + header, b"IDAT" + data, b"IEND"]))


@pytest.mark.parametrize("name", ["a.png", "a.bmp", "a.gif", "a.webp", "Été 1.PNG"])
def test_colours_come_as_floats_up_to_one(tmp_path, name):
    A = read_picture(saved(tmp_path, Image.fromarray(COLOURS), name, lossless=True))
    assert A.dtype == np.float64
    np.testing.assert_array_equal(A, COLOURS / 255)


def test_a_palette_is_looked_up(tmp_path):
    path = saved(tmp_path, Image.fromarray(COLOURS).quantize(6))
    np.testing.assert_array_equal(read_picture(path), COLOURS / 255)


@pytest.mark.parametrize("pixels", [GREYS, GREYS.astype(np.uint16) * 257], ids=["8", "16"])
def test_grey_has_three_equal_channels(tmp_path, pixels):
    A = read_picture(saved(tmp_path, Image.fromarray(pixels)))
    np.testing.assert_array_equal(A, np.dstack([GREYS / 255] * 3))


def test_sixteen_bit_colour(tmp_path):
    rows = [(row.astype(int) * 257).astype(">u2").tobytes() for row in COLOURS]
    (tmp_path / "deep.png").write_bytes(png(3, 2, 16, 2, rows))
    np.testing.assert_array_equal(read_picture(tmp_path / "deep.png"), COLOURS / 255)


@pytest.mark.parametrize("mode", ["RGBA", "LA"])
def test_transparent_parts_lie_over_white(tmp_path, mode):
    image = Image.new(mode, (3, 2))
    image.putalpha(Image.fromarray(GREYS))
    np.testing.assert_allclose(read_picture(saved(tmp_path, image))[..., 1], 1 - GREYS / 255)


@pytest.mark.parametrize(
    ("image", "clear"),
    [
        (Image.fromarray(GREYS), 51),
        (Image.fromarray(GREYS).convert("P"), 51),
        (Image.fromarray(GREYS).convert("RGB"), (51, 51, 51)),
        (Image.fromarray(GREYS.astype(np.uint16) * 257), 51 * 257),
    ],
)
def test_a_transparent_colour_is_white(tmp_path, image, clear):
    A = read_picture(saved(tmp_path, image, transparency=clear))
    np.testing.assert_allclose(A[0, :, 2], [0, 1, 0.4])
    assert open_picture(tmp_path / "picture.png", paper="black").getpixel((1, 0)) == (0, 0, 0)


@pytest.mark.parametrize("mode", ["RGB", "CMYK", "L"])
@pytest.mark.parametrize(("orientation", "turns"), [(1, 0), (3, 2), (6, -1), (8, 1)])
def test_a_photograph_is_turned_upright(tmp_path, mode, orientation, turns):
    pixels = np.kron(GREYS, np.ones((16, 16), dtype=np.uint8))
    exif = Image.Exif()
    exif[0x0112] = orientation
    path = saved(tmp_path, Image.fromarray(pixels).convert(mode), "photo.jpg", exif=exif)
    np.testing.assert_allclose(read_picture(path)[..., 0], np.rot90(pixels, turns) / 255, atol=0.01)


@pytest.mark.parametrize("name", ["a.png", "a.jpg"])
def test_longest_shrinks_and_never_enlarges(tmp_path, name):
    path = saved(tmp_path, Image.fromarray(np.kron(GREYS, np.ones((32, 32), np.uint8))), name)
    np.testing.assert_allclose(read_picture(path, 3)[..., 0], GREYS / 255, atol=0.01)
    assert read_picture(path, 1000).shape == (64, 96, 3)


def cut_short(kind):
    file = io.BytesIO()
    Image.effect_mandelbrot((200, 200), (-2, -1, 1, 1), 50).save(file, kind)
    return file.getvalue()[:-500]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is not a picture"),
        (b"1,2,3\n", "is not a picture"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "save the picture as PNG or JPEG"),
        (cut_short("PNG"), "is a damaged picture"),
        (cut_short("JPEG"), "is a damaged picture"),
        (png(9000, 9000, 8, 2, []), "limit of 65 megapixels"),
        (png(10**5, 10**5, 8, 2, []), "limit of 65 megapixels"),
    ],
    ids=["empty", "text", "heic", "short png", "short jpeg", "large", "huge"],
)
def test_what_cannot_be_read_gets_one_line(tmp_path, content, cause):
    (tmp_path / "mine.png").write_bytes(content)
    with pytest.raises(ValueError, match=rf"^.*mine\.png .*{cause}.*$"):
        read_picture(tmp_path / "mine.png")

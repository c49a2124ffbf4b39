"""Drawings of digits, as people make and save them."""

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy.ndimage import center_of_mass

from ex3_multiclass import predict
from mlclass import load, read_digit
from mlclass.files.sources import open_source

STROKES = {
    2: [[(15, 20), (35, 2), (60, 2), (72, 22), (55, 60), (12, 96), (88, 94)]],
    4: [[(25, 0), (10, 56), (85, 52)], [(70, 0), (63, 100)]],
    5: [[(88, 0), (42, 3)], [(32, 4), (24, 42), (60, 45), (72, 75), (45, 100), (12, 86)]],
    7: [[(10, 4), (85, 0), (42, 100)]],
}


def ink(digit, size=(300, 240), corner=(60, 40), height=150, pen=12):
    picture = Image.new("L", size)
    for stroke in STROKES[digit]:
        points = np.array(stroke) * height / 100 + corner
        ImageDraw.Draw(picture).line(points.ravel().tolist(), 255, pen, "curve")
    return np.asarray(picture) / 255


def photograph(digit, table=0):
    """Pencil on ruled, grainy paper, lit from one side, with a shadow across a corner."""
    rows, columns = np.mgrid[:360, :480]
    light = (0.55 + columns / 1400) * np.where(rows + columns / 3 > 420, 0.65, 1)
    paper = (
        light * np.where(rows % 40, 1, 0.85) * (1 - 0.6 * ink(digit, (480, 360), (170, 90), pen=4))
    )
    paper[100:102, 20:22] = 0.2  # a speck
    grey = np.pad(paper, table, constant_values=0.15)
    return grey + np.random.default_rng(digit).normal(0, 0.015, grey.shape)


def cropped(pixels):
    return pixels[pixels.any(axis=1)][:, pixels.any(axis=0)]


def transparent(digit, shade):
    return np.dstack([np.full((240, 300, 3), shade), ink(digit)])


KINDS = {
    "dark on light": lambda d: 1 - ink(d),
    "light on dark": ink,
    "yellow on white": lambda d: 1 - ink(d)[..., None] * [0, 0, 1],
    "a hairline in a corner": lambda d: 1 - ink(d, (1000, 400), (800, 10), pen=1),
    "a screenshot with a frame": lambda d: np.pad(1 - ink(d, corner=(10, 8)), 2),
    "tiny": lambda d: ink(d, (28, 28), (4, 4), 20, 2),
    "bold, with no margin": lambda d: 1 - cropped(ink(d, pen=22)),
    "black on transparent": lambda d: transparent(d, 0),
    "white on transparent": lambda d: transparent(d, 1),
    "photograph": photograph,
    "photograph with the table": lambda d: photograph(d, 50),
    "chalk": lambda d: 1 - photograph(d),
}


def as_image(pixels):
    return Image.fromarray(np.uint8(255 * pixels.clip(0, 1)))


@pytest.fixture(scope="module")
def read():
    weights = load(open_source(None).find("ex3weights.mat"))
    return lambda x: (predict(weights["Theta1"], weights["Theta2"], x)[0] + 1) % 10


@pytest.mark.parametrize("kind", KINDS)
def test_a_drawing_is_read(kind, read, tmp_path):
    for digit in STROKES:
        as_image(KINDS[kind](digit)).save(tmp_path / "digit.png", compress_level=0)
        assert read(read_digit(tmp_path / "digit.png")) == digit


def test_digits_of_the_files_keep_their_ink_and_their_centre(tmp_path):
    originals, copies = load(open_source(None).find("ex3data1.mat"))["X"][::100], []
    for x in originals:
        as_image(x.reshape(20, 20).T).save(tmp_path / "digit.png")
        copies.append(read_digit(tmp_path / "digit.png"))
    assert np.mean(copies) == pytest.approx(originals.mean(), rel=0.15)
    ours, theirs = (center_of_mass(np.mean(X, axis=0).reshape(20, 20)) for X in (copies, originals))
    assert ours == pytest.approx(theirs, abs=0.1)


def test_the_driver_reads_a_phones_photograph(cli, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6  # to be turned a quarter clockwise
    as_image(np.rot90(photograph(7))).save(tmp_path / "seven.jpg", exif=exif)
    status, out, _ = cli("run", "ex3_nn", "--image", "seven.jpg")
    assert status == 0
    assert "reads seven.jpg as 7" in out
    assert (tmp_path / "figures" / "ex3_nn_own.png").is_file()


@pytest.mark.parametrize(
    "pixels",
    [
        np.ones((50, 50)),
        np.zeros((1, 1)),
        np.zeros((9, 9, 4)),
        np.random.default_rng(0).normal(0.7, 0.02, (300, 400)),
    ],
)
def test_a_blank_picture_is_refused(pixels, tmp_path):
    as_image(pixels).save(tmp_path / "blank.png")
    with pytest.raises(ValueError, match="looks blank"):
        read_digit(tmp_path / "blank.png")


@pytest.mark.parametrize("shape", [(1, 900), (40, 3), (5, 5)])
def test_any_specks_give_a_row_of_pixels(shape, tmp_path):
    pixels = np.zeros(shape)
    pixels.flat[::7] = 1
    as_image(pixels).save(tmp_path / "specks.png")
    x = read_digit(tmp_path / "specks.png")
    assert x.shape == (400,) and 0 < x.max() < 1.3


def test_a_file_that_is_no_picture_gets_one_line(cli, tmp_path):
    (tmp_path / "seven.png").write_text("seven")
    status, _, err = cli("run", "ex3_nn", "--image", "seven.png")
    assert (status, len(err.splitlines())) == (2, 1)
    assert "not a picture" in err

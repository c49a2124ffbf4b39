"""Redraw the figures that the handouts show.

    python -m tools.make_images [EXERCISE...]

A handout's link to images/ex2_reg_lambdas.png asks for the figure "lambdas" of the driver ex2_reg.
"""

import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from mlclass.cli import main as mlclass
from mlclass.course import EXERCISES, Exercise, unknown_name


def redraw(exercise: Exercise) -> None:
    handout = (exercise.folder / "README.md").read_text(encoding="utf-8")
    names = re.findall(r"\(images/(.+?)\)", handout)
    drivers = [each for each in exercise.drivers if any(n.startswith(f"{each}_") for n in names)]
    (exercise.folder / "images").mkdir(exist_ok=True)
    with TemporaryDirectory() as figures:
        if drivers and (status := mlclass(["run", *drivers, "--no-pause", "--save", figures])):
            raise SystemExit(status)
        for name in names:
            if Path(figures, name).is_file():
                shrink(Path(figures, name), exercise.folder / "images" / name)
            elif not (exercise.folder / "images" / name).is_file():
                raise SystemExit(f"{exercise.name}'s handout shows {name}, which no driver draws")


def shrink(source: Path, target: Path) -> None:
    """A palette makes the files, which go into every work folder, a fifth the size."""
    with Image.open(source) as image:
        rgb = image.convert("RGB")
        if rgb.getcolors(8000):
            small = rgb.quantize(128, Image.Quantize.MAXCOVERAGE)
        else:  # a photograph, which needs every shade that a palette can hold
            small = rgb.quantize(256, Image.Quantize.MEDIANCUT)
        small.save(target, optimize=True)


def main() -> None:
    by_name = {exercise.name: exercise for exercise in EXERCISES}
    for name in sys.argv[1:] or by_name:
        if name not in by_name:
            raise SystemExit(unknown_name("exercise", name, by_name))
        redraw(by_name[name])


if __name__ == "__main__":
    main()

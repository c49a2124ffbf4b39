"""Redraw the figures that the handouts show.

python -m tools.make_images
"""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from mlclass.cli import main as mlclass
from mlclass.course import EXERCISES


def main() -> None:
    with TemporaryDirectory() as figures:
        if status := mlclass(["run", "all", "--no-pause", "--save", figures]):
            raise SystemExit(status)
        for exercise in EXERCISES:
            handout = (exercise.folder / "README.md").read_text(encoding="utf-8")
            (exercise.folder / "images").mkdir(exist_ok=True)
            for name in re.findall(r"\(images/(.+?)\)", handout):
                with Image.open(Path(figures, name)) as image:
                    # A palette makes the files, which go into every work folder, a fifth the size.
                    small = image.convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE)
                    small.save(exercise.folder / "images" / name, optimize=True)


if __name__ == "__main__":
    main()

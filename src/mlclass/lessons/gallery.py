"""Keep figures as PNG files, never in place of a picture that is somebody's own."""

import re
from io import BytesIO
from pathlib import Path
from tempfile import mkdtemp
from typing import TYPE_CHECKING

from mlclass.files.writing import check_writable, write_file
from mlclass.lessons.wrapping import one_line

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# How every release's figures begin: written by matplotlib and touched by nothing since, at 130
# dots an inch (0x13fe a metre) and at the fastest compression (0x7801). Neither is a default.
_OURS = re.compile(
    rb"\x89PNG.{8}IHDR.{21}tEXtSoftware\0Matplotlib .{,120}pHYs(\0\0\x13\xfe){2}.{9}IDAT\x78\x01",
    re.DOTALL,
)


def as_png(figure: "Figure") -> bytes:
    content = BytesIO()
    figure.savefig(content, format="png", dpi=130, pil_kwargs={"compress_level": 1})
    return content.getvalue()


class Gallery:
    """The folder that was asked for. Without one it is figures/ or, if that fails, a new one."""

    def __init__(self, folder: Path | None) -> None:
        self._chosen = folder is not None
        self._folder = folder or Path("figures")

    def reserve(self, name: str) -> Path:
        """Return where a figure will go, having tried writing there."""
        path = self._folder / f"{name}.png"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            check_writable(path, _is_ours)
        except OSError as error:
            why = one_line(error) if error.errno else f"{path} is not a figure of mlclass's"
            if self._chosen:
                raise OSError(
                    f"cannot save a figure ({why}); choose another folder with --save DIR"
                ) from None
            print(f"  Figures go to a temporary folder ({why}).")
            self._folder, self._chosen = Path(mkdtemp(prefix="mlclass-figures-")), True
            return self.reserve(name)
        return path

    def save(self, figure: "Figure", path: Path) -> None:
        write_file(path, as_png(figure), _is_ours)
        print(f"  Figure saved to {path}")


def _is_ours(content: bytes) -> bool:
    return _OURS.match(content) is not None

"""Open a driver's figures in one style, then show them in windows, save them, or both."""

import os
import threading
import time
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

STYLE: dict[Any, Any] = {
    "font.size": 12,
    "figure.titlesize": 15,
    "axes.titlesize": 13,
    "axes.titley": 1.0,  # a fixed place for titles spares laying out every tick label again
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.xmargin": 0.03,
    "axes.ymargin": 0.04,
    "legend.frameon": False,
    "legend.fontsize": 11,
    "lines.linewidth": 2,
    "lines.markeredgewidth": 1.5,
}
DPI = 130


def can_open_windows() -> bool:
    import matplotlib.pyplot as plt

    figure = plt.figure()
    try:  # ask first: closing a figure takes its canvas away
        return figure.canvas.required_interactive_framework is not None
    finally:
        plt.close(figure)


class Figures:
    """A figure stays open to drawing until the next one is opened or `finish` is called."""

    def __init__(self, *, windows: bool, folder: Path | None) -> None:
        self.windows = windows
        self._folder = folder
        self._current: tuple[str, Figure] | None = None
        self._cleanup = ExitStack()
        self._started = False

    def open(self, name: str, title: str, panels: int = 1, three_d: bool = False) -> list["Axes"]:
        import matplotlib.pyplot as plt

        self.finish()
        if not self._started:
            self._started = True
            if not self.windows:
                plt.switch_backend("agg")
            self._cleanup.enter_context(plt.rc_context(STYLE))

        width, height = (8, 5.6) if panels == 1 else (min(1 + 5 * panels, 14.5), 5.6)
        figure = plt.figure(name, figsize=(width, height), clear=True)
        self._cleanup.callback(plt.close, figure)
        figure.suptitle(title)
        if self.windows:  # which can be resized
            figure.set_layout_engine("constrained")
        else:  # automatic layout would draw every figure twice
            top, bottom = (0.95, 0.16) if three_d else (0.9 if panels == 1 else 0.84, 0.19)
            figure.subplots_adjust(1 / width, bottom, 1 - 0.4 / width, top, wspace=0.27)
        projection = "3d" if three_d else None
        axes = [figure.add_subplot(1, panels, i + 1, projection=projection) for i in range(panels)]
        for each in axes:
            each.locator_params(nbins=6, steps=[1, 2, 5, 10])
        self._current = name, figure
        return axes

    def finish(self) -> None:
        """Put a legend below the axes, where it hides nothing, and emit the figure."""
        if self._current is None:
            return
        (name, figure), self._current = self._current, None
        entries = {
            label: handle
            for axes in figure.axes
            for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
        }
        if entries:
            place: Any = "outside lower center" if self.windows else "lower center"
            figure.legend(
                list(entries.values()), list(entries), loc=place, ncols=len(entries),
                columnspacing=1.4, handletextpad=0.5,
            )  # fmt: skip
        if self._folder is not None:
            print(f"  Figure saved to {self._save(figure, self._folder / f'{name}.png')}")
        if self.windows:
            figure.show()
            figure.canvas.flush_events()

    def wait_for_enter(self, prompt: str) -> None:
        """Keep the windows alive meanwhile. input() would too, but under Tk it ignores Ctrl-C."""
        import matplotlib.pyplot as plt

        print(prompt, end="", flush=True)
        keyboard = threading.Thread(target=os.read, args=(0, 1024), daemon=True)
        keyboard.start()
        while keyboard.is_alive():
            if plt.get_fignums():
                plt.gcf().canvas.flush_events()
            time.sleep(0.02)

    def close(self) -> None:
        self._cleanup.close()

    @staticmethod
    def _save(figure: "Figure", path: Path) -> Path:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            figure.savefig(path, dpi=DPI, pil_kwargs={"compress_level": 1})
        except OSError as error:
            raise OSError(
                f"cannot save {path} ({error.strerror}); choose another folder with --save DIR"
            ) from None
        return path

"""Open a driver's figures in one style, then show them in windows or a notebook, or save them."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mlclass.lessons.gallery import Gallery, as_png
from mlclass.lessons.terminal import ipython, wait_for_enter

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
HEIGHT = 5.6  # inches


def can_open_windows() -> bool:
    """Try to. A backend that fails, as Tk does without its libraries, gives way to a plain one."""
    import matplotlib.pyplot as plt

    try:
        figure = plt.figure()
    except Exception:
        plt.switch_backend("agg")
        return False
    try:  # ask first: closing a figure takes its canvas away
        return figure.canvas.required_interactive_framework is not None
    finally:
        plt.close(figure)


class Figures:
    """A figure stays open to drawing until the next one is opened or `finish` is called."""

    def __init__(
        self, *, windows: bool = False, inline: bool = False, gallery: Gallery | None = None
    ) -> None:
        self._windows, self._inline, self._gallery = windows, inline, gallery
        self._current: tuple[Figure, Path | None] | None = None
        self._panels: Iterator[Axes] = iter(())
        self._cleanup = ExitStack()

    def open(self, name: str, title: str, grid: tuple[int, int], kind: str = "chart") -> "Axes":
        """Return the first axes of a grid of rows and columns: a "chart", "3d" or "picture"."""
        import matplotlib.pyplot as plt

        self.finish()
        path = self._gallery.reserve(name) if self._gallery else None
        self._prepare_pyplot()
        rows, columns = grid
        width = 8 if columns == 1 else min(1 + 5 * columns / rows, 14.5)
        with plt.ioff():  # nothing is shown half drawn
            figure = plt.figure(f"mlclass: {name}", figsize=(width, HEIGHT), clear=True)
        self._cleanup.callback(plt.close, figure)
        figure.suptitle(title)
        if self._windows or rows > 1:  # a window can be resized
            figure.set_layout_engine("constrained")
        else:  # automatic layout would draw every figure twice
            figure.subplots_adjust(**_margins(kind, columns, width))

        projection = {"projection": "3d"} if kind == "3d" else {}
        panels = list(figure.subplots(rows, columns, squeeze=False, subplot_kw=projection).flat)
        for axes in panels:
            axes.locator_params(nbins=6, steps=[1, 2, 5, 10])
            if kind == "picture":
                axes.set_axis_off()
        self._current, self._panels = (figure, path), iter(panels)
        if self._inline:
            self._finish_with_the_cell()
        first: Axes = panels[0]
        figure.sca(first)
        return first

    def next_panel(self) -> "Axes":
        axes = next(self._panels, None)
        if axes is None:
            raise ValueError("there is no panel left; open a figure with enough `panels` first")
        axes.figure.sca(axes)
        return axes

    def finish(self) -> None:
        """Put a legend below the axes, where it hides nothing, and emit the figure."""
        if self._current is None:
            return
        (figure, path), self._current, self._panels = self._current, None, iter(())
        try:
            _add_legend(figure)
            if self._gallery and path:
                self._gallery.save(figure, path)
            if self._inline:
                picture = {"image/png": as_png(figure), "text/plain": figure.get_suptitle()}
                size = {"image/png": {"width": round(85 * figure.get_figwidth())}}
                ipython().display_pub.publish(picture, size)
            if self._windows:
                figure.show()
                figure.canvas.flush_events()
        finally:
            if not self._windows:
                self.close()

    def pause(self, purpose: str) -> None:
        """Finish the current figure and, if figures go to windows, wait for Enter."""
        self.finish()
        if self._windows:
            wait_for_enter(f"\nPress Enter to {purpose}. ", _keep_windows_alive)

    def close(self) -> None:
        """Close the figures, and give pyplot its own style back."""
        self._cleanup.close()

    def _prepare_pyplot(self) -> None:
        import matplotlib.pyplot as plt

        if self._inline:  # start the backend now, since it sets a style of its own as it starts
            can_open_windows()
        elif not (self._windows or ipython()):  # in IPython the backend is the user's
            plt.switch_backend("agg")
        self._cleanup.callback(plt.rcParams.update, {key: plt.rcParams[key] for key in STYLE})
        plt.rcParams.update(STYLE)

    def _finish_with_the_cell(self) -> None:
        """Go ahead of matplotlib's own hook, which would show the figure without its legend."""
        hooks = ipython().events.callbacks["post_execute"]
        hooks.insert(0, self.finish)
        self._cleanup.callback(hooks.remove, self.finish)


def _margins(kind: str, columns: int, width: float) -> dict[str, float]:
    top = 0.9 if columns == 1 else 0.84  # panels have titles of their own
    if kind == "picture":
        return {"left": 0.02, "right": 0.98, "bottom": 0.03, "top": top, "wspace": 0.06}
    bottom, top = (0.16, 0.95) if kind == "3d" else (0.19, top)
    sides = {"left": 1 / width, "right": 1 - 0.4 / width}
    return sides | {"bottom": bottom, "top": top, "wspace": 0.27}


def _add_legend(figure: "Figure") -> None:
    entries = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    if entries:
        place: Any = "outside lower center" if figure.get_constrained_layout() else "lower center"
        figure.legend(
            list(entries.values()), list(entries), loc=place, ncols=len(entries),
            columnspacing=1.4, handletextpad=0.5,
        )  # fmt: skip


def _keep_windows_alive() -> None:
    import matplotlib.pyplot as plt

    if plt.get_fignums():
        plt.gcf().canvas.flush_events()

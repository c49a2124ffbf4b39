"""Fit text to the terminal. All of mlclass's output has this one width, and needs no NumPy."""

import shutil
import textwrap

NARROWEST, WIDEST = 40, 100


def width() -> int:
    """The terminal's width, up to what reads comfortably. Without a terminal it is that limit."""
    return min(max(shutil.get_terminal_size((WIDEST, 24)).columns, NARROWEST), WIDEST)


def fill(text: str, indent: str = "", hanging: str | None = None) -> str:
    """Wrap a paragraph, never inside a path or an option. Later lines begin with `hanging`."""
    return textwrap.fill(
        text,
        width(),
        initial_indent=indent,
        subsequent_indent=indent if hanging is None else hanging,
        break_long_words=False,
        break_on_hyphens=False,
    )


def one_line(error: BaseException) -> str:
    """What went wrong, for somebody who does not need a traceback."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return " ".join(str(error).splitlines())

"""How a notebook's cell stops: with one line, unless a traceback has something to show."""

import re
from typing import Any

_UNWRITTEN = re.compile(r"(\w+) is not (written|defined) yet")
_WHAT_TO_DO = {
    "written": "This cell needs {}, which is not written yet: write it, and run its cell.",
    "defined": "This cell needs {}: run the cell that defines it first.",
}
_PLUMBING = ("mlclass.answers.python.conforming", "mlclass.work.notebooks.")


class TooSoon(Exception):  # noqa: N818 (it is no error)
    """The cell has been run before one that it builds on."""


class Refusal(ValueError):  # noqa: N818
    """A setting, a file or a result that is of no use, and why."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def stop_gently(shell: Any) -> None:
    """From now on, a cell that comes too soon says so, and Run All goes on to the next."""
    shell.set_custom_exc((NotImplementedError, TooSoon), _say)
    if _forgive not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _forgive)


def without_our_frames(error: BaseException) -> None:
    """Take the wrappers round a student's functions out of an error's traceback."""
    link = error.__traceback__
    while link and (inner := link.tb_next):
        if inner.tb_frame.f_globals.get("__name__", "").startswith(_PLUMBING):
            link.tb_next = inner.tb_next
        else:
            link = inner


def _line(error: BaseException | None) -> str | None:
    if isinstance(error, NotImplementedError) and (match := _UNWRITTEN.fullmatch(str(error))):
        return _WHAT_TO_DO[match[2]].format(match[1])
    return str(error) if isinstance(error, TooSoon) else None


def _say(shell: Any, kind: Any, error: BaseException, frames: Any, tb_offset: Any = None) -> None:
    if line := _line(error):
        print(line)
    else:
        shell.showtraceback((kind, error, frames), tb_offset=tb_offset)


def _forgive(result: Any) -> None:
    if result and _line(result.error_in_exec):
        result.error_in_exec = None

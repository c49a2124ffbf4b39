"""End a command tidily, whatever happens: bad input, Ctrl-C, a closed pipe, a narrow console."""

import errno
import io
import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any, TextIO, cast

from mlclass.lessons.wrapping import one_line


def guarded(command: Callable[[], int]) -> int:
    """Run a command and return its exit status. Bad input is one line and status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    piped = isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty()
    try:
        with redirect_stdout(cast(TextIO, _Pipe(sys.stdout)) if piped else sys.stdout):
            status = command()
            sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (ValueError, OSError) as error:
        print(f"mlclass: {one_line(error)}", file=sys.stderr)
        return 2


def complain(text: str) -> None:
    """Print to standard error, after all that has been printed so far."""
    sys.stdout.flush()
    print(text, file=sys.stderr)


class _Pipe:
    """Output whose closing is a BrokenPipeError on Windows too, where Python reports EINVAL."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> Any:
        return self._attempt(self._stream.write, text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    @staticmethod
    def _attempt(action: Callable[..., Any], *arguments: str) -> Any:
        try:
            return action(*arguments)
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
            raise

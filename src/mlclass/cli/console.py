"""End a command tidily, whatever happens: bad input, Ctrl-C, a closed pipe, a narrow console."""

import io
import os
import sys
from collections.abc import Callable


def guarded(command: Callable[[], int]) -> int:
    """Run a command and return its exit status. Bad input is one line and status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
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


def one_line(error: BaseException) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return " ".join(str(error).splitlines())


def complain(text: str) -> None:
    """Print to standard error, after all that has been printed so far."""
    sys.stdout.flush()
    print(text, file=sys.stderr)

"""The one way in which mlclass writes a file: whole or not at all, and never over other work."""

import os
import secrets
import shutil
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

# Takes a file's present content, and says whether that is an earlier output of the same kind.
Recogniser = Callable[[bytes], bool]

MAX_EARLIER = 200_000_000  # bytes; we write nothing larger, so a larger file need not be read


def write_file(path: Path, content: bytes, ours: Recogniser = lambda earlier: False) -> None:
    """Write `content`, or raise OSError and leave everything as it was.

    A file that is there already is replaced only if it is empty, or `ours` recognises it.
    """
    if (descriptor := _own_stream(path)) is not None:
        sys.stdout.flush()
        with open(descriptor, "wb", closefd=False) as stream:
            stream.write(content)
    elif is_stream(path):
        path.write_bytes(content)
    else:
        with _draft(path, lambda earlier: earlier == content or ours(earlier)) as (draft, target):
            draft.write_bytes(content)
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            draft.replace(target)


def check_writable(path: Path, ours: Recogniser) -> None:
    """Raise what `write_file` would, before the work whose result it is to hold."""
    if not is_stream(path):
        with _draft(path, ours) as (draft, _):
            draft.touch()


def is_stream(path: Path) -> bool:
    """Is it a pipe, a device or our own output, where each write adds to the last?"""
    try:
        mode = path.stat().st_mode
    except OSError:
        return False
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)) or _own_stream(path) is not None


def _own_stream(path: Path) -> int | None:
    """/dev/stdout may lead to a plain file, if the shell has sent our output there."""
    descriptor = {"/dev/stdout": 1, "/dev/fd/1": 1, "/dev/stderr": 2, "/dev/fd/2": 2}
    return descriptor.get(path.as_posix())


@contextmanager
def _draft(path: Path, ours: Recogniser) -> Iterator[tuple[Path, Path]]:
    """Yield a spare name beside the file, and the file itself with any link followed."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".mlclass-{secrets.token_hex(6)}.tmp")
    try:
        earlier = _content(target)
        if earlier is None or (earlier and not ours(earlier)):
            raise FileExistsError(
                f"{path} holds something other than an earlier result of this command, so it is "
                "left as it is; name another file, or move that one away"
            )
        yield draft, target
    except OSError as error:
        if error.errno:
            error.filename, error.filename2 = str(path), None
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def _content(path: Path) -> bytes | None:
    """What the file holds, or None if that is too much. Opening it so shows if it is read-only."""
    try:
        with path.open("r+b") as file:
            return file.read() if path.stat().st_size <= MAX_EARLIER else None
    except FileNotFoundError:
        return b""

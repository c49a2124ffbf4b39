"""Start the process that runs students' code, and survive whatever that code does."""

import json
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, NamedTuple

STARTUP_LIMIT = 120  # seconds for the imports, which are not the student's time
GRACE = 1  # seconds that the worker gets to report its own timeout, with the line it was on


class Request(NamedTuple):
    """Call a function once with each tuple of arguments."""

    name: str
    calls: list[tuple[Any, ...]]
    outputs: int
    time_limit: float
    slow_imports: tuple[str, ...]
    stand_ins: dict[str, str]  # the source of working helpers, to use in place of the student's
    places: list[str]  # where the student's code is
    given: set[str]
    folder: Path | None = None  # the function is in folder/name.py...
    pickled: bytes | None = None  # ...or it comes from a notebook
    package: str = ""  # the solutions' package, which a notebook may use for its given functions


class Child:
    """One worker process, replaced whenever it dies. Replies are JSON, never pickles."""

    def __init__(self) -> None:
        self._start()  # at once, so that it imports NumPy while the caller does

    def ask(self, request: Request) -> dict[str, Any]:
        """Return the worker's reply, or a `fatal` one on its behalf."""
        if self._process.poll() is not None:
            self._restart()
        assert self._process.stdin is not None
        with suppress(OSError):  # a dead worker shows in the replies
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
        if self._reply(STARTUP_LIMIT) != {"ready": True}:
            self._restart()
            raise OSError(f"the grader could not start a Python process with {sys.executable}")
        reply = self._reply(request.time_limit + GRACE)
        if "fatal" in reply:
            self._restart()
        return reply

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        assert self._process.stdin is not None
        with suppress(OSError):
            self._process.stdin.close()

    def _start(self) -> None:
        threads = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "mlclass.grader.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | threads | {"MPLBACKEND": "Agg"},
        )
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        pipe = self._process.stdout
        threading.Thread(target=_forward, args=(pipe, self._lines), daemon=True).start()

    def _restart(self) -> None:
        self.close()
        self._start()

    def _reply(self, seconds: float) -> dict[str, Any]:
        try:
            reply: dict[str, Any] = json.loads(self._lines.get(timeout=seconds))
        except Empty:
            return {"fatal": ["Timeout", ""]}
        except ValueError:
            return {"fatal": ["Died", ""]}
        return reply


def _forward(pipe: IO[bytes], lines: "SimpleQueue[bytes]") -> None:
    """A thread is the one way to read a pipe with a timeout on every platform."""
    with pipe:
        for line in pipe:
            lines.put(line)
    lines.put(b"")

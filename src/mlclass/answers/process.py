"""Keep a child process that runs somebody's code, and survive whatever that code does.

Time is counted as the processor time of the child and all that it starts, so that a busy machine
changes no mark. Nothing here imports NumPy: a child is started first, and both load it at once.
"""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any, Self

from mlclass.answers.crash import DIED, MEMORY, TIMEOUT

TIME_LIMIT = 5.0  # seconds of processor time for one task's calls
PATIENCE = 60  # the clock on the wall allows this many times as long
IDLE = 0.004  # with less than this share of a processor, the code is waiting and not working
STARTUP_LIMIT = 300  # seconds for the imports, which are not the student's time
POLL = 0.1  # seconds
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def memory_limit() -> int:
    """The bytes that an answer may use."""
    return int(os.environ.get("MLCLASS_MEMORY_MB") or 2048) * 1024**2


def usable_processors() -> int:
    """Those that this process may run on, which can be fewer than the machine has."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class Stopped(Exception):  # noqa: N818 (it is no fault of the grader's)
    """The child has ended, or has been ended. The argument is a kind of crash."""


class Child:
    """One process, replaced whenever it ends. It replies in lines of JSON, never in pickles.

    To each request it first replies {"ready": true}, which starts the clock.
    """

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        self._command, self._environment = command, environment
        self._process: subprocess.Popen[bytes] | None = None
        self._start()

    def ask(self, request: bytes, time_limit: float) -> Iterator[dict[str, Any]]:
        """Send a request, and yield the replies for as long as the caller wants more."""
        if self._process is None or self._process.poll() is not None:
            self._start()
        assert self._process and self._process.stdin
        with suppress(OSError):  # a dead child shows in the replies
            self._process.stdin.write(request)
            self._process.stdin.flush()
        try:
            ready = json.loads(self._lines.get(timeout=STARTUP_LIMIT))
        except (Empty, ValueError):
            ready = None
        if ready != {"ready": True}:
            self.close()
            raise OSError(f"the grader could not start {self._command[0]}")

        meter = _Meter(self._process.pid, time_limit)
        try:
            while True:
                meter.check()
                with suppress(Empty):
                    yield _parsed(self._lines.get(timeout=POLL))
        except (Stopped, KeyboardInterrupt):
            self.close()
            raise

    def close(self) -> None:
        """End the process and all that it started. The next request starts a new one."""
        process, self._process = self._process, None
        if process is None:
            return
        if sys.platform == "win32":
            for member in _family(process.pid):
                with suppress(Exception):
                    member.kill()
        else:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
        assert process.stdin
        with suppress(OSError):
            process.stdin.close()

    def _start(self) -> None:
        self.close()
        self._process = subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, **ONE_THREAD, **self._environment},
            start_new_session=True,
        )
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        pipe = self._process.stdout
        threading.Thread(target=_forward, args=(pipe, self._lines), daemon=True).start()


class Runner:
    """The child processes of one grader, one for each language, and the limits that they get."""

    def __init__(self, time_limit: float = TIME_LIMIT, *, skip_breakpoints: bool = False) -> None:
        self.time_limit, self.skip_breakpoints = time_limit, skip_breakpoints
        self._children: dict[tuple[str, ...], Child] = {}

    def child(self, command: tuple[str, ...], environment: Mapping[str, str]) -> Child:
        if command not in self._children:
            self._children[command] = Child(command, environment)
        return self._children[command]

    def python(self) -> Child:
        command = (sys.executable, "-P", "-m", "mlclass.answers.python.worker")
        return self.child(command, {"MPLBACKEND": "Agg", "PYTHONHASHSEED": "0"})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        for child in self._children.values():
            child.close()


class _Meter:
    """Holds a process to its limits. Most requests are over before it first looks."""

    def __init__(self, pid: int, limit: float) -> None:
        self._pid, self._limit = pid, limit
        self._began = self._looked = time.monotonic()
        self._first: float | None = None
        self._progress = (self._began, 0.0)  # when it was last seen at work, and its time by then

    def check(self) -> None:
        now = time.monotonic()
        if now - self._looked < POLL:
            return
        self._looked, used, memory = now, 0.0, 0
        for member in _family(self._pid):
            with suppress(Exception):  # it has just ended
                used += sum(member.cpu_times()[:4])
                memory += member.memory_info().rss
        if self._first is None:
            self._first, self._progress = used, (now, used)

        since, before = self._progress
        if used - before > max(IDLE * self._limit, 0.015):  # the clock ticks in hundredths
            self._progress = since, before = now, used
        if memory > memory_limit():
            raise Stopped(MEMORY)
        waiting = now - since > max(self._limit, 2)
        if waiting or max(used - self._first, (now - self._began) / PATIENCE) > self._limit:
            raise Stopped(TIMEOUT)


def _family(pid: int) -> list[Any]:
    import psutil

    try:
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    except psutil.Error:
        return []


def _parsed(line: bytes) -> dict[str, Any]:
    try:
        return dict(json.loads(line))
    except (ValueError, TypeError):
        raise Stopped(DIED) from None


def _forward(pipe: IO[bytes], lines: "SimpleQueue[bytes]") -> None:
    """A thread is the one way to read a pipe with a timeout on every platform."""
    with pipe:
        for line in pipe:
            lines.put(line)
    lines.put(b"")

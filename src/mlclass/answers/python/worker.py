"""The child process: call a student's function and send back what happened. It judges nothing."""

import json
import os
import pickle
import random
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import numpy as np

from mlclass.answers.python.calling import call_once, crash_of
from mlclass.answers.python.confinement import Printed, confined, watch_for_changes
from mlclass.answers.python.crashes import Scope
from mlclass.answers.python.loading import loaded, scope_of
from mlclass.answers.python.request import Request
from mlclass.answers.python.stand_ins import Function

HEARTBEAT = 0.2  # seconds


class Line:
    """The way back to the parent. While a request runs, it also reports where the code is."""

    def __init__(self, descriptor: int) -> None:
        self._pipe = os.fdopen(descriptor, "w", encoding="ascii")
        self._lock = threading.RLock()
        self._running: tuple[Scope, Printed] | None = None
        threading.Thread(target=self._beat, daemon=True).start()

    def send(self, **message: Any) -> None:
        with self._lock:
            try:
                print(json.dumps(message), file=self._pipe, flush=True)
            except OSError:  # the parent has gone, and nobody else would end an endless loop
                os._exit(1)

    @contextmanager
    def reporting(self, scope: Scope, printed: Printed) -> Iterator[None]:
        self._running = scope, printed
        try:
            yield
        finally:
            with self._lock:
                self._running = None

    def _beat(self) -> None:
        while True:
            time.sleep(HEARTBEAT)
            with self._lock:
                if self._running:
                    scope, printed = self._running
                    frame = sys._current_frames()[threading.main_thread().ident or 0]
                    place = scope.blame(reversed(list(traceback.walk_stack(frame))))
                    self.send(at=place, printing=printed.text())


def serve() -> None:
    # Keep the pipes to ourselves: the student's code gets the null device in their place.
    inbox, line = os.fdopen(os.dup(0), "rb"), Line(os.dup(1))
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)

    # threadpoolctl sets this when it is imported, which would look like the answer's doing.
    os.environ.setdefault("KMP_DUPLICATE_LIB_OK", "True")
    while True:
        try:
            request: Request = pickle.load(inbox)
        except EOFError:
            return
        for module in request.slow_imports:
            import_module(module)
        os.environ["PYTHONBREAKPOINT"] = "0" if request.skip_breakpoints else ""
        has_changed = watch_for_changes()
        line.send(ready=True)
        stood_in = _answer(request, line)
        line.send(done=sorted(stood_in), spent=has_changed())


def _answer(request: Request, line: Line) -> set[str]:
    """Send each call's outcome, and return the stand-ins that were called."""
    scope, printed = scope_of(request), Printed()

    def outcomes(function: Function) -> Iterator[dict[str, Any]]:
        printed.count = 0
        _seed()
        for call in request.calls:
            printed.beginning = b""
            outcome = call_once(function, call, request, scope)
            watched = {name: sorted(values) for name, values in stand_ins.watched.items()}
            for values in stand_ins.watched.values():
                values.clear()
            yield outcome | {"printed": printed.text(), "watched": watched}
            if "crash" in outcome and outcome["crash"].fatal:
                break

    _seed()
    try:
        with line.reporting(scope, printed), confined(printed), loaded(request) as found:
            function, stand_ins = found
            if request.job:
                from mlclass.answers.python.editing.jobs import replies

                for reply in replies(function, outcomes, request, scope, stand_ins):
                    line.send(**reply)
            else:
                for outcome in outcomes(function):
                    line.send(outcome=outcome)
            return stand_ins.called
    except BaseException as error:
        crash = crash_of(error, request, scope)._replace(fatal=True, loading=True)
        line.send(outcome={"crash": crash})
        return set()


def _seed() -> None:
    """So that the same answer gets the same verdict."""
    random.seed(0)
    if "numpy.random" in sys.modules:
        np.random.seed(0)  # noqa: NPY002 (the generator that answers use)


if __name__ == "__main__":
    serve()

"""The child process: call a student's function and send back what happened. It judges nothing."""

import copy
import json
import os
import pickle
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from importlib import import_module
from types import FunctionType
from typing import Any, NoReturn

import numpy as np

from mlclass.answers.python.crashes import Scope
from mlclass.answers.python.imports import SolutionUsed, importing_from
from mlclass.grader.child import Request
from mlclass.grader.confinement import Printed, confined

MAX_ENTRIES = 100_000  # of a larger result, only the shape is sent


def serve() -> None:
    # Keep the pipes to ourselves: the student's code gets the null device in their place.
    inbox, outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", encoding="ascii")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    warnings.simplefilter("ignore")

    def send(message: dict[str, Any]) -> None:
        print(json.dumps(message), file=outbox, flush=True)

    while True:
        try:
            request: Request = pickle.load(inbox)
        except EOFError:
            return
        for module in request.slow_imports:
            import_module(module)
        send({"ready": True})
        scope = Scope(request.places, request.given)
        with _deadline(request.time_limit, scope, send):
            reply = _answer(request, scope)
        send(reply)


@contextmanager
def _deadline(
    seconds: float, scope: Scope, send: Callable[[dict[str, Any]], None]
) -> Iterator[None]:
    """When time is up, say which line was running and end the process, even if the parent died."""

    def expire() -> None:
        try:
            frame = sys._current_frames()[threading.main_thread().ident or 0]
            place = scope.blame(reversed(list(traceback.walk_stack(frame))))
            send({"fatal": ["Timeout", "", *place]})
        finally:
            os._exit(1)

    timer = threading.Timer(seconds, expire)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _answer(request: Request, scope: Scope) -> dict[str, Any]:
    printed = Printed()
    loader = _from_folder if request.folder else _from_notebook
    try:
        with confined(printed), loader(request) as (function, loaded):
            calls = [_call(function, call, request, scope, printed) for call in request.calls]
            return {"calls": calls, "stood_in": sorted(loaded & set(request.stand_ins))}
    except BaseException as error:  # exit() and the like are the student's doing too
        return {"failure": scope.crash(error)}


@contextmanager
def _from_folder(request: Request) -> Iterator[tuple[Any, set[str]]]:
    assert request.folder is not None
    with chdir(request.folder), importing_from(request.folder, request.stand_ins) as loaded:
        function = getattr(import_module(request.name), request.name, None)
        if not callable(function):
            raise NameError(f"{request.name}.py defines no function called {request.name}")
        yield function, loaded


@contextmanager
def _from_notebook(request: Request) -> Iterator[tuple[Any, set[str]]]:
    """A notebook needs our given functions, so only the solution being checked is withheld."""
    from unittest.mock import patch

    assert request.pickled is not None

    def withheld(*arguments: Any, **named: Any) -> NoReturn:
        raise SolutionUsed(request.package)

    package = import_module(request.package)
    module = sys.modules[f"{request.package}.{request.name}"]
    sys.path[:], pickled, cells = pickle.loads(request.pickled)
    with (
        patch.object(package, request.name, withheld),
        patch.object(module, request.name, withheld),
    ):
        function = pickle.loads(pickled)
        namespace = getattr(function, "__globals__", {})
        for each in (function, *namespace.values()):
            if isinstance(each, FunctionType) and each.__module__ == function.__module__:
                cell = cells.get(each.__name__, each.__code__.co_filename)
                each.__code__ = each.__code__.replace(co_filename=cell)
        replaced = set(request.stand_ins) & set(namespace)
        namespace.update({name: getattr(package, name) for name in replaced})
        yield function, replaced


def _call(
    function: Any, arguments: tuple[Any, ...], request: Request, scope: Scope, printed: Printed
) -> dict[str, Any]:
    copies, before = copy.deepcopy(arguments), printed.count
    try:
        returned = function(*copies)
    except (SolutionUsed, MemoryError):
        raise
    except Exception as error:
        return {"crash": scope.crash(error)}

    several = request.outputs > 1 and isinstance(returned, tuple | list)
    values = returned if several else [returned]
    return {
        "values": [_encode(value) for value in values[:10]],
        "changed": [
            i for i, pair in enumerate(zip(arguments, copies, strict=True)) if _differ(*pair)
        ],
        "printed": printed.count > before,
    }


def _differ(before: Any, after: Any) -> bool:
    if hasattr(before, "w"):  # an SVM model
        before, after = before.w, after.w
    return not np.array_equal(before, after)


def _encode(value: Any) -> dict[str, Any] | str | None:
    """Numbers as their shape and entries, anything else as a description."""
    if value is None:
        return None
    try:
        array = np.asarray(sorted(value) if isinstance(value, set) else value)
    except (ValueError, TypeError):
        return f"a {type(value).__name__} of items that differ in shape"
    if array.dtype.kind not in "biuf":
        kind = {"U": "text", "c": "complex numbers"}.get(array.dtype.kind)
        return kind or f"something of type {type(value).__name__}"
    entries = array.astype(float).ravel().tolist() if array.size <= MAX_ENTRIES else None
    return {"shape": array.shape, "entries": entries}


if __name__ == "__main__":
    serve()

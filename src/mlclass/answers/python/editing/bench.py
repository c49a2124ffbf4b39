"""Run the student's functions with other code in them, and count the work that they do."""

import ast
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial, wraps
from pathlib import Path
from types import CodeType, FrameType, FunctionType
from typing import Any

import numpy as np

import mlclass
from mlclass.answers.edits import Change, changed
from mlclass.answers.python.editing.memory import Memory, Result, copied, key_of
from mlclass.answers.python.editing.own_code import Own
from mlclass.answers.python.stand_ins import Function

# Work, in units of about a microsecond: for a line of the answer and each round bracket on it, a
# call within our own code, a character that is compiled, and a look into the memory.
PER_LINE, PER_BRACKET, PER_CALL, PER_CHARACTER, PER_LOOK_UP = 2, 3, 3, 0.45, 25
SLOW = 150  # a call that is worth remembering
OURS = (mlclass.__path__[0], "<mlclass")
HERE = str(Path(__file__).parent)
OUTSIDE = re.compile(
    r"os\.(remove|rename|mkdir|rmdir|truncate|chmod|link|symlink|system|exec|fork|kill|.*spawn)"
    r"|shutil|subprocess|socket|webbrowser"
)


class Runaway(BaseException):
    pass


class Bench:
    """Holds the answer's own functions while they are edited. `watched` is the stand-ins' own."""

    def __init__(
        self, functions: Sequence[Own], memory: Memory, watched: dict[str, set[float]]
    ) -> None:
        self.functions, self.work, self._limit = functions, 0, 0
        self._memory, self._watched = memory, watched
        self._files = {own.file for own in functions}
        self._line_prices = {
            own.file: {
                row: PER_LINE + PER_BRACKET * line.partition("#")[0].count("(")
                for row, line in enumerate(own.text.split("\n"), start=1)
            }
            for own in functions
        }
        for names in {id(g := own.function.__globals__): g for own in functions}.values():
            for name, value in names.items():
                file = value.__code__.co_filename if isinstance(value, FunctionType) else ""
                if file.startswith(OURS) and file not in self._files:
                    names[name] = self._priced(value)
            names.setdefault("np", np)
            names["print"] = partial(lambda *values, **settings: None)

    @contextmanager
    def repaired(self, changes: Mapping[str, Sequence[Change]]) -> Iterator[None]:
        """Within the block the functions run as changed. It may raise a SyntaxError."""
        codes = {}
        for own in self.functions:
            start, end = own.span
            inside = [
                Change(first - start, last - start, text)
                for first, last, text in changes.get(own.file, ())
                if start < first <= end
            ]
            if inside:
                text = changed(own.text[start:end], inside)
                self.work += int(PER_CHARACTER * (len(text) - len(own.function.__doc__ or "")))
                codes[own] = compiled("\n" * (own.tree.lineno - 1) + text, own)
        with in_place(codes):
            yield

    def counted(self, function: Function, limit: int) -> Function:
        """The same function, which raises Runaway once a call has taken this much work."""

        def call(*arguments: Any) -> Any:
            self._limit = self.work + limit
            with _guarded():
                return _traced(self._on_call, function, *arguments)

        return call

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > self._limit:
            raise Runaway

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        file = frame.f_code.co_filename
        if file in self._files:
            return self._on_line
        if file.startswith(OURS) and not file.startswith(HERE):
            self._spend(PER_CALL)
        return None

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        prices = self._line_prices[frame.f_code.co_filename]
        self._spend(prices.get(frame.f_lineno, PER_LINE))
        return self._on_line

    def _priced(self, function: Function) -> Function:
        """One of our functions. Counting is slow, so each call costs what the first did."""
        name, prices = function.__name__, self._memory.prices

        def run(arguments: Any, named: Any) -> Any:
            if prices.get(name, 0) > SLOW:
                return self._recalled(function, arguments, named)
            self._spend(prices.get(name, 0))
            return function(*arguments, **named)

        @wraps(function)
        def priced(*arguments: Any, **named: Any) -> Any:
            if name in prices or sys.gettrace() is None:
                return _traced(None, run, arguments, named)
            _traced(None, partial(function, *arguments, **named))  # it may import or cache
            began = self.work
            function(*arguments, **named)
            prices[name] = self.work - began
            return _traced(None, run, arguments, named)

        return priced

    def _recalled(self, function: Function, arguments: Any, named: Any) -> Any:
        results, watched = self._memory.results, self._watched
        key = key_of((function, arguments, named), self._files)
        self._spend(PER_LOOK_UP)
        if key not in results:
            earlier = dict(watched)
            watched.update({name: set() for name in watched})
            try:
                results[key] = Result(function(*arguments, **named), dict(watched), arguments)
            finally:
                watched.update(earlier)
            self._spend(self._memory.prices[function.__name__])
        for name, values in results[key].watched.items():
            watched[name] |= values
        return copied(results[key].value)


def _traced(tracer: Any, function: Function, *arguments: Any) -> Any:
    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        return function(*arguments)
    finally:
        sys.settrace(before)


_editing: list[bool] = []  # not empty while edited code runs


@contextmanager
def _guarded() -> Iterator[None]:
    _editing.append(True)
    try:
        yield
    finally:
        _editing.clear()


def _guard(event: str, details: tuple[Any, ...]) -> None:
    """Should code get past the reading in `own_code`, it still writes and starts nothing."""
    if _editing:
        writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
        if writes or OUTSIDE.match(event):
            raise PermissionError(event)


sys.addaudithook(_guard)


def compiled(source: str | ast.Module, own: Own) -> CodeType:
    module = compile(source, own.file, "exec", dont_inherit=True)
    codes = (each for each in module.co_consts if isinstance(each, CodeType))
    return next(code for code in codes if code.co_name == own.tree.name)


@contextmanager
def in_place(codes: Mapping[Own, CodeType]) -> Iterator[None]:
    before = {own.function: own.function.__code__ for own in codes}
    try:
        for own, code in codes.items():
            own.function.__code__ = code
        yield
    finally:
        for function, code in before.items():
            function.__code__ = code

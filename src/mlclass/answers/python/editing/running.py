"""Run the student's functions with other code in them: to watch values, or to try a repair."""

import ast
import copy
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

import numpy as np

import mlclass
from mlclass.answers.edits import Change, changed
from mlclass.answers.python.editing.listing import Listing, Seen
from mlclass.answers.python.editing.own_code import Own

# Work, in units of about a microsecond.
PER_LINE, PER_CALL, PER_CHARACTER = 3, 12, 0.6
RUNAWAY = 250_000  # for one call
OURS = (mlclass.__path__[0], "<mlclass")
OUTSIDE = ("os.", "shutil.", "subprocess.", "socket.", "ctypes.", "urllib.", "webbrowser.")


class Runaway(BaseException):
    pass


class Bench:
    """Holds the answer's own functions while they are edited, and counts the work that they do."""

    _active = False
    _guarded = False

    def __init__(self, functions: Sequence[Own]) -> None:
        self.functions, self.work = functions, 0
        self._files = {each.file for each in functions}
        for own in functions:
            own.function.__globals__.setdefault("np", np)
            own.function.__globals__["print"] = lambda *values, **settings: None
        if not Bench._guarded:
            sys.addaudithook(_guard)
            Bench._guarded = True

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
                self.work += int(PER_CHARACTER * len(text))
                codes[own] = _compiled("\n" * (own.tree.lineno - 1) + text, own)
        with _in_place(codes):
            yield

    @contextmanager
    def watched(self) -> Iterator[list[Listing]]:
        """Within the block each function's listing learns what its expressions turn out to be."""
        codes, listings = {}, [Listing(own.file, own.text, own.tree) for own in self.functions]
        for own, listing in zip(self.functions, listings, strict=True):
            listing.outer = dict(own.function.__globals__)
            watcher = _Watcher(listing, f"__see_{own.tree.name}")
            own.function.__globals__[watcher.name] = watcher.see
            tree = ast.Module([watcher.visit(copy.deepcopy(own.tree))], [])
            codes[own] = _compiled(ast.fix_missing_locations(tree), own)
        with _in_place(codes):
            yield listings

    def counted(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            limit, files = self.work + RUNAWAY, self._files

            def on_line(frame: FrameType, event: str, argument: Any) -> Any:
                self.work += PER_LINE
                if self.work > limit:
                    raise Runaway
                return on_line

            def on_call(frame: FrameType, event: str, argument: Any) -> Any:
                file = frame.f_code.co_filename
                if file in files:
                    return on_line
                if file.startswith(OURS):
                    self.work += PER_CALL
                    if self.work > limit:
                        raise Runaway
                return None

            tracer, Bench._active = sys.gettrace(), True
            sys.settrace(on_call)
            try:
                return function(*arguments)
            finally:
                sys.settrace(tracer)
                Bench._active = False

        return call


def _guard(event: str, details: tuple[Any, ...]) -> None:
    """Should edited code get past the reading of it, it still writes and starts nothing."""
    if Bench._active:
        writes = event == "open" and details[2] & 3  # the flags for writing
        if writes or (event.startswith(OUTSIDE) and event not in ("os.listdir", "os.scandir")):
            raise PermissionError(event)


def _compiled(source: str | ast.Module, own: Own) -> CodeType:
    module = compile(source, own.file, "exec", dont_inherit=True)
    codes = (each for each in module.co_consts if isinstance(each, CodeType))
    return next(code for code in codes if code.co_name == own.tree.name)


@contextmanager
def _in_place(codes: Mapping[Own, CodeType]) -> Iterator[None]:
    before = {own.function: own.function.__code__ for own in codes}
    try:
        for own, code in codes.items():
            own.function.__code__ = code
        yield
    finally:
        for function, code in before.items():
            function.__code__ = code


class _Watcher(ast.NodeTransformer):
    """Turns each expression e into see(e, where it is)."""

    def __init__(self, listing: Listing, name: str) -> None:
        self._listing, self.name = listing, name

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.JoinedStr | ast.pattern | ast.arguments):
            return node
        if isinstance(node, ast.stmt) and not isinstance(node, ast.FunctionDef):
            start = ast.Expr(self._seeing(ast.Constant(None), (node.lineno, -1)))
            return [ast.copy_location(start, node), self.generic_visit(node)]
        self.generic_visit(node)
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if not isinstance(node, ast.expr) or isinstance(
            node, ast.Starred | ast.Slice | ast.Constant
        ):
            return node
        return self._seeing(node, self._listing.span(node)) if is_read else node

    def _seeing(self, node: ast.expr, span: Any) -> ast.expr:
        call = ast.Call(ast.Name(self.name, ast.Load()), [node, ast.Constant(span)], [])
        return ast.copy_location(call, node)

    def see(self, value: Any, span: tuple[int, int]) -> Any:
        listing = self._listing
        if span not in listing.values:
            listing.values[span] = Seen.of(value)
            if span[1] < 0 or listing.text[slice(*span)].isidentifier():
                for name, each in sys._getframe(1).f_locals.items():
                    listing.variables[name] = Seen.of(each)
        return value

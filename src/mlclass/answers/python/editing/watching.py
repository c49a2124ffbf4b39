"""Run a function with every expression in it watched, to learn what each turns out to be."""

import ast
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from mlclass.answers.python.editing.bench import compiled, in_place
from mlclass.answers.python.editing.listing import Listing, Seen
from mlclass.answers.python.editing.own_code import Own

ROUNDS = 6  # of a loop, that are watched


@contextmanager
def watched(functions: Sequence[Own]) -> Iterator[list[Listing]]:
    """Each function's listing is filled in by the calls that are made within the block."""
    codes, listings = {}, [Listing(own.file, own.text, own.tree) for own in functions]
    for own, listing in zip(functions, listings, strict=True):
        listing.outer = dict(own.function.__globals__)
        watcher = _Watcher(listing, f"__see_{own.tree.name}")
        own.function.__globals__[watcher.name] = watcher.see
        tree = ast.parse("\n" * (own.tree.lineno - 1) + own.text[slice(*own.span)])
        codes[own] = compiled(ast.fix_missing_locations(watcher.visit(tree)), own)
    with in_place(codes):
        yield listings


class _Watcher(ast.NodeTransformer):
    """Turns each expression e into see(e, its span), and puts see(None, its line) before a
    statement."""

    def __init__(self, listing: Listing, name: str) -> None:
        self._listing, self.name = listing, name

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.JoinedStr | ast.pattern | ast.arguments | ast.Constant):
            return node
        if not isinstance(node, ast.Lambda):  # whose code tells `memory` what it is
            self.generic_visit(node)
        if isinstance(node, ast.stmt) and not isinstance(node, ast.FunctionDef):
            entry = ast.Expr(self._seeing(ast.copy_location(ast.Constant(None), node), node.lineno))
            return [ast.copy_location(entry, node), node]
        is_value = isinstance(node, ast.expr) and not isinstance(node, ast.Starred | ast.Slice)
        if is_value and isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            return self._seeing(node, self._listing.span(node))
        return node

    def _seeing(self, node: Any, place: Any) -> ast.expr:
        call = ast.Call(ast.Name(self.name, ast.Load()), [node, ast.Constant(place)], [])
        return ast.copy_location(call, node)

    def see(self, value: Any, place: int | tuple[int, int]) -> Any:
        code = self._listing
        if isinstance(place, tuple):
            rounds = code.values.setdefault(place, [])
            if len(rounds) < ROUNDS:
                rounds.append(seen := Seen.of(value))
                if (name := code.text[slice(*place)]).isidentifier() and name not in code.outer:
                    code.variables.setdefault(name, seen)
            return value
        code.lines_run += 1
        if place not in code.states:
            state = {name: Seen.of(each) for name, each in sys._getframe(1).f_locals.items()}
            code.states[place] = {name: seen.digest for name, seen in state.items()}
            code.before[place] = state
            code.variables |= state
        return value

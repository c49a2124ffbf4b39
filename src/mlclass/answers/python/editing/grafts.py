"""Hold an answer's values against those that our solution passes through on the same case.

A value that ours has too is probably right. An expression that turns such values into one that ours
does not have is suspect, and each of our own formulas is tried in its place.
"""

import ast
import copy
import re
from collections.abc import Hashable, Iterator, Mapping, Set
from functools import cached_property

from mlclass.answers.edits import Change, Edit, Fault
from mlclass.answers.python.editing.listing import Listing, Seen, called
from mlclass.answers.python.editing.sharing import writers
from mlclass.answers.python.editing.statements import head, margin_of, names_in, rows, written_by

COST = 4.5
MOST_MARKED = 4  # lines


class Model:
    """Our solution, after a watched run."""

    def __init__(self, listing: Listing) -> None:
        self._code = listing
        self._digests = {seen.digest for rounds in listing.values.values() for seen in rounds}
        self._digests |= {d for state in listing.states.values() for d in state.values()}
        self._statements = [n for n in ast.walk(listing.function) if isinstance(n, ast.stmt)]

    def vouches_for(self, code: Listing, node: ast.AST) -> bool:
        """Is this a step of a calculation that ours has too? Zeros and ones prove nothing."""
        is_step = isinstance(node, ast.BinOp | ast.Call)
        rounds = code.values.get(code.span(node), [])[:3] if is_step else []
        return any(s.telling for s in rounds) and all(s.digest in self._digests for s in rounds)

    def doubtful(self, code: Listing, statement: ast.stmt) -> set[str]:
        """The variables that a statement finds with values which ours does not have."""
        return {
            name
            for name, digest in code.states.get(statement.lineno, {}).items()
            if digest not in self._digests and not isinstance(digest, int)
        }

    def grafts(self, code: Listing, statement: ast.stmt) -> Iterator[Edit]:
        state, doubtful = code.states.get(statement.lineno, {}), self.doubtful(code, statement)
        for site, is_whole in _sites(statement):
            seen, read = code.seen(site), names_in(site) & state.keys()
            if not read or read & doubtful or self.vouches_for(code, site):
                continue
            suspect = _suspect(code, statement, read)
            for formula, is_result in self._formulas:
                theirs = self._code.seen(formula)
                alike = seen and theirs and _are_alike(seen, theirs, is_whole)
                if not (alike or (is_whole and is_result)):
                    continue
                text = self._in_its_terms(formula, code, state, read)
                if text and suspect <= {*re.findall(r"\w+", text)}:
                    yield code.rewrite(Fault.FORMULA, COST - 0.2 * (not is_whole), site, text)
        if not names_in(statement) & doubtful - written_by(statement):
            yield from self._overrides(code, statement)

    def _overrides(self, code: Listing, statement: ast.stmt) -> Iterator[Edit]:
        """Set a variable afresh, after the short loop or the assignment that fills it in."""
        body = code.function.body
        fills = isinstance(statement, ast.Assign) and isinstance(
            statement.targets[0], ast.Subscript
        )
        inner = [each for each in ast.walk(statement) if isinstance(each, ast.stmt)]
        if statement not in body[:-1] or not (fills or isinstance(statement, ast.For)):
            return
        before, after = code.states.get(statement.lineno, {}), body[body.index(statement) + 1]
        for name in sorted(written_by(statement) & self.doubtful(code, after) & before.keys()):
            starts = [each for each in body[: body.index(statement)] if name in written_by(each)]
            marks = tuple(head(code, each) for each in (*starts[-1:] * (not fills), *inner))
            digest, at = code.states[after.lineno][name], rows(code, statement)[1]
            for formula, _ in self._formulas if len(marks) <= MOST_MARKED else ():
                seen = self._code.seen(formula)
                if (
                    seen
                    and isinstance(digest, tuple)
                    and seen.shape == digest[0]
                    and (text := self._in_its_terms(formula, code, before, names_in(statement)))
                ):
                    change = Change(at, at, f"{margin_of(code, statement)}{name} = {text}\n")
                    yield Edit(code.file, (change,), marks, Fault.BUILDING, COST + 0.8)

    @cached_property
    def _formulas(self) -> list[tuple[ast.expr, bool]]:
        """Each with whether it is all that a statement works out."""
        found: dict[ast.expr, bool] = {}
        for statement in self._statements:
            for site, is_whole in _sites(statement):
                if not called(site).startswith("as_"):
                    steps = (n for n in ast.walk(site) if isinstance(n, _STEPS))
                    found = dict.fromkeys(steps, False) | found | {site: is_whole}
            if isinstance(statement, ast.AugAssign) and isinstance(statement.target, ast.Name):
                total = ast.BinOp(statement.target, statement.op, statement.value)
                found[ast.copy_location(total, statement)] = True
        return list(found.items())

    def _in_its_terms(
        self, formula: ast.expr, code: Listing, state: Mapping[str, Hashable], read: Set[str]
    ) -> str | None:
        """The formula with the answer's variables for the values that those hold."""
        holders = {state[name]: name for name in sorted(state, key=lambda name: name in read)}
        bound = {n.arg for n in ast.walk(formula) if isinstance(n, ast.arg)} | {
            name
            for n in ast.walk(formula)
            if isinstance(n, ast.comprehension)
            for name in names_in(n.target)
        }

        def translated(node: ast.AST) -> ast.AST:
            if isinstance(node, ast.Name):
                digest = self._digest_of(node)
                same = node.id in state and state[node.id] == digest
                if same or node.id in bound or (digest is None and node.id in code.outer):
                    return node
                if digest in holders:
                    return ast.Name(holders[digest])
                return translated(self._definition(node))
            seen = self._code.seen(node) if isinstance(node, _STEPS) else None
            if seen and seen.telling and seen.digest in holders:
                return ast.Name(holders[seen.digest])
            twin = copy.copy(node)
            for field, value in ast.iter_fields(node):
                if isinstance(value, list):
                    setattr(twin, field, [translated(each) for each in value])
                elif isinstance(value, ast.AST):
                    setattr(twin, field, translated(value))
            return twin

        try:
            return ast.unparse(translated(formula))
        except LookupError:
            return None

    def _digest_of(self, name: ast.Name) -> Hashable:
        """None if it is no variable."""
        statement = next(a for a in self._code.ancestors(name) if isinstance(a, ast.stmt))
        return self._code.states.get(statement.lineno, {}).get(name.id)

    def _definition(self, name: ast.Name) -> ast.expr:
        """What a variable stands for at this point, unless a loop or a part of it comes in."""
        around = [*self._code.ancestors(name)]
        writers = [
            each
            for each in self._statements
            if each not in around and each.lineno < name.lineno and name.id in written_by(each)
        ]
        match max(writers, key=lambda each: each.lineno, default=None):
            case ast.Assign([ast.Name()], value) as last if self._code.parents[last] in around:
                return value
            case ast.AugAssign(ast.Name() as target, op, value) as last if (
                self._code.parents[last] in around
            ):
                return ast.copy_location(ast.BinOp(target, op, value), last)
        raise LookupError(name.id)


_STEPS = (ast.BinOp, ast.Call, ast.Subscript, ast.Compare, ast.Lambda)


def _are_alike(seen: Seen, ours: Seen, is_whole: bool) -> bool:
    """A statement may have worked out a count where a measure is needed."""
    is_count = is_whole and (seen.kind, ours.kind) == ("int", "float")
    return is_count or (seen.kind, seen.shape) == (ours.kind, ours.shape)


def _suspect(code: Listing, statement: ast.stmt, names: Set[str]) -> set[str]:
    """Variables that may be wrong already, even if ours has their values: one that has been
    changed since it was set, and one whose value proves nothing. A formula that did without one
    would pass over the fault, and put the blame on a later line."""
    found = set()
    for name in names:
        others = [each for each in writers(code, name) if each is not statement]
        is_proven = code.before[statement.lineno][name].telling or all(map(code.is_sizing, others))
        if len(others) > 1 or not is_proven:
            found.add(name)
    return found


def _sites(statement: ast.stmt) -> Iterator[tuple[ast.expr, bool]]:
    """What a statement works out, and then the terms and arguments of that."""
    match statement:
        case ast.Return(ast.Tuple(wholes)) | ast.Assign(_, ast.Tuple(wholes)):
            pass
        case ast.Expr(ast.Call(ast.Attribute(_, "append"), wholes)):
            pass
        case ast.Return(ast.expr() as one) | ast.Assign(value=one) | ast.AugAssign(value=one):
            wholes = [one]
        case _:
            wholes = []
    for whole in wholes:
        yield whole, True
        match whole:
            case ast.BinOp(left, ast.Add() | ast.Sub(), right):
                yield from ((left, False), (right, False))
            case ast.Call(_, arguments):
                yield from (
                    (each, False) for each in arguments if not isinstance(each, ast.Starred)
                )

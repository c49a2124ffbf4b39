"""Edits that move, remove, recast or add a statement."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations

from mlclass.answers.edits import Change, Edit, Fault
from mlclass.answers.python.editing.arithmetic import are_alike
from mlclass.answers.python.editing.listing import Listing, Span, called

BLOCKS = (ast.For, ast.While, ast.If)


def edits(code: Listing, node: ast.stmt) -> Iterator[Edit]:
    yield from _recastings(code, node)
    yield from _renamings(code, node)
    before = code.text[code.starts[node.lineno - 1] : code.span(node)[0]]
    if not before.strip() and not code.source(node).startswith("elif"):
        yield from _moves(code, node)
        yield from _additions(code, node)


@lru_cache(maxsize=2000)
def names_in(node: ast.AST) -> frozenset[str]:
    return frozenset(each.id for each in ast.walk(node) if isinstance(each, ast.Name))


@lru_cache(maxsize=2000)
def written_by(node: ast.AST) -> frozenset[str]:
    """The variables that a statement sets, or changes in place."""
    places: list[ast.expr] = []
    for each in ast.walk(node):
        match each:
            case ast.Name(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                places.append(each)
            case ast.Expr(ast.Call(ast.Attribute(owner), arguments)):
                places += [owner, *arguments[: called(each.value) in ("shuffle", "fill_diagonal")]]
    roots = (next((n for n in _spine(place) if isinstance(n, ast.Name)), None) for place in places)
    return frozenset(root.id for root in roots if root)


def _spine(node: ast.expr) -> Iterator[ast.expr]:
    yield node
    if isinstance(node, ast.Subscript | ast.Attribute):
        yield from _spine(node.value)


def head(code: Listing, node: ast.stmt) -> Span:
    """The statement, or the first line of one that has a block."""
    start, end = code.span(node)
    return start, code.starts[node.lineno] - 1 if hasattr(node, "body") else end


def rows(code: Listing, first: ast.stmt, last: ast.stmt | None = None) -> Span:
    return code.starts[first.lineno - 1], code.starts[(last or first).end_lineno or 0]


def margin_of(code: Listing, node: ast.stmt) -> str:
    line = code.lines[node.lineno - 1]
    return line[: len(line) - len(line.lstrip())]


def _block_of(code: Listing, node: ast.stmt) -> list[ast.stmt]:
    blocks = (value for _, value in ast.iter_fields(code.parents[node]) if isinstance(value, list))
    return next(block for block in blocks if node in block)


def _recastings(code: Listing, node: ast.stmt) -> Iterator[Edit]:
    whole = code.span(node)
    match node:
        case ast.AugAssign(target, _, value):
            span = code.operator(target, value)
            sign, name = code.text[span[0] : span[1] - 1], code.source(target)
            yield code.put(Fault.ACCUMULATES, 1.8, span, "=")
            for other in "+-*/".replace(sign, ""):
                fault = Fault.SIGN if {sign, other} == {"+", "-"} else Fault.OPERATOR
                yield code.put(fault, 1.5 if fault is Fault.SIGN else 2.6, span, f"{other}=")
            if isinstance(target, ast.Name) and code.may_be(target, "array"):
                fault = Fault.SHAPE if code.crashed else Fault.SHARED
                yield code.put(fault, 1.5, whole, f"{name} = {name} {sign} ({code.source(value)})")
        case ast.Assign([target], value):
            span, name = code.operator(target, value), code.source(target)
            if written_by(target) <= {*code.names_at(node)}:
                yield code.put(Fault.OVERWRITES, 1.8, span, "+=")
                yield code.put(Fault.OVERWRITES, 2.6, span, "-=")
            if isinstance(target, ast.Name) and code.may_be(value, "tuple") and code.seen(value):
                yield code.put(Fault.RESULTS, 1.5, code.span(target), f"{name}, *_")
            if isinstance(target, ast.Tuple):
                last = code.span(target.elts[-1])[1]
                yield code.edit(Fault.RESULTS, 2, code.span(target), Change(last, last, ", *_"))
                for item in target.elts:
                    yield code.put(Fault.RESULTS, 2.5, code.span(target), code.source(item))
            owner = getattr(target, "value", target)
            if code.seen(owner) and code.may_be(owner, "list"):
                fault = Fault.OVERWRITES if owner is target else Fault.TARGET
                yield code.put(
                    fault, 2, whole, f"{code.source(owner)}.append({code.source(value)})"
                )
            if called(value) in ("append", "sort", "shuffle", "extend"):
                yield code.put(Fault.TARGET, 2, whole, code.source(value))
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            yield code.put(Fault.OPERATOR, 1, code.operator(left, right), "=")
        case ast.Expr(value) if not isinstance(value, ast.Constant):
            start = whole[0]
            for name in sorted(names_in(value) & {*code.names_at(node)}):
                yield code.edit(Fault.DISCARDED, 2, whole, Change(start, start, f"{name} = "))
            if isinstance(value, ast.BinOp | ast.UnaryOp):  # the rest of the line above
                for above in _block_of(code, node)[: _block_of(code, node).index(node)][-1:]:
                    for name in sorted(written_by(above)):
                        change = Change(start, start, f"{name} = {name} + ")
                        yield code.edit(Fault.DISCARDED, 1, whole, change)
            if node is code.function.body[-1]:
                yield code.edit(Fault.DISCARDED, 1.5, whole, Change(start, start, "return "))
        case ast.Break() | ast.Continue() | ast.Pass():
            for word in sorted({"break", "continue"} - {code.source(node)}):
                yield code.put(Fault.FLOW, 2, whole, word)
        case ast.Return(ast.Tuple([*kept, last])) if kept:
            gone = Change(code.span(kept[-1])[1], code.span(last)[1], "")
            yield code.edit(Fault.RESULTS, 2.5, code.span(last), gone)
        case ast.If(test):
            yield code.put(Fault.COMPARISON, 3, code.span(test), "True")


def _renamings(code: Listing, node: ast.stmt) -> Iterator[Edit]:
    """Another name for a new value, as far as each later statement of its block."""
    match node:
        case ast.Assign([ast.Name(name) as target]):
            changes = [Change(*code.span(target), f"{name}_new")]
        case ast.AugAssign(ast.Name(name) as target, op, value):
            text = f"{name}_new = {ast.unparse(ast.BinOp(target, op, value))}"
            changes = [Change(*code.span(node), text)]
        case _:
            return
    block = _block_of(code, node)
    for later in block[block.index(node) + 1 :] if name in code.states.get(node.lineno, ()) else ():
        uses = [n for n in ast.walk(later) if isinstance(n, ast.Name) and n.id == name]
        if uses and name not in written_by(later):
            changes += (Change(*code.span(each), f"{name}_new") for each in uses)
            yield code.edit(Fault.OVERWRITTEN, 2.8, code.span(target), *changes)


def _moves(code: Listing, node: ast.stmt) -> Iterator[Edit]:
    block, parent, mark = _block_of(code, node), code.parents[node], head(code, node)
    place = block.index(node)

    def move(fault: Fault, cost: float, to: int, like: ast.stmt, last: ast.stmt = node) -> Edit:
        """Move the statements from this one to `last`, and indent them as `like` is."""
        start, end = rows(code, node, last)
        old, new = margin_of(code, node), margin_of(code, like)
        lines = code.text[start:end].splitlines()
        text = "".join(f"{new}{line.removeprefix(old)}\n" for line in lines)
        emptied = node is block[0] and last is block[-1]
        gone = Change(start, end, f"{old}pass\n" * emptied)
        return code.edit(fault, cost, mark, gone, Change(to, to, text))

    if not isinstance(node, ast.Return | ast.FunctionDef):
        fault, rest = Fault.NEEDLESS, f"{margin_of(code, node)}pass\n" * (len(block) == 1)
        yield code.edit(fault, 2.4, mark, Change(*rows(code, node), rest))
    for outer in code.ancestors(node):
        if not isinstance(outer, BLOCKS):
            break
        start, end = rows(code, outer)
        dear = 0 if outer is parent else 0.5
        yield move(Fault.INSIDE, 1.8 + dear + (node is not block[-1]) / 2, end, outer)
        yield move(Fault.INSIDE, 2.2 + dear, start, outer)
        if node is not block[-1] and outer is parent:
            yield move(Fault.INSIDE, 2.2, end, outer, block[-1])

    touched, written = names_in(node), written_by(node)
    for distance, other in enumerate(block, start=-place):
        if other is node or (isinstance(other, ast.Expr) and isinstance(other.value, ast.Constant)):
            continue
        if isinstance(other, BLOCKS) and distance < 0:
            for inner in _last_blocks(other):
                to = rows(code, inner[-1])[1]
                yield move(Fault.OUTSIDE, 1.8 if distance == -1 else 3, to, inner[-1])
                for last in block[place + 1 : place + 4] if distance == -1 else ():
                    yield move(Fault.OUTSIDE, 2.2, to, inner[-1], last)
        if not (written & names_in(other) or touched & written_by(other)):
            continue
        if isinstance(other, ast.For | ast.While) and distance > 0:
            loops = (each for each in ast.walk(other) if isinstance(each, ast.For | ast.While))
            for loop in loops:
                first = loop.body[0]
                edit = move(Fault.OUTSIDE, 2.2, rows(code, first)[0], first)
                yield edit._replace(marks=(mark, head(code, loop)))
                for last in block[place + 1 : place + distance]:
                    yield move(Fault.OUTSIDE, 2.6, rows(code, first)[0], first, last)
        edit = move(Fault.SEQUENCE, 2.4, rows(code, other)[distance > 0], node)
        yield edit._replace(marks=tuple(sorted([mark, head(code, other)])))


def _last_blocks(node: ast.stmt) -> Iterator[list[ast.stmt]]:
    """The blocks that end where this statement does, and the first branch of an `if`."""
    if isinstance(node, BLOCKS):
        for block in filter(None, (node.body, node.orelse)):
            yield block
            yield from _last_blocks(block[-1])


def _additions(code: Listing, node: ast.stmt) -> Iterator[Edit]:
    mark, margin, (start, end) = head(code, node), margin_of(code, node), rows(code, node)
    parent, names = code.parents[node], code.names_at(node)

    def add(fault: Fault, cost: float, at: int, text: str) -> Edit:
        return code.edit(fault, cost, mark, Change(at, at, f"{margin}{text}\n"))

    if isinstance(node, ast.Assign | ast.AugAssign):
        is_in_place = isinstance(getattr(node, "targets", [None])[0], ast.Subscript | None)
        for name in sorted(written_by(node)):
            seen = code.variables.get(name)
            if is_in_place and seen and seen.kind == "array":
                yield add(Fault.SHARED, 2.8, start, f"{name} = {name}.copy()")
            elif seen and seen.kind == "array" and isinstance(node, ast.Assign):
                corner = ["[0]"] if len(seen.shape) == 1 else ["[:, 0]", "[0, 0]"]
                yield from (add(Fault.INTERCEPT, 3.4, end, f"{name}{at} = 0") for at in corner)
    if isinstance(node, ast.AugAssign) and "\n" not in code.source(node):
        for name in written_by(node):  # the same is due to its twin, as Theta2 is Theta1's
            for twin in (each for each in names if each != name and are_alike(name, each)):
                text = re.sub(rf"\b{name}\b", twin, code.source(node))
                yield add(Fault.MISSING, 2.5, end, text)
    if isinstance(node, ast.AugAssign) and isinstance(parent, ast.For):
        loop = [each for each in code.ancestors(node) if isinstance(each, ast.For)][-1]
        for name in written_by(node):
            at, value = rows(code, loop)[0], f"np.zeros(np.shape({name}))" if name in names else "0"
            yield code.edit(
                Fault.START, 3, mark, Change(at, at, f"{margin_of(code, loop)}{name} = {value}\n")
            )
    if isinstance(parent, ast.If) and node is parent.body[-1]:
        yield add(Fault.FLOW, 3, end, "break")
        compared = [
            code.source(e) for e in ast.iter_child_nodes(parent.test) if isinstance(e, ast.expr)
        ]
        for a, b in permutations(compared, 2):
            if a.isidentifier():
                edit = add(Fault.MISSING, 2, end, f"{a} = {b}")
                yield edit._replace(marks=(head(code, parent), mark))
        for a, b in permutations(names, 2):
            kinds = {code.variables[each].kind for each in (a, b) if each in code.variables}
            if a.lower().endswith(b.lower()) and len(kinds) < 2:  # as best_C and C
                yield add(Fault.MISSING, 3, end, f"{a} = {b}")
    if isinstance(node, ast.For) and isinstance(parent, ast.For):
        for name in sorted(written_by(node) - names_in(node.target)):
            for value in ("0", "np.inf", "[]") if name in code.variables else ():
                yield add(Fault.MISSING, 3.4, start, f"{name} = {value}")
    if isinstance(parent, ast.For) and not hasattr(node, "body"):
        for each in ast.walk(node):
            match each:
                case ast.Call(ast.Attribute(owner, "index"), [key]) | ast.Subscript(owner, key):
                    if code.seen(key) and code.may_be(key, "text"):
                        test = f"{code.source(key)} not in {code.source(owner)}"
                        yield add(Fault.GUARD, 2.5, start, f"if {test}: continue")

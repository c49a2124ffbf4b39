"""Edits of whole statements: where they are, and where their results go."""

from collections.abc import Iterator

from mlclass.answers.edits import Change, Edit, Fault
from mlclass.answers.octave.editing.arithmetic import likeness
from mlclass.answers.octave.editing.listing import Listing, span
from mlclass.answers.octave.syntax import Node, Statement
from mlclass.answers.octave.tokens import LOOPS

_SIGNS = {"+=": {"-=": Fault.SIGN, "=": Fault.ACCUMULATES}, "-=": {"+=": Fault.SIGN}}


def edits(code: Listing, statement: Statement) -> Iterator[Edit]:
    whole = statement.start, statement.tokens[-2].end
    if statement.keyword in ("break", "continue", "return"):
        yield code.put(Fault.NEEDLESS, 2, whole, "")
    if not (statement.is_plain and statement.value):
        return
    if statement.target is None:
        start = statement.start
        if statement in code.crashing:
            yield code.put(Fault.NEEDLESS, 1.5, whole, "")
        for name in code.names_at(statement.value) if statement.value.kind == "binary" else ():
            yield code.edit(Fault.DISCARDED, 2, whole, Change(start, start, f"{name} = "))
        return
    yield code.put(Fault.NEEDLESS, 3, whole, "")
    yield from _targets(code, statement, statement.target, statement.value)
    yield from _moves(code, statement, whole)


def _targets(code: Listing, statement: Statement, target: Node, value: Node) -> Iterator[Edit]:
    assert statement.sign
    sign = statement.sign.start, statement.sign.end
    for other, fault in _SIGNS.get(statement.sign.text, {}).items():
        yield code.put(fault, 1.5, sign, other)
    if statement.sign.text == "=" and target.kind != "list":
        cost = 2.2 if statement.block else 3
        yield code.put(Fault.OVERWRITES, cost, sign, "+=")._replace(marks=(span(target),))

    if target.kind == "name":
        name = target.text
        is_read = any(
            t.text == name for s in code.statements for t in s.tokens if t.start > sign[0]
        )
        for other in (each for each in code.variables if each != name):
            alike = likeness(name, other) > 0.6
            if alike or not is_read:
                yield code.put(
                    Fault.TARGET, 1.2 if alike and not is_read else 3, span(target), other
                )
        for counter in code.counters_at(target):
            for form in (f"$({counter})", f"$({counter}, :)", f"$(:, {counter})"):
                yield code.rewrite(Fault.TARGET, 2.6, target, form)
    if code.called(value) in ("max", "min", "svd", "size", "sort") and target.kind != "list":
        yield code.rewrite(Fault.RESULTS, 1.5, target, "[~, $]")
    if target.kind == "list" and len(target.parts) > 1:
        yield code.swap(Fault.RESULTS, 1.5, span(target.parts[0]), span(target.parts[1]))
    if target.kind == "list" and len(target.parts) > 2:
        yield code.swap(Fault.RESULTS, 1.8, span(target.parts[1]), span(target.parts[2]))


def _moves(code: Listing, statement: Statement, whole: tuple[int, int]) -> Iterator[Edit]:
    text = f"{code.text[slice(*whole)]};"

    def moved(fault: Fault, cost: float, position: int) -> Edit:
        return code.edit(
            fault, cost, whole, Change(*whole, ""), Change(position, position, f"\n{text}\n")
        )

    def inside(heading: Statement) -> list[Statement]:
        """The block's statements, the last of which ends it."""
        return [each for each in code.statements if each.block is heading] or [heading]

    if block := statement.block:
        yield moved(Fault.INSIDE, 2.2, inside(block)[-1].end)
        yield moved(Fault.INSIDE, 2.6, block.start)
    siblings = [each for each in code.statements[1:] if each.block is statement.block]
    at = siblings.index(statement)
    for other in siblings[max(at - 3, 0) : at + 4]:
        is_later = other.start > statement.start
        if other.keyword in LOOPS or other.keyword == "if":
            yield moved(Fault.OUTSIDE, 2.4, other.end if is_later else inside(other)[-1].start)
        elif other.is_plain and other is not statement and _depend(statement, other):
            yield moved(Fault.SEQUENCE, 2.6, other.end if is_later else other.start)


def _depend(a: Statement, b: Statement) -> bool:
    return bool(a.names & {*b.sets} or b.names & {*a.sets})

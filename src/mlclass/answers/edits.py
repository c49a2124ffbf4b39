"""Small changes to the text of an answer, in any language. They are tried, and never saved."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple


class Fault(StrEnum):
    """What kind of thing is wrong with the marked code, in words that do not give the fix away."""

    OPERATOR = "An operator is wrong, or is missing."
    PRODUCT = "The wrong kind of product is used: entry by entry, or of matrices."
    COMPARISON = "A comparison or condition tests for the wrong thing."
    SIGN = "A sign is wrong."
    CONSTANT = "A number is not the one that is needed."
    FIXED = "A fixed number stands where the value should vary."
    VARIABLE = "The wrong variable is used."
    POSITION = "A position is used where the entry at that position is needed."
    NAME = "A name is misspelt, or is not known here."
    HIDDEN = "A function's name has been given to a variable, which hides the function."
    TARGET = "A result is stored in the wrong place."
    FUNCTION = "The wrong function is called."
    CALLED = "A function is called at once, where it should be handed on to be called later."
    ARGUMENTS = "A call's arguments are not what the function needs."
    BRACKETS = "The brackets group the wrong things, so the steps happen in the wrong order."
    INDEXING = "The wrong kind of bracket is used."
    ORDER = "Two things are the wrong way round."
    AXIS = "It works along the wrong axis, or over the whole array where it needs one axis."
    TRANSPOSE = "A matrix is the wrong way round: a transpose is missing, or is one too many."
    SHAPE = "An array has the wrong shape for what is done with it."
    LAYOUT = "A matrix is unrolled or rebuilt in the wrong order."
    ROW = "Rows and columns are mixed up."
    OFF_BY_ONE = "A count, index, slice or range is out by one."
    SIZE = "The wrong size is used."
    PART = "The wrong part of an array is used: too much of it, or too little."
    RESULTS = "Several results come back together, and the right one is not picked out."
    ONES = "The ones that go with the intercept or bias are missing, or are in the wrong place."
    INTERCEPT = "The intercept or bias needs other treatment than the weights, and does not get it."
    FACTOR = "A factor or a divisor is missing."
    TERM = "A term is missing."
    POWER = "A power or a root is missing, or is the wrong one."
    SUM = "A sum or a mean is missing."
    STEP = "A function still has to be applied to a value."
    EXTRA = "Something is done that does not belong in the formula."
    TYPE = "A value has the wrong type, such as a list for an array, or integers for fractions."
    SHARED = "Two names or places share the same values, so changing one changes the other."
    OVERWRITTEN = "A variable is given a new value while its old one is still needed."
    START = "A variable starts from the wrong value."
    OVERWRITES = "A value is overwritten where it should be built up."
    ACCUMULATES = "A value is built up where it should be replaced."
    DISCARDED = "A result is worked out, but never stored or returned."
    INSIDE = "A statement is inside a loop or a branch, and does not belong there."
    OUTSIDE = "A statement is outside the loop or the branch in which it belongs."
    SEQUENCE = "A statement comes too early or too late."
    NEEDLESS = "A statement does harm, and is not needed."
    MISSING = "A statement is missing: something is not set or updated."
    FLOW = "A loop is left, or goes on, at the wrong moment."
    FORMULA = "An expression does not work out what it should."
    BUILDING = "An array or a total is built up wrongly."
    GUARD = "A case that needs a test of its own is not tested for."


class Change(NamedTuple):
    """Put `text` in place of source[start:end]."""

    start: int
    end: int
    text: str


class Edit(NamedTuple):
    file: str  # as in a Crash
    changes: tuple[Change, ...]
    marks: tuple[tuple[int, int], ...]  # where the code at fault starts and ends
    fault: Fault
    cost: float  # how unlikely a slip it undoes, from 1 for the commonest to about 6
    families: tuple[str, ...] = ()  # edits that share one are also tried together
    reached: bool = True  # did the code get this far?
    feeds: tuple[int, ...] | None = None  # the outputs that it can affect, if that is known
    delay: float = 0  # it is tried as if it cost this much more


Repair = tuple[Edit, ...]


def by_file(repair: Repair) -> dict[str, list[Change]]:
    found: dict[str, list[Change]] = {}
    for edit in repair:
        found.setdefault(edit.file, []).extend(edit.changes)
    return found


def clash(changes: Iterable[Change]) -> bool:
    return any(a.end > b.start or a == b for a, b in pairwise(sorted(changes)))


def changed(source: str, changes: Sequence[Change]) -> str:
    """Insertions at one place come out in the order in which they are given."""
    pieces, done = [], 0
    for start, end, text in sorted(changes, key=lambda change: change[:2]):
        pieces += [source[done:start], text]
        done = end
    return "".join([*pieces, source[done:]])

"""What a child process says about a run, in any language, and the `Run` that comes of it.

Each reply is one JSON object:

    {"at": [file, line, code]}      where it is now, should it never finish
    {"printing": text}              what the current call has printed so far
    {"outcome": {...}}              the next call's: "crash" (the fields of a Crash), or "values"
                                    and "changed"; and "printed" and "watched"
    {"attempt": [{...}], "work": n} the outcomes with the next repair, and the work that they took
    {"sources": {...}, "edits": []} a `Survey`
    {"done": stand-ins, "spent": true if the process must not be used again}

A value is null, a description, or {"shape": [...], "entries": [...]}, row by row.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from mlclass.answers.crash import Crash
from mlclass.answers.edits import Change, Edit, Fault
from mlclass.answers.interface import Attempt, Outcome, Run, Survey, Value
from mlclass.answers.process import Child, Stopped

EDITING_LIMIT = 2.0  # seconds, for an edit that runs away where no work can be counted
LOST = 400_000  # the work that such an edit is charged


def run_in(child: Child, request: bytes, cases: int, time_limit: float) -> Run:
    outcomes: list[Outcome] = []
    stood_in: list[str] = []
    place, printed = (), ""
    try:
        for reply in _until_done(child, request, time_limit):
            place, printed = reply.get("at", place), reply.get("printing", printed)
            if "outcome" in reply:
                outcomes.append(outcome_of(reply["outcome"]))
                printed = ""
            stood_in = reply.get("done", stood_in)
    except Stopped as stop:
        crash = Crash(stop.args[0], "", *place)._replace(fatal=True)
        outcomes.append(Outcome(crash, printed=printed))
    return Run(_padded(outcomes, cases), stood_in)


def survey_in(child: Child, request: bytes, time_limit: float) -> Survey:
    survey = Survey({}, [])
    with suppress(Stopped):
        for reply in _until_done(child, request, time_limit):
            if "edits" in reply:
                survey = Survey(reply["sources"], [_edit_of(*each) for each in reply["edits"]])
    return survey


def attempts_in(
    child: Child, request_for: Callable[[int], bytes], count: int, cases: int
) -> list[Attempt]:
    """`request_for(k)` asks for the repairs from the k-th on, of `count` in all.

    A repair is blamed for the end of the child only if it had the child to itself.
    """
    attempts: list[Attempt] = []
    while len(attempts) < count:
        first = len(attempts)
        try:
            for reply in _until_done(child, request_for(first), EDITING_LIMIT):
                if "attempt" in reply:
                    outcomes = _padded(list(map(outcome_of, reply["attempt"])), cases)
                    attempts.append(Attempt(outcomes, reply["work"]))
        except Stopped as stop:
            if len(attempts) > first:
                continue
            attempts.append(Attempt([Outcome(Crash(stop.args[0]))] * cases, LOST))
        break
    return attempts


def _until_done(child: Child, request: bytes, time_limit: float) -> Iterator[dict[str, Any]]:
    for reply in child.ask(request, time_limit):
        yield reply
        if "done" in reply:
            if reply.get("spent"):
                child.close()
            return


def _padded(outcomes: list[Outcome], cases: int) -> list[Outcome]:
    return (outcomes + outcomes[-1:] * cases)[:cases]


def _edit_of(
    file: str, changes: Any, marks: Any, fault: str, cost: float, families: Any, *rest: Any
) -> Edit:
    reached, feeds, delay = rest
    return Edit(
        file,
        tuple(Change(*each) for each in changes),
        tuple(map(tuple, marks)),
        Fault[fault],
        cost,
        tuple(families),
        reached,
        feeds and tuple(feeds),
        delay,
    )


def outcome_of(reply: dict[str, Any]) -> Outcome:
    return Outcome(
        Crash(*reply["crash"]) if "crash" in reply else None,
        [_decode(value) for value in reply.get("values", ())],
        reply.get("changed", ()),
        reply.get("printed", ""),
        reply.get("watched", {}),
    )


def _decode(value: Any) -> Value:
    if not isinstance(value, dict):
        return None if value is None else str(value)
    return np.array(value["entries"], dtype=float).reshape(value["shape"])

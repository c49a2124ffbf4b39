"""What a child process says about a run, in any language, and the `Run` that comes of it.

Each reply is one JSON object:

    {"at": [file, line, code]}      where it is now, should it never finish
    {"printing": text}              what the current call has printed so far
    {"outcome": {...}}              the next call's: "crash" (the fields of a Crash), or "values"
                                    and "changed"; and "printed" and "watched"
    {"done": stand-ins, "spent": true if the process must not be used again}

A value is null, a description, or {"shape": [...], "entries": [...]}, row by row.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from mlclass.answers.crash import Crash
from mlclass.answers.interface import Outcome, Run, Value
from mlclass.answers.process import Child, Stopped


def run_in(child: Child, request: bytes, cases: int, time_limit: float) -> Run:
    outcomes: list[Outcome] = []
    stood_in: list[str] = []
    replies: Iterator[dict[str, Any]] = child.ask(request, time_limit)
    place, printed = (), ""
    try:
        for reply in replies:
            place, printed = reply.get("at", place), reply.get("printing", printed)
            if "outcome" in reply:
                outcomes.append(outcome_of(reply["outcome"]))
                printed = ""
            if "done" in reply:
                stood_in = reply["done"]
                if reply.get("spent"):
                    child.close()
                break
    except Stopped as stop:
        crash = Crash(stop.args[0], "", *place)._replace(fatal=True)
        outcomes.append(Outcome(crash, printed=printed))
    return Run((outcomes + outcomes[-1:] * cases)[:cases], stood_in)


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

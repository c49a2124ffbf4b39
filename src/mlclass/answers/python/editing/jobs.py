"""The worker's side of `Answer.survey` and `Answer.attempt`."""

from collections.abc import Callable, Iterator
from typing import Any

from mlclass.answers.crash import Crash
from mlclass.answers.python.crashes import Scope
from mlclass.answers.python.editing.own_code import own_functions
from mlclass.answers.python.editing.proposals import proposals
from mlclass.answers.python.editing.running import Bench
from mlclass.answers.python.request import Attempts, Request, Surveying
from mlclass.answers.python.stand_ins import Function

MOST_EDITS = 3000  # no search gets through more
PER_CASE = 60  # the work of making a call and reporting it

Outcomes = Callable[[Function], Iterator[dict[str, Any]]]  # of the request's calls of a function


def replies(
    function: Function, outcomes: Outcomes, request: Request, scope: Scope
) -> Iterator[dict[str, Any]]:
    bench = Bench(own_functions(function, scope, request.helpers))
    if bench.functions and isinstance(request.job, Surveying):
        yield _survey(bench, bench.counted(function), outcomes, request, request.job)
    elif bench.functions and isinstance(request.job, Attempts):
        yield from _attempts(bench, bench.counted(function), outcomes, request, request.job)


def _survey(
    bench: Bench, function: Function, outcomes: Outcomes, request: Request, job: Surveying
) -> dict[str, Any]:
    with bench.watched() as listings:
        crashed = any("crash" in outcome for outcome in list(outcomes(function)))
    edits = {}
    for listing in listings:
        listing.crashed = crashed
        outputs = request.outputs if listing.function.name == request.name else 0
        for edit in sorted(proposals(listing, job.stub, outputs), key=lambda edit: -edit.cost):
            edits[edit.file, edit.changes] = edit
    likeliest = sorted(edits.values(), key=lambda edit: (edit.cost, edit.marks, edit.changes))
    return {
        "sources": {own.file: own.text for own in bench.functions},
        "edits": [(*e[:3], e.fault.name, *e[4:]) for e in likeliest[:MOST_EDITS]],
    }


def _attempts(
    bench: Bench, function: Function, outcomes: Outcomes, request: Request, job: Attempts
) -> Iterator[dict[str, Any]]:
    for changes in job.changes:
        before = bench.work
        try:
            with bench.repaired(changes):
                found = list(outcomes(function))
        except (SyntaxError, ValueError):  # the latter if the function now needs other closures
            found = [{"crash": Crash("SyntaxError")}]
        bench.work += PER_CASE * len(found)
        yield {"attempt": found, "work": bench.work - before}
        if bench.work > job.allowance:
            return

"""The worker's side of `Answer.survey` and `Answer.attempt`."""

import ast
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import numpy as np

from mlclass.answers.crash import Crash
from mlclass.answers.python.crashes import Scope
from mlclass.answers.python.editing.bench import Bench
from mlclass.answers.python.editing.grafts import Model
from mlclass.answers.python.editing.memory import Memory
from mlclass.answers.python.editing.own_code import Own, own_functions
from mlclass.answers.python.editing.proposals import proposals
from mlclass.answers.python.editing.watching import watched
from mlclass.answers.python.request import Attempts, Request, Surveying
from mlclass.answers.python.stand_ins import Function, StandIns

MOST_EDITS = 3000  # no search gets through more
RUNAWAY = 500_000  # the most work for one call
LEEWAY, LEEWAY_PER_LINE = 25_000, 30  # the same, where the unedited answer's lines are known
PER_CASE = 60  # the work of making a call and reporting it

Outcomes = Callable[[Function], Iterator[dict[str, Any]]]  # of the request's calls of a function


_memory = [Memory()]


def replies(
    function: Function, outcomes: Outcomes, request: Request, scope: Scope, stand_ins: StandIns
) -> Iterator[dict[str, Any]]:
    functions, job = own_functions(function, scope, request.helpers), request.job
    if functions and isinstance(job, Surveying):
        _memory[0] = Memory()
        solution = _solution(job.solution, request.name)
        bench = Bench([*functions, solution], _memory[0], stand_ins.watched)
        with _coarsely():
            yield _survey(bench, function, outcomes, request, job)
    elif functions and isinstance(job, Attempts):
        bench, lines = Bench(functions, _memory[0], stand_ins.watched), _memory[0].lines
        is_screening = lines is not None and len(request.calls) == 1
        limit = LEEWAY + LEEWAY_PER_LINE * (lines or 0) if is_screening else RUNAWAY
        with _coarsely() if len(request.calls) == 1 else nullcontext(), _finitely():
            yield from _attempts(bench, bench.counted(function, limit), outcomes, job)


@contextmanager
def _coarsely() -> Iterator[None]:
    """A loop over a fine grid takes one step in twenty. Repairs are confirmed without this."""
    linspace = np.linspace

    def coarse(start: Any, stop: Any, num: int = 50, **settings: Any) -> Any:
        return linspace(start, stop, num // 20 + 1 if num > 500 else num, **settings)

    vars(np)["linspace"] = coarse
    try:
        yield
    finally:
        vars(np)["linspace"] = linspace


@contextmanager
def _finitely() -> Iterator[None]:
    """LAPACK's SVD, on which pinv rests, may never return from a matrix that holds infinity."""
    svd, homes = np.linalg.svd, (vars(np.linalg), inspect.unwrap(np.linalg.pinv).__globals__)

    def checked(a: Any, *others: Any, **settings: Any) -> Any:
        return svd(np.asarray_chkfinite(a), *others, **settings)

    for home in homes:
        home["svd"] = checked
    try:
        yield
    finally:
        for home in homes:
            home["svd"] = svd


def _survey(
    bench: Bench, function: Function, outcomes: Outcomes, request: Request, job: Surveying
) -> dict[str, Any]:
    with watched(bench.functions) as (*listings, ours):
        (outcome,) = outcomes(bench.counted(function, 20 * RUNAWAY))
        list(outcomes(bench.counted(bench.functions[-1].function, 20 * RUNAWAY)))
    crashed = "crash" in outcome
    lines = sum(each.lines_run for each in listings)
    _memory[0].lines = None if crashed and lines < ours.lines_run / 2 else lines + ours.lines_run

    edits, model = {}, Model(ours)
    for listing in listings:
        listing.crashed = crashed
        if crashed and outcome["crash"].file == listing.file:
            listing.crash_line = outcome["crash"].line
        outputs = request.outputs if listing.function.name == request.name else 0
        for edit in sorted(
            proposals(listing, model, job.stub, outputs), key=lambda edit: -edit.cost
        ):
            edits[edit.file, edit.changes] = edit
    likeliest = sorted(edits.values(), key=lambda edit: (edit.cost, edit.marks, edit.changes))
    return {
        "sources": {own.file: own.text for own in bench.functions[:-1]},
        "edits": [(*e[:3], e.fault.name, *e[4:]) for e in likeliest[:MOST_EDITS]],
    }


def _solution(text: str, name: str) -> Own:
    namespace: dict[str, Any] = {}
    tree = ast.parse(text)
    exec(compile(tree, "<mlclass's solution>", "exec"), namespace)
    node = next(each for each in tree.body if getattr(each, "name", "") == name)
    return Own.of(namespace[name], text, node)


def _attempts(
    bench: Bench, function: Function, outcomes: Outcomes, job: Attempts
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

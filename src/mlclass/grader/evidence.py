"""What goes with a failure: a call that shows it, and what came of that, in the answer's terms."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from mlclass.answers.crash import SIGNATURE, UNSPOKEN, Crash
from mlclass.answers.notation import NOTATIONS, Notation
from mlclass.grader.calls import Call
from mlclass.grader.diagnosis import Finding
from mlclass.grader.verdicts import Verdict
from mlclass.numerics.arrays import Array

PRINTED_LINES = 5


def with_evidence(verdict: Verdict, finding: Finding, base: Path | None) -> Verdict:
    assert verdict.trial is not None
    answer, call, crash = verdict.trial.answer, finding.call, finding.call.crash
    notation = NOTATIONS[answer.language]
    line = finding.repair.quote(base, reveal=finding.reveal) if finding.repair else []
    evidence = _printed(call.outcome.printed)
    if crash:
        evidence += [*crash.quote(base), *_error(crash)]
    elif finding.output:
        evidence += _comparison(call, finding.output, notation)
    said = [*filter(None, [finding.cause]), *finding.signs] or [_no_cause(finding)]
    cause, *notes = map(notation.words, said)
    return replace(
        verdict,
        cause=cause,
        recognised=finding.cause is not None,
        line=tuple(line),
        call=() if crash and crash.loading else tuple(answer.spell(call.case, call.convention)),
        evidence=tuple(evidence),
        notes=tuple(notes),
        case=call.case,
    )


def _no_cause(finding: Finding) -> str:
    if crash := finding.call.crash:
        return f"It stops with an error{' as soon as it is loaded' if crash.loading else ''}."
    return (
        f"{finding.output} is wrong, in no way that the grader recognises. Work this call through "
        "by hand, and print each step of your code beside it."
    )


def _printed(text: str) -> list[str]:
    lines = [line.rstrip() for line in text.splitlines() if line.strip()]
    shown = ["".join(filter(str.isprintable, line.expandtabs()))[:150] for line in lines]
    shown = shown[:PRINTED_LINES] + ["..."] * (len(shown) > PRINTED_LINES)
    return ["it printed:", *(f"    {line}" for line in shown)] if shown else []


def _error(crash: Crash) -> list[str]:
    if crash.kind in UNSPOKEN:
        return []
    shapes = [f"shapes on that line: {crash.shapes}"] if crash.shapes else []
    return [crash.message if crash.kind == SIGNATURE else str(crash), *shapes]


def _comparison(call: Call, output: str, notation: Notation) -> list[str]:
    task, got = call.task, call.returned.get(output)
    if not isinstance(got, np.ndarray):
        return []
    kind = task.returns[output]
    if call.broken_rule:  # there is more than one right answer
        return [
            f"returned {name} = {_numbers(call.results[name], 6, notation)}"
            for name in task.returns
        ]

    wanted = kind.standard(call.convention.present(kind, call.expected[output], call.case))
    alike, digits = call.has_shape(output), 6
    if alike:
        got = kind.standard(got).reshape(wanted.shape)
        with np.errstate(all="ignore"):
            digits = 12 if np.allclose(got, wanted, rtol=1e-4, atol=0) else 6
    lines = [
        f"expected {output} = {_numbers(wanted, digits, notation)}",
        f"returned {output} = {_numbers(got, digits, notation)}",
    ]
    if alike and wanted.size > 3:
        with np.errstate(all="ignore"):
            wrong = np.argwhere(~np.isclose(got, wanted, task.tolerance, task.tolerance))
        if 0 < len(wrong) < wanted.size:
            places = ", ".join(notation.place(at + call.convention.origin) for at in wrong[:8])
            lines.append(f"they differ at {places}{', ...' if len(wrong) > 8 else ''}")
    return lines


def _numbers(array: Array, digits: int, notation: Notation) -> str:
    if array.size > 60 or (array.ndim > 1 and not array.size):
        return f"an array of {' by '.join(map(str, array.shape))} numbers"
    return notation.array(array, lambda x: f"{0.0 if abs(x) < 1e-14 else x:.{digits}g}")

"""The verdict on one part, and the evidence that goes with a failure."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np

from mlclass.answers.python.crashes import Crash
from mlclass.course.tasks import Part, Task
from mlclass.grader.advice import UNSPOKEN
from mlclass.grader.attempts import same_shape
from mlclass.grader.diagnosis import Finding
from mlclass.numerics.arrays import Array

Status = Literal["passed", "failed", "not started"]
WIDTH = 92


@dataclass(frozen=True)
class Verdict:
    exercise: str
    task: Task
    part: Part
    status: Status
    cause: str = ""  # of a failure, in a sentence or two
    evidence: tuple[str, ...] = ()  # lines that are laid out already
    notes: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.task.part_name(self.part)

    @property
    def points(self) -> int:
        return self.part.points if self.status == "passed" else 0

    @property
    def explanation(self) -> str:
        """All that there is to say beyond the status."""
        blocks = [textwrap.fill(self.cause, WIDTH), "\n".join(self.evidence)]
        blocks += [textwrap.fill(note, WIDTH) for note in self.notes]
        return "\n".join(filter(None, blocks))


def total(verdicts: Iterable[Verdict]) -> int:
    return sum(verdict.points for verdict in verdicts)


def crash_evidence(crash: Crash, base: Path | None) -> list[str]:
    lines = crash.quote(base)
    if crash.kind not in UNSPOKEN:
        lines += textwrap.wrap(str(crash), WIDTH, subsequent_indent="    ")
    return lines


def call_evidence(task: Task, finding: Finding, base: Path | None) -> list[str]:
    """A call that can be pasted into Python, and then what came of it."""
    call, output = finding.call, finding.output
    lines = ["To see it, run:"]
    for name, value in call.case.items():
        lines += _wrapped(f"{name} = {_code(value)}")
    lines.append("    " + (task.call or f"{task.name}({', '.join(call.case)})"))

    if call.crash:
        return lines + crash_evidence(call.crash, base)
    got = call.numbers(output) if output else None
    if output and got is not None:
        wanted = call.expected[output]
        alike = same_shape(got, wanted, exact=task.exact_shape)
        digits = 6
        if alike:
            got = got.reshape(wanted.shape)
            digits = 12 if np.allclose(got, wanted, rtol=1e-4, atol=0) else 6
        lines += _wrapped(f"expected {output} = {_numbers(wanted, digits)}", "")
        lines += _wrapped(f"returned {output} = {_numbers(got, digits)}", "")
        if alike and wanted.size > 3:
            lines += _where(got, wanted, task.tolerance)
    return lines


def _where(got: Array, wanted: Array, tolerance: float) -> list[str]:
    wrong = np.argwhere(~np.isclose(got, wanted, tolerance, tolerance))
    if not 0 < len(wrong) < wanted.size:
        return []
    shown = ", ".join(str(index.tolist()) for index in wrong[:8])
    return [f"they differ at {shown}{', ...' if len(wrong) > 8 else ''}"]


def _code(value: Any) -> str:
    if not isinstance(value, np.ndarray):
        return repr(value)
    return f"np.array({value.tolist()}{'' if value.size else ', dtype=int'})"


def _numbers(array: Array, digits: int) -> str:
    if array.size > 60:
        return f"an array of shape {array.shape}"
    if array.ndim == 0:
        return f"{0.0 if abs(array) < 1e-14 else float(array):.{digits}g}"
    return f"[{', '.join(_numbers(row, digits) for row in array)}]"


def _wrapped(text: str, indent: str = "    ") -> list[str]:
    if "[" not in text:  # only within brackets may a line of Python be broken
        return [indent + text]
    return textwrap.wrap(
        text,
        WIDTH,
        initial_indent=indent,
        subsequent_indent=indent + "    ",
        break_on_hyphens=False,
    )

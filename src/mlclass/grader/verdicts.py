"""The verdict on one part."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from mlclass.course.kinds import Case
from mlclass.course.tasks import Part, Task
from mlclass.grader.trials import Trial
from mlclass.lessons.wrapping import fill

Status = Literal["passed", "failed", "not started"]


@dataclass(frozen=True)
class Verdict:
    task: Task
    part: Part
    status: Status
    cause: str = ""  # of a failure, in a sentence or two
    recognised: bool = False  # the cause says more than that it is wrong
    gradable: bool = True  # otherwise the cause is why no answer could be run
    line: tuple[str, ...] = ()  # the answer's line that is at fault, laid out already
    call: tuple[str, ...] = ()  # code that shows the failure
    evidence: tuple[str, ...] = ()  # what came of that call
    notes: tuple[str, ...] = ()
    trial: Trial | None = field(default=None, repr=False)  # how the answer was run
    case: Case | None = field(default=None, repr=False)  # that of the call

    @property
    def name(self) -> str:
        return self.task.part_name(self.part)

    @property
    def points(self) -> int:
        return self.part.points if self.status == "passed" else 0

    def explanation(self, indent: str = "") -> str:
        """All there is to say beyond the status. The call is not indented, so that it runs."""

        def wrapped(text: str) -> str:
            lead = indent + text[: len(text) - len(text.lstrip())]
            return fill(text.lstrip(), lead, lead + "    ")

        lines = [fill(self.cause, indent)] if self.cause else []
        lines += [indent + text for text in self.line]
        if self.call:
            lines += [f"{indent}To see it, run:", "", *self.call, ""]
        lines += map(wrapped, self.evidence)
        return "\n".join(lines + [fill(note, indent) for note in self.notes])


def total(verdicts: Iterable[Verdict]) -> int:
    return sum(verdict.points for verdict in verdicts)


def without_repeats(verdicts: list[Verdict]) -> list[Verdict]:
    """A cost and its gradient are two parts, but what sinks both is explained once."""
    shown: list[Verdict] = []
    for verdict in verdicts:
        alike = (each for each in shown if (each.cause, each.line) == (verdict.cause, verdict.line))
        if verdict.cause and (same := next(alike, None)):
            note = f"The same cause as for {same.name}."
            verdict = replace(verdict, cause="", line=(), call=(), evidence=(), notes=(note,))
        else:
            said = {note for each in shown for note in each.notes}
            verdict = replace(verdict, notes=tuple(n for n in verdict.notes if n not in said))
        shown.append(verdict)
    return shown

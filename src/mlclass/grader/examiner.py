"""Grade tasks one after another, so that each mistake counts once, where it was made."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from mlclass.answers.python.crashes import Crash
from mlclass.course import Exercise
from mlclass.course.catalogue import tasks_of
from mlclass.course.stubs import given_names, student_file
from mlclass.course.tasks import Case, Part, Task
from mlclass.grader.advice import advise
from mlclass.grader.attempts import Call
from mlclass.grader.child import Child, Request
from mlclass.grader.diagnosis import judge
from mlclass.grader.verdicts import Status, Verdict, call_evidence, crash_evidence


class Student(Protocol):
    """Where a student's functions are: a work folder or a notebook."""

    @property
    def base(self) -> Path | None:
        """The folder that file names are shown from."""

    def locate(self, exercise: Exercise, name: str) -> dict[str, Any] | None:
        """The fields of a Request that lead to this function, or None if it is not there."""


class WorkFolder:
    def __init__(self, folder: Path) -> None:
        self.base = folder

    def locate(self, exercise: Exercise, name: str) -> dict[str, Any] | None:
        folder = self.base / exercise.name
        there = (folder / f"{name}.py").is_file()
        return {"folder": folder, "places": [str(folder)]} if there else None


class Examiner:
    """Grades one student.

    A task is run with working versions of those of its helpers that did not pass. Its verdict is
    then about its own code, and says so.
    """

    def __init__(self, student: Student, child: Child, time_limit: float) -> None:
        self._student, self._child, self._time_limit = student, child, time_limit
        self._verdicts: dict[Task, list[Verdict]] = {}

    def grade(self, exercise: Exercise, task: Task) -> list[Verdict]:
        if task not in self._verdicts:
            self._verdicts[task] = _without_repeats(self._grade(exercise, task))
        return self._verdicts[task]

    def _grade(self, exercise: Exercise, task: Task) -> list[Verdict]:
        def everywhere(status: Status, **details: Any) -> list[Verdict]:
            return [Verdict(exercise.name, task, part, status, **details) for part in task.parts]

        where = self._student.locate(exercise, task.name)
        if where is None:
            note = f"{exercise.name}/{task.name}.py is missing; `mlclass start DIR` adds it."
            return everywhere("not started", notes=(note,))

        request = Request(
            task.name,
            [task.arguments(case) for case in task.cases],
            len(task.outputs),
            self._time_limit,
            task.slow_imports,
            self._stand_ins(exercise, task),
            given=given_names(exercise),
            **where,
        )
        reply = self._child.ask(request)
        if "calls" not in reply:
            crash = Crash(*reply.get("failure") or reply["fatal"])
            cause = advise(crash) or "The file stops with an error as soon as it is imported."
            evidence = tuple(crash_evidence(crash, self._student.base))
            return everywhere("failed", cause=cause, evidence=evidence)

        calls = list(map(Call.from_reply, task.cases, task.expected, reply["calls"]))
        for call in calls:
            if call.crash and call.crash.kind == "NotImplementedError":
                return everywhere("not started", notes=self._unwritten(exercise, task, call.crash))

        notes = tuple(
            f"Checked with a working {name} in place of yours, which does not pass yet."
            for name in reply["stood_in"]
        )
        return [self._part(exercise, task, part, calls, request, notes) for part in task.parts]

    def _part(
        self,
        exercise: Exercise,
        task: Task,
        part: Part,
        calls: list[Call],
        request: Request,
        notes: tuple[str, ...],
    ) -> Verdict:
        def rerun(cases: Sequence[Case]) -> list[Call]:
            reply = self._child.ask(request._replace(calls=[task.arguments(c) for c in cases]))
            return [
                Call.from_reply(case, task.expected[0], answer)
                for case, answer in zip(cases, reply.get("calls", ()), strict=False)
            ]

        outputs = part.outputs or task.outputs
        verdict = Verdict(exercise.name, task, part, "passed", notes=notes)
        if part.outputs and all(
            len(call.values) == len(task.outputs) and call.value(outputs[0]) is None
            for call in calls
        ):
            return replace(verdict, status="not started", notes=())

        finding, note = judge(task, outputs, calls, rerun)
        if finding is None:
            return replace(verdict, notes=(*notes, note) if note else notes)
        unexplained = (
            f"{finding.output} is wrong, in no way that the grader recognises. Work this call "
            "through by hand, and print each step of your code beside it."
            if finding.output
            else "It stops with an error."
        )
        return replace(
            verdict,
            status="failed",
            cause=finding.cause or unexplained,
            evidence=tuple(call_evidence(task, finding, self._student.base)),
            notes=(*finding.remarks, *notes),
        )

    def _stand_ins(self, exercise: Exercise, task: Task) -> dict[str, str]:
        helpers = [helper for helper in tasks_of(exercise) if helper.name in task.uses]
        return {
            helper.name: student_file(exercise, helper.name, solved=True)
            for helper in helpers
            if self._student.locate(exercise, helper.name)
            and any(verdict.status != "passed" for verdict in self.grade(exercise, helper))
        }

    def _unwritten(self, exercise: Exercise, task: Task, crash: Crash) -> tuple[str, ...]:
        """Nothing to say about an untouched stub; but code that still raises needs a pointer."""
        file = Path(crash.file)
        stub = student_file(exercise, task.name, solved=False)
        if not file.is_file() or file.read_bytes().split() == stub.encode().split():
            return ()
        place = crash.quote(self._student.base)[0].rstrip(":")
        return (f"It still reaches `raise NotImplementedError`, at {place}.",)


def _without_repeats(verdicts: list[Verdict]) -> list[Verdict]:
    """A cost and its gradient are two parts, but what sinks both is explained once."""
    first = verdicts[0]
    return [first] + [
        replace(verdict, cause="", evidence=(), notes=(f"The same cause as for {first.name}.",))
        if verdict.cause and verdict.cause == first.cause
        else replace(verdict, notes=tuple(n for n in verdict.notes if n not in first.notes))
        for verdict in verdicts[1:]
    ]

"""Grade every student's copy, several at a time."""

import re
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

import mlclass
from mlclass.answers.process import Runner
from mlclass.course.catalogue import select_tasks
from mlclass.course.tasks import Task
from mlclass.grader.classroom.handins import Handin, stage
from mlclass.grader.examiner import Examiner
from mlclass.grader.verdicts import Verdict
from mlclass.lessons.wrapping import one_line


class Marks(NamedTuple):
    student: str
    verdicts: list[Verdict]
    problem: str = ""  # why there is no score


def grade_all(
    handins: Sequence[Handin], tasks: Sequence[Task], time_limit: float, jobs: int
) -> Iterator[Marks]:
    """Grade the tasks or, if none is chosen, the exercises that each student has.

    Each thread waits on child processes of its own, so the work runs in parallel.
    """
    runners: SimpleQueue[Runner] = SimpleQueue()
    stopping = threading.Event()

    def grade(handin: Handin) -> Marks:
        runner = runners.get()
        try:
            return _grade(handin, tasks, runner, stopping)
        finally:
            runners.put(runner)

    with ExitStack() as stack:
        for _ in range(jobs):
            runners.put(stack.enter_context(Runner(time_limit)))
        pool = ThreadPoolExecutor(jobs)
        stack.callback(pool.shutdown, cancel_futures=True)
        stack.callback(stopping.set)
        yield from pool.map(grade, handins)


def completed(marks: Sequence[Marks], tasks: Sequence[Task]) -> tuple[list[Marks], Sequence[Task]]:
    """Give everybody who was graded the same tasks: those chosen, or else all that anybody has."""
    had = {verdict.task.exercise.name for each in marks for verdict in each.verdicts}
    tasks = tasks or (select_tasks(sorted(had)) if had else [])

    def filled(each: Marks) -> Marks:
        known = {verdict.name: verdict for verdict in each.verdicts}
        blank = (Verdict(task, part, "not started") for task in tasks for part in task.parts)
        return each._replace(verdicts=[known.get(verdict.name, verdict) for verdict in blank])

    return [filled(each) if each.verdicts else each for each in marks], tasks


def _grade(
    handin: Handin, tasks: Sequence[Task], runner: Runner, stopping: threading.Event
) -> Marks:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy = Path(scratch).resolve() / "work"
        scrub = _scrubber(copy, [path.resolve().parent for _, path in handin.files])
        verdicts: list[Verdict] = []
        try:
            submission = stage(handin, copy)
            has = submission.exercises
            if not has:
                raise ValueError(_without_answers(copy))
            if tasks and not any(task.exercise in has for task in tasks):
                raise ValueError(f"it has answers only to {', '.join(each.name for each in has)}")
            examiner = Examiner(partial(submission.answer, runner=runner), copy)
            for task in tasks or select_tasks([], present=has):
                verdicts += [] if stopping.is_set() else examiner.grade(task)
        except Exception as error:  # whatever is wrong with this one, the others are still graded
            return Marks(handin.student, [], scrub(one_line(error) or type(error).__name__))
    verdicts = [_scrubbed(verdict, scrub) for verdict in verdicts]
    return Marks(handin.student, verdicts, next((v.cause for v in verdicts if not v.gradable), ""))


def _without_answers(copy: Path) -> str:
    names = sorted(path.name for path in copy.rglob("[!.]*") if path.is_file())
    listed = f", only {', '.join(names[:4])}{', ...' * (len(names) > 4)}" if names else ""
    packed = any(name.lower().endswith((".rar", ".7z")) for name in names)
    return f"there are no answers in it{listed}" + "; only zip and tar archives are opened" * packed


def _scrubber(copy: Path, originals: Sequence[Path]) -> Callable[[str], str]:
    """Return a function that takes this machine's folders out of a text."""
    ours = [Path(mlclass.__file__).parents[1], Path(tempfile.gettempdir()), Path.home(), Path.cwd()]
    folders = [
        *originals,
        *ours,
        *map(Path, [sys.prefix, sys.base_prefix, *filter(None, sys.path)]),
    ]
    names = {str(each) for folder in folders for each in (folder, folder.resolve())}
    names = {name for name in names if len(Path(name).parts) > 1}

    def either(paths: set[str]) -> str:
        spellings = {way for path in paths for way in (path, repr(path)[1:-1])}
        return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))

    inside = re.compile(rf"(?:{either({str(copy)})})([\\/]*)")
    outside = re.compile(rf"(?:{either(names)})(?!\w)")
    return lambda text: outside.sub("...", inside.sub(lambda match: "" if match[1] else ".", text))


def _scrubbed(verdict: Verdict, scrub: Callable[[str], str]) -> Verdict:
    return replace(
        verdict,
        cause=scrub(verdict.cause),
        line=tuple(map(scrub, verdict.line)),
        evidence=tuple(map(scrub, verdict.evidence)),
        notes=tuple(map(scrub, verdict.notes)),
        trial=None,  # a class's worth of these is a lot to keep
    )

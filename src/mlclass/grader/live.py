"""`check(computeCost)` for a function that is defined in a notebook or at the Python prompt."""

import sys
from collections.abc import Callable
from inspect import signature, unwrap
from typing import Any

from mlclass.answers.conventions import OURS
from mlclass.answers.interface import Answer, Missing
from mlclass.answers.process import TIME_LIMIT, Runner
from mlclass.answers.python.answer import DocumentAnswer, live_answer
from mlclass.answers.python.transcript import running_exercise, transcript
from mlclass.course import PACKAGES
from mlclass.course.catalogue import find_tasks, select_tasks
from mlclass.course.tasks import Task
from mlclass.grader import report
from mlclass.grader.examiner import Examiner


def check(
    function: Callable[..., Any] | str,
    name: str | None = None,
    *,
    time_limit: float = TIME_LIMIT,
    reveal: bool = False,
) -> bool:
    """Grade a function as `mlclass check` would, print the verdict, and return whether it passed.

    The function's own name says which task it answers, unless `name` does. `check("ex2")` grades
    all of that exercise's functions that the caller has defined, and gives the total.
    """
    namespace = cells = sys._getframe(1).f_globals
    if isinstance(function, str):
        tasks = select_tasks([function], running_exercise())
    elif callable(function):
        tasks = [_task_of(function, name)]
        namespace = cells | getattr(unwrap(function), "__globals__", {}) | {tasks[0].name: function}
        if _is_ours(function):
            raise ValueError(
                f"that {tasks[0].name} is mlclass's own solution; define yours, and check that"
            )
    else:
        raise ValueError('check takes a function or an exercise: check(computeCost), check("ex1")')

    def find(task: Task) -> Answer | Missing:
        own = namespace.get(task.name)
        missing = Missing(f"You have not defined {task.name} yet, or not run its cell.")
        if not callable(own) or _is_ours(own):
            return missing
        if task.exercise is not running_exercise() or own is not cells.get(task.name):
            return live_answer(task, runner, own)
        run = transcript()  # one of our notebooks, which is graded as its file will be
        return DocumentAnswer(task, runner, OURS, False, run) if run.has_run(task.name) else missing

    with Runner(time_limit) as runner:
        examiner = Examiner(find, reveal=reveal)
        verdicts = [verdict for task in tasks for verdict in examiner.grade(task)]
    print("\n".join(map(report.entry, verdicts)))
    if len(tasks) > 1:
        print(f"\n{report.score(verdicts)}")
    return not report.outstanding(verdicts, tasks if len(tasks) == 1 else ())


def _task_of(function: Callable[..., Any], name: str | None) -> Task:
    """Of several tasks with one name, it answers the one that has as many arguments."""
    tasks = find_tasks(name or getattr(function, "__name__", ""), running_exercise())
    if len(tasks) > 1:
        needed = sum(p.default is p.empty for p in signature(function).parameters.values())
        return min(tasks, key=lambda task: abs(len(task.takes) - needed))
    return tasks[0]


def _is_ours(function: Callable[..., Any]) -> bool:
    return str(getattr(function, "__module__", "")).partition(".")[0] in PACKAGES

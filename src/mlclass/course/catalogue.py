"""Look tasks up by the names that students type."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module

from mlclass.course import DRIVERS, EXERCISES, Exercise, unknown_name
from mlclass.course.stubs import file_names, given_names
from mlclass.course.tasks import Task


@cache
def tasks_of(exercise: Exercise) -> Sequence[Task]:
    def title(name: str) -> str:
        first = next(each for each in EXERCISES if name in task_names(each))
        return name if first is exercise else f"{exercise.name}/{name}"

    declared: Sequence[Task] = import_module(f"mlclass.course.{exercise.name}.tasks").TASKS
    return [replace(task, exercise=exercise, title=title(task.name)) for task in declared]


def find_tasks(
    name: str, here: Exercise | None = None, present: Sequence[Exercise] = ()
) -> list[Task]:
    """The task with an id such as ex2/predict, or those with a bare name.

    A bare name means the task of the exercise `here` if that has one, and otherwise all that do;
    of those, the ones that are `present`, if any is.
    """
    folder, _, name = name.replace("\\", "/").removeprefix("./").rpartition("/")
    name = name.removesuffix(".py").removesuffix(".m")
    among = [each for each in EXERCISES if folder in ("", each.name)]
    if not among:
        raise unknown_name("exercise", folder, [each.name for each in EXERCISES])

    setting = [
        each for each in among if name in task_names(each)
    ]  # so that only these are imported
    if setting:
        chosen = [here] if here in setting else [e for e in setting if e in present] or setting
        return [task for each in chosen for task in tasks_of(each) if task.name == name]
    if any(name == each.name for each in EXERCISES):
        raise ValueError(f"{name} is a whole exercise; name one of its functions")
    if name in DRIVERS:
        raise ValueError(f"{name} is a driver of {DRIVERS[name].name}, not a function to write")
    if any(name in given_names(each) for each in among):
        raise ValueError(f"{name} is given to you, so there is nothing to write in it")
    known = [task.name for each in among for task in tasks_of(each)]
    raise unknown_name("task", name, known if folder else [*(e.name for e in among), *known])


def find_task(name: str, here: Exercise | None = None, present: Sequence[Exercise] = ()) -> Task:
    """The one task that the name means."""
    found = find_tasks(name, here, present)
    if len(found) > 1:
        choices = " or ".join(task.id for task in found)
        raise ValueError(f"several exercises have a {found[0].name}; say which: {choices}")
    return found[0]


def select_tasks(
    names: Sequence[str], here: Exercise | None = None, present: Sequence[Exercise] = EXERCISES
) -> list[Task]:
    """The named exercises' and functions' tasks, in the course's order.

    No name, or `all`, is every exercise that is `present`.
    """
    chosen: set[Task] = set()
    for name in names or ["all"]:
        whole = present if name == "all" else [e for e in EXERCISES if e.name == name.rstrip("/\\")]
        found = [task for each in whole for task in tasks_of(each)]
        chosen.update(found or find_tasks(name, here, present))
    return sorted(
        chosen, key=lambda t: (EXERCISES.index(t.exercise), tasks_of(t.exercise).index(t))
    )


def shortest_names(tasks: Sequence[Task]) -> list[str]:
    """What selects just these tasks: each whole exercise's name, and the ids of the rest."""
    whole = {task.exercise for task in tasks if set(tasks_of(task.exercise)) <= set(tasks)}
    return list(dict.fromkeys(t.exercise.name if t.exercise in whole else t.id for t in tasks))


@cache
def task_names(exercise: Exercise) -> frozenset[str]:
    """Known from the solution files, without importing anything."""
    return frozenset(file_names(exercise)) - given_names(exercise)

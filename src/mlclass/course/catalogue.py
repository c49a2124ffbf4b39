"""Look tasks up by the names that students type."""

from collections.abc import Sequence
from importlib import import_module

from mlclass.course import DRIVERS, EXERCISES, Exercise, unknown_name
from mlclass.course.stubs import file_names
from mlclass.course.tasks import Task


def tasks_of(exercise: Exercise) -> Sequence[Task]:
    tasks: Sequence[Task] = import_module(f"mlclass.course.{exercise.name}.tasks").TASKS
    return tasks


def find_task(name: str) -> tuple[Exercise, Task]:
    name = name.removesuffix(".py")
    for exercise in EXERCISES:
        if name in file_names(exercise):  # so that only one exercise is imported
            for task in tasks_of(exercise):
                if task.name == name:
                    return exercise, task
            if name in DRIVERS:
                raise ValueError(f"{name} is a driver of {exercise.name}, not a function to write")
            raise ValueError(f"{name} is given to you, so there is nothing to write in it")
    known = [task.name for exercise in EXERCISES for task in tasks_of(exercise)]
    raise unknown_name("task", name, [*(exercise.name for exercise in EXERCISES), *known])


def select_tasks(names: Sequence[str]) -> list[tuple[Exercise, Task]]:
    """The named exercises' and functions' tasks, in the course's order; all if none is named."""
    chosen: list[tuple[Exercise, Task]] = []
    for name in names or ["all"]:
        whole = [each for each in EXERCISES if name.rstrip("/\\") in (each.name, "all")]
        chosen += [(each, task) for each in whole for task in tasks_of(each)] or [find_task(name)]
    return sorted(
        set(chosen), key=lambda pair: (EXERCISES.index(pair[0]), tasks_of(pair[0]).index(pair[1]))
    )

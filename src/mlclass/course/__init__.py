"""The course: every `ex<N>` package here declares one exercise."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from pkgutil import iter_modules

from mlclass.course.exercise import Exercise as Exercise

EXERCISES: tuple[Exercise, ...] = tuple(
    import_module(f"{__name__}.{module.name}").EXERCISE
    for module in sorted(iter_modules(__path__), key=lambda module: module.name)
    if module.name.removeprefix("ex").isdigit()
)
PACKAGES = frozenset(exercise.package for exercise in EXERCISES)
DRIVERS = {driver: exercise for exercise in EXERCISES for driver in exercise.drivers}
DOWNLOADS = {name: file for each in EXERCISES for name, file in each.downloads.items()}


def unknown_name(kind: str, name: str, known: Iterable[str]) -> ValueError:
    """The error for a mistyped name, with the nearest real one or else all of them."""
    by_lower_case = {each.lower(): each for each in known}
    near = get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0.75)
    choices = ", ".join(by_lower_case.values())
    advice = f"did you mean {by_lower_case[near[0]]}?" if near else f"choose from {choices}"
    return ValueError(f"there is no {kind} called {name!r}; {advice}")

"""The list of exercises. Exercise `name` has its solutions in `package`, and its checks in
`mlclass.checks.<name>`."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple


class Exercise(NamedTuple):
    name: str
    title: str
    package: str
    drivers: tuple[str, ...]
    data: tuple[str, ...]

    @property
    def folder(self) -> Path:
        """Where the solutions are installed, found without importing them."""
        spec = find_spec(self.package)
        assert spec is not None and spec.origin is not None
        return Path(spec.origin).parent


EXERCISES = (
    Exercise(
        "ex1", "Linear regression", "ex1_linear",
        ("ex1", "ex1_multi", "ex1_sgd"), ("ex1data1.txt", "ex1data2.txt"),
    ),
    Exercise(
        "ex2", "Logistic regression", "ex2_logistic",
        ("ex2", "ex2_reg", "ex2_sparse"), ("ex2data1.txt", "ex2data2.txt"),
    ),
    Exercise(
        "ex5", "Bias and variance", "ex5_biasvariance",
        ("ex5", "ex5_shrinkage"), ("ex5data1.mat",),
    ),
    Exercise(
        "ex6", "Support vector machines", "ex_svm",
        ("ex6", "ex6_spam", "ex6_margin"),
        ("ex6data1.mat", "ex6data2.mat", "ex6data3.mat", "spamTrain.mat", "spamTest.mat",
         "vocab.txt", "emailSample1.txt", "emailSample2.txt", "spamSample1.txt", "spamSample2.txt"),
    ),
)  # fmt: skip

PACKAGES = frozenset(exercise.package for exercise in EXERCISES)
DRIVERS = {driver: exercise for exercise in EXERCISES for driver in exercise.drivers}


def unknown_name(kind: str, name: str, known: Iterable[str]) -> ValueError:
    """The error for a mistyped name, with the nearest real one or else all of them."""
    by_lower_case = {each.lower(): each for each in known}
    near = get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0.75)
    choices = ", ".join(by_lower_case.values())
    advice = f"did you mean {by_lower_case[near[0]]}?" if near else f"choose from {choices}"
    return ValueError(f"there is no {kind} called {name!r}; {advice}")

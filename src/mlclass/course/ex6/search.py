"""How the search for C and sigma is graded. Any pair that ties for the lowest error is right."""

from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np

from ex_svm import gaussianKernel, svmPredict, svmTrain
from mlclass.course.draw import Draw
from mlclass.course.kinds import Case
from mlclass.course.tasks import Pattern, Results

CANDIDATES = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0)
BY_HAND = {(1.0, 0.1), (0.3, 0.1), (3.0, 0.1)}  # the winners on dataset 3, with a random trainer
Choice = tuple[float, float]


@cache
def cases() -> list[Case]:
    """In these, no pair is best twice, and no tie hangs on the solver's tolerance."""
    return [_case(*each) for each in [(18, 1.0), (19, 0.1), (29, 10.0)]]


def _case(seed: int, scale: float) -> Case:
    """A disc of positives with two wrong labels. The scale decides which sigma suits it."""
    points = Draw(seed).numbers(28, 2)
    labels = (np.hypot(*points.T) < 1.5).astype(float)
    labels[:2] = 1 - labels[:2]
    X = np.round(points * scale, 3)
    return {"X": X[:14], "y": labels[:14], "Xval": X[14:], "yval": labels[14:]}


@cache
def _errors(index: int, C: float, sigma: float) -> dict[str, float]:
    X, y, Xval, yval = cases()[index].values()
    model = svmTrain(X, y, C, partial(gaussianKernel, sigma=sigma))
    wrong = svmPredict(model, np.vstack([X, Xval])) != np.append(y, yval)
    return {"train": np.mean(wrong[: len(y)]), "validation": np.mean(wrong[len(y) :])}


def choices(
    case: Case,
    on: str = "validation",
    pick: Callable[..., float] = min,
    grid: tuple[Sequence[float], Sequence[float]] = (CANDIDATES, CANDIDATES),
) -> set[Choice]:
    """All the pairs that tie for the lowest error, or for whichever `pick` finds."""
    index = [np.array_equal(each["X"], case["X"]) for each in cases()].index(True)
    errors = {(C, sigma): _errors(index, C, sigma)[on] for C in grid[0] for sigma in grid[1]}
    return {pair for pair, error in errors.items() if error == pick(errors.values())}


def _pair(got: Results) -> Choice:
    return round(got["C"].item(), 9), round(got["sigma"].item(), 9)


def _tried(got: Results, name: str) -> list[float]:
    return [round(float(each), 9) for each in got[f"tried {name}"]]


def tries_every_candidate(case: Case, got: Results) -> str | None:
    """Nothing is seen of an answer that trains with other code."""
    for name in ("C", "sigma"):
        tried = _tried(got, name)
        skipped = " or ".join(f"{each:g}" for each in CANDIDATES if each not in tried)
        if set(tried) - set(CANDIDATES) and (skipped or _pair(got) not in choices(case)):
            return f"It searches other candidates for {name}. They are 0.01, 0.03, 0.1, ... 30."
        if tried and skipped:
            return f"It never tries {name} = {skipped}. Train a model for each of the 64 pairs."
    return None


def is_best(case: Case, got: Results) -> str | None:
    if _pair(got) in choices(case):
        return None
    C, sigma = min(choices(case))
    return (
        f"Its pair does not have the lowest validation error, which C = {C:g}, sigma = {sigma:g} "
        "has."
    )


def _is_best_of_its_own_grid(case: Case, got: Results) -> bool:
    grid = _tried(got, "C"), _tried(got, "sigma") or [_pair(got)[1]]
    return min(map(len, grid)) > 1 and _pair(got) in choices(case, grid=grid)


def _are_all_best(case: Case, got: Results) -> bool:
    pairs = set(zip(got["C"].ravel().round(9), got["sigma"].ravel().round(9), strict=True))
    return bool(pairs) and pairs <= choices(case)


def _ends(ties: set[Choice]) -> set[Choice]:
    """The first and last that a search meets. Any wrong pair might be among all of them."""
    return {pick(ties, key=order) for pick in (min, max) for order in (tuple, _by_sigma)}


def _by_sigma(pair: Choice) -> Choice:
    return pair[::-1]


def _chosen(text: str, among: Callable[[Case], set[Choice]]) -> Pattern:
    return Pattern(text, fits=lambda case, got: _pair(got) in among(case))


ALLOWED = [
    _chosen(
        "This pair was found by hand, as the course allowed. It is one of the best on dataset 3.",
        lambda case: BY_HAND,
    ),
    Pattern(
        "It searches other candidates than the handout suggests, as the course allowed.",
        fits=_is_best_of_its_own_grid,
    ),
    Pattern(
        "Where several pairs tie, it returns them all. Keep just one.",
        fits=_are_all_best,
    ),
]

MISTAKES = [
    _chosen(
        "It returns the last pair that it tried, whatever its error. The best pair needs variables "
        "of its own, and the best error must be updated along with them.",
        lambda case: {(30, 30)},
    ),
    _chosen(
        "It returns the first pair whatever the data: no later one ever takes its place.",
        lambda case: {(0.01, 0.01)},
    ),
    _chosen(
        "C and sigma come back in the wrong order.",
        lambda case: {(sigma, C) for C, sigma in _ends(choices(case))},
    ),
    _chosen(
        "It chooses by the error on the training set, which rewards overfitting. Use Xval and "
        "yval.",
        lambda case: _ends(choices(case, on="train")),
    ),
    _chosen(
        "It picks the pair with the highest validation error, not the lowest.",
        lambda case: _ends(choices(case, pick=max)),
    ),
    Pattern(
        "It returns the same pair for every data set, and not one that a search has found.",
        constant=True,
    ),
]

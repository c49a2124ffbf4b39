from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

import ex_svm as solutions
from ex_svm import emailStems, gaussianKernel, svmPredict, svmTrain
from mlclass.course.tasks import Case, Draw, Part, Pattern, Task
from mlclass.numerics.arrays import Array


def kernel(text: str, formula: Callable[[Array, float], Any]) -> Pattern:
    """`formula` takes the difference of the two examples, and sigma."""
    return Pattern(text, lambda x1, x2, sigma: formula(x1 - x2, sigma))


CANDIDATES = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0)
Choice = tuple[float, float]


def search_case(seed: int, scale: float) -> Case:
    """A disc of positives with two wrong labels. The scale decides which sigma suits it."""
    points = Draw(seed).numbers(28, 2)
    labels = (np.hypot(*points.T) < 1.5).astype(float)
    labels[:2] = 1 - labels[:2]
    X = np.round(points * scale, 3)
    return {"X": X[:14], "y": labels[:14], "Xval": X[14:], "yval": labels[14:]}


@cache
def search_cases() -> list[Case]:
    """In these, no pair is best twice, and no tie hangs on the solver's tolerance."""
    return [search_case(*each) for each in [(18, 1.0), (19, 0.1), (29, 10.0)]]


@cache
def _error_tables(index: int) -> dict[str, dict[Choice, float]]:
    X, y, Xval, yval = search_cases()[index].values()
    models = {
        (C, sigma): svmTrain(X, y, C, partial(gaussianKernel, sigma=sigma))
        for C in CANDIDATES
        for sigma in CANDIDATES
    }
    return {
        name: {pair: float(np.mean(svmPredict(m, rows) != labels)) for pair, m in models.items()}
        for name, (rows, labels) in {"train": (X, y), "validation": (Xval, yval)}.items()
    }


def choices(case: Case, on: str = "validation", pick: Callable[..., float] = min) -> set[Choice]:
    """All the pairs that tie for the lowest error, or for whichever `pick` finds."""
    errors = _error_tables([each is case for each in search_cases()].index(True))[on]
    return {pair for pair, error in errors.items() if error == pick(errors.values())}


def chosen(text: str, among: Callable[[Case], set[Choice]]) -> Pattern:
    return Pattern(
        text, fits=lambda case, *pair: tuple(round(v.item(), 9) for v in pair) in among(case)
    )


VOCABULARY = ["bui", "click", "free", "freedom", "monei", "now", "number", "off", "offer", "win"]
EMAILS = [
    "Buy now, buy and win!",
    "A free offer: click for 20% off, freely. Knowing freedom, winning money.",
    "<b>Money</b> off? No. Clicks, clicks, numbers: 1, 2, 3 to buy.",
    "Lunch at the usual place?",
]


def looking_up(text: str, indices: Callable[[str, list[str]], list[int]]) -> Pattern:
    """`indices` gives what one stem adds to the result."""
    return Pattern(
        text, lambda email, vocab: [i for stem in emailStems(email) for i in indices(stem, vocab)]
    )


def exact(stem: str, vocab: list[str]) -> list[int]:
    return [i for i, word in enumerate(vocab) if word == stem]


def substring_mistakes() -> list[Pattern]:
    text = "It matches parts of words. `in` on a string finds substrings: compare whole words."
    relations = [
        lambda s, w: s in w,
        lambda s, w: w in s,
        str.startswith,
        lambda s, w: w.startswith(s),
    ]

    def indices(related: Any, keep: slice, stem: str, vocab: list[str]) -> list[int]:
        return [i for i, word in enumerate(vocab) if related(stem, word)][keep]

    return [
        looking_up(text, partial(indices, related, keep))
        for related in relations
        for keep in (slice(None), slice(1), slice(-1, None))
    ]


def marking(text: str, positions: Callable[[Array], Array]) -> Pattern:
    return Pattern(
        text, lambda word_indices, n: np.isin(np.arange(n), np.arange(n)[positions(word_indices)])
    )


ONE_BASED = "vocab.txt numbers its words from 1, but positions in Python start at 0."

TASKS = [
    Task(
        "gaussianKernel",
        solutions.gaussianKernel,
        ("sim",),
        (Part(25),),
        lambda: [
            {"x1": Draw(n).numbers(n), "x2": Draw(30 + n).numbers(n), "sigma": sigma}
            for n, sigma in [(2, 1.5), (3, 3.0), (1, 0.7), (6, 2.6)]
        ],
        hints=(
            "First find the squared distance between x1 and x2, which is one number.",
            "It is np.sum((x1 - x2) ** 2). Divide by (2 * sigma ** 2), brackets included, negate, "
            "and take np.exp.",
        ),
        mistakes=[
            kernel(
                "The distance is not squared.", lambda d, s: np.exp(-np.sqrt(d @ d) / (2 * s**2))
            ),
            kernel(
                "The differences are not squared.",
                lambda d, s: np.exp(-np.abs(d).sum() / (2 * s**2)),
            ),
            kernel("The differences are not squared.", lambda d, s: np.exp(-d.sum() / (2 * s**2))),
            kernel("sigma is not squared.", lambda d, s: np.exp(-d @ d / (2 * s))),
            kernel(
                "sigma is doubled rather than squared. (At the driver's sigma of 2 that gives the "
                "same number.)",
                lambda d, s: np.exp(-d @ d / (4 * s)),
            ),
            kernel(
                "The 2 is squared along with sigma.", lambda d, s: np.exp(-d @ d / (2 * s) ** 2)
            ),
            kernel("The 2 in the denominator is missing.", lambda d, s: np.exp(-d @ d / s**2)),
            kernel(
                "It multiplies by sigma^2 rather than dividing: the denominator needs brackets.",
                lambda d, s: np.exp(-d @ d / 2 * s**2),
            ),
            kernel(
                "The minus in the exponent is missing.", lambda d, s: np.exp(d @ d / (2 * s**2))
            ),
            kernel(
                "The differences are added up and then squared. Square each one first.",
                lambda d, s: np.exp(-(d.sum() ** 2) / (2 * s**2)),
            ),
            kernel(
                "The squared differences are never added up, so there is a value per feature.",
                lambda d, s: np.exp(-(d**2) / (2 * s**2)),
            ),
        ],
    ),
    Task(
        "dataset3Params",
        solutions.dataset3Params,
        ("C", "sigma"),
        (Part(25),),
        search_cases,
        hints=(
            "Two nested loops over the candidates try all 64 pairs. Train a model for each.",
            "A model's validation error is np.mean(svmPredict(model, Xval) != yval).",
            "Keep the lowest error so far, starting from infinity, and the pair that reached it. "
            "Return that pair after both loops.",
        ),
        also_right=[chosen("", choices)],
        mistakes=[
            chosen(
                "It returns the last pair that it tried. Remember the best pair in variables of "
                "its own, and update the best error along with it.",
                lambda case: {(30, 30)},
            ),
            chosen(
                "It returns the first pair whatever the data. Can any error beat the starting "
                "value of your best error, and is the best pair updated when one does?",
                lambda case: {(0.01, 0.01)},
            ),
            chosen(
                "C and sigma come back in the wrong order.",
                lambda case: {(sigma, C) for C, sigma in choices(case)},
            ),
            chosen(
                "It chooses by the error on the training set, which rewards overfitting. Use Xval "
                "and yval.",
                partial(choices, on="train"),
            ),
            chosen(
                "It picks the pair with the highest validation error. Is a comparison reversed, or "
                "is the accuracy being minimised?",
                partial(choices, pick=max),
            ),
            Pattern(
                "The best pair is never set. The best error must start above any real error, so "
                "that the first model beats it.",
                raises=r"^UnboundLocalError|but is None",
            ),
            Pattern(
                "It returns the same pair for every data set. Either the numbers are fixed, and "
                "the search must really run; or the best pair is never updated, because no error "
                "beats the starting value of the best error.",
                constant=True,
            ),
        ],
        uses=("gaussianKernel",),
    ),
    Task(
        "processEmail",
        solutions.processEmail,
        ("word_indices",),
        (Part(25),),
        lambda: [{"email_contents": email, "vocabList": VOCABULARY} for email in EMAILS],
        hints=(
            "Go through stems in order, and collect an index for each that is in the vocabulary.",
            "`stem in vocabList` says whether it is there, and vocabList.index(stem) says where.",
        ),
        mistakes=[
            looking_up(
                f"Every index is one too large. {ONE_BASED}",
                lambda stem, vocab: [i + 1 for i in exact(stem, vocab)],
            ),
            looking_up(
                "Every index is one too small. Positions in vocabList already start at 0.",
                lambda stem, vocab: [i - 1 for i in exact(stem, vocab)],
            ),
            looking_up(
                "The word at index 0 is treated as missing. `if index:` is false for 0, and a "
                "search must start at 0.",
                lambda stem, vocab: [i for i in exact(stem, vocab) if i],
            ),
            Pattern(
                "Repeated words are dropped. List a word each time that it occurs.",
                fits=lambda case, got: (
                    sorted(got.ravel()) == sorted(set(solutions.processEmail(*case.values())))
                ),
            ),
            Pattern(
                "The indices are in the vocabulary's order. They should be in the email's.",
                lambda email, vocab: sorted(solutions.processEmail(email, vocab)),
            ),
            Pattern(
                "Words that are not in the vocabulary get an entry too. Leave them out.",
                fits=lambda case, got: got.size == len(emailStems(case["email_contents"])),
            ),
            *substring_mistakes(),
            Pattern(
                "It fails on a word that is not in the vocabulary. Such words are skipped, so "
                "test for that before the look-up.",
                raises=r"not in list|^KeyError|index 0 is out of bounds for axis 0 with size 0",
            ),
            Pattern("It returns the words. It should return their indices.", raises="but is text"),
        ],
    ),
    Task(
        "emailFeatures",
        solutions.emailFeatures,
        ("x",),
        (Part(25),),
        lambda: [
            {"word_indices": np.array(indices, dtype=int), "n": n}
            for indices, n in [
                ([1, 3, 1], 6),
                ([0, 7, 2, 7], 8),
                ([], 4),
                ([1898, 60, 0, 60], 1899),
            ]
        ],
        hints=(
            "Start from n zeros, and switch on the entries that word_indices names.",
            "Set each such entry to 1, rather than adding 1. The indices already start at 0.",
        ),
        mistakes=[
            Pattern(
                "It counts repeated words. A feature is 1 however often its word occurs.",
                lambda word_indices, n: np.bincount(word_indices, minlength=n),
            ),
            marking(
                "Every 1 is one place too early: the indices are taken for word "
                f"numbers. {ONE_BASED}",
                lambda indices: indices - 1,
            ),
            marking(f"Every 1 is one place too late. {ONE_BASED}", lambda indices: indices + 1),
            marking(
                "The word at index 0 is treated as missing.", lambda indices: indices[indices > 0]
            ),
            marking(
                "It marks the positions in word_indices, not the indices that are stored there.",
                lambda indices: np.arange(len(indices)),
            ),
            Pattern(
                "The vector always has 1899 entries. Its length should be n.",
                lambda word_indices, n: solutions.emailFeatures(word_indices),
            ),
        ],
    ),
    Task(
        "svmMargin",
        solutions.svmMargin,
        ("width",),
        (Part(0),),
        lambda: [
            {"X": Draw(40 + m).numbers(m, n), "y": np.resize([1.0, 0.0], m), "C": 10.0}
            for m, n in [(2, 2), (4, 3), (7, 4)]
        ],
        # np.dot has linearKernel's values, and can go to the child without importing our solutions.
        prepare=lambda X, y, C: (svmTrain(X, y, C, np.dot),),
        call="svmMargin(svmTrain(X, y, C, linearKernel))",
        hints=(
            "The width depends on model.w alone. The intercept only shifts the margin.",
            "np.linalg.norm gives the length of a vector.",
        ),
        mistakes=[
            Pattern(
                "This is half the width: from the boundary to one edge of the margin.",
                lambda model: 1 / np.linalg.norm(model.w),
            ),
            Pattern(
                "It divides by the squared length of w.", lambda model: 2 / (model.w @ model.w)
            ),
            Pattern(
                "The intercept b is counted in the length of w.",
                lambda model: 2 / np.linalg.norm([*model.w, model.b]),
            ),
            Pattern(
                "It adds up the weights' sizes. A length is the root of the sum of squares.",
                lambda model: 2 / np.abs(model.w).sum(),
            ),
            Pattern("The fraction is upside down.", lambda model: np.linalg.norm(model.w) / 2),
        ],
        extra=True,
    ),
]

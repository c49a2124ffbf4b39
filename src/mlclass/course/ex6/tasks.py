from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ex_svm import emailFeatures, emailStems, linearKernel, processEmail, svmTrain
from mlclass.course.draw import Draw
from mlclass.course.ex6 import search
from mlclass.course.kinds import (
    FEATURES,
    NUMBER,
    RECORD,
    TARGETS,
    TEXT,
    WORDS,
    count,
    indices,
    matrix,
    vector,
)
from mlclass.course.tasks import Part, Pattern, Task
from mlclass.course.wording import Advice, Wording
from mlclass.numerics.arrays import Array


def kernel(text: Wording, formula: Callable[[Array, float], Any]) -> Pattern:
    """`formula` takes the difference of the two examples, and sigma."""
    return Pattern(text, lambda x1, x2, sigma: formula(x1 - x2, sigma))


VOCABULARY = ["bui", "click", "free", "freedom", "monei", "now", "number", "off", "offer", "win"]
# The course's signatures know only a vocabulary of 1,899 words.
FULL_VOCABULARY = [*VOCABULARY[:-1], *(f"q{i:04}q" for i in range(1889)), VOCABULARY[-1]]
EMAILS = [
    "Buy now, buy and win!",
    "A free offer: click for 20% off, freely. Knowing freedom, winning money.",
    "<b>Money</b> off? No. Clicks, clicks, numbers: 1, 2, 3 to buy.",
    "Lunch at the usual place?",
]


def looking_up(text: Wording, finds: Callable[[str, list[str]], list[int]]) -> Pattern:
    """`finds` gives what one stem adds to the result."""
    return Pattern(
        text, lambda email, vocab: [i for stem in emailStems(email) for i in finds(stem, vocab)]
    )


def exact(stem: str, vocab: list[str]) -> list[int]:
    return [i for i, word in enumerate(vocab) if word == stem]


def substring_mistakes() -> list[Pattern]:
    text = Advice(
        "It matches parts of words. Compare whole words.",
        python="`in` on a string finds substrings.",
        octave="strcmp does that.",
    )
    relations = [
        lambda s, w: s in w,
        lambda s, w: w in s,
        str.startswith,
        lambda s, w: w.startswith(s),
    ]

    def matches(related: Any, keep: slice, stem: str, vocab: list[str]) -> list[int]:
        return [i for i, word in enumerate(vocab) if related(stem, word)][keep]

    return [
        looking_up(text, partial(matches, related, keep))
        for related in relations
        for keep in (slice(None), slice(1), slice(-1, None))
    ]


def marking(text: Wording, positions: Callable[[Array], Array]) -> Pattern:
    return Pattern(
        text, lambda word_indices, n: np.isin(np.arange(n), np.arange(n)[positions(word_indices)])
    )


def linear_model(m: int, n: int) -> dict[str, Any]:
    model = svmTrain(Draw(40 + m).numbers(m, n), np.resize([1.0, 0.0], m), 10, linearKernel)
    return {name: getattr(model, name) for name in ("w", "b", "X", "y", "alphas", "linear")}


ONE_BASED = "vocab.txt numbers its words from 1, but positions in Python start at 0."

TASKS = [
    Task(
        "gaussianKernel",
        {"x1": vector(FEATURES), "x2": vector(FEATURES), "sigma": NUMBER},
        {"sim": NUMBER},
        (Part(25),),
        lambda: [
            {"x1": Draw(n).numbers(n), "x2": Draw(30 + n).numbers(n), "sigma": sigma}
            for n, sigma in [(2, 1.5), (3, 3.0), (1, 0.7), (6, 2.6)]
        ],
        hints=(
            "First find the squared distance between x1 and x2, which is one number.",
            Advice(
                python="With difference = x1 - x2, it is difference @ difference. Divide by "
                "(2 * sigma ** 2), brackets included, negate, and take np.exp.",
                octave="It is sum((x1 - x2) .^ 2). Divide by (2 * sigma ^ 2), brackets included, "
                "negate, and take exp.",
            ),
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
        {"X": matrix(), "y": TARGETS, "Xval": matrix(), "yval": vector(per_example=True)},
        {"C": NUMBER, "sigma": NUMBER},
        (Part(25),),
        search.cases,
        hints=(
            "Two nested loops over the candidates 0.01, 0.03, 0.1, ... 30 try all 64 pairs. Train "
            "a model for each.",
            Advice(
                python="A model's validation error is np.mean(svmPredict(model, Xval) != yval).",
                octave="A model's validation error is mean(svmPredict(model, Xval) ~= yval).",
            ),
            "Keep the lowest error so far, starting from infinity, and the pair that reached it. "
            "That pair is the result, after both loops.",
        ),
        mistakes=search.MISTAKES,
        rules=[search.tries_every_candidate, search.is_best],
        naming_rules=[search.tries_every_candidate],
        allowed=search.ALLOWED,
        watched={"C": ("svmTrain", 2), "sigma": ("gaussianKernel", 2)},
        quick=lambda X, *rest: min(search.choices({"X": X})),
        placeholder=lambda *data: (1, 0.3),
        uses=("gaussianKernel",),
    ),
    Task(
        "processEmail",
        {"email_contents": TEXT, "vocabList": WORDS},
        {"word_indices": indices()},
        (Part(25),),
        lambda: [{"email_contents": email, "vocabList": VOCABULARY} for email in EMAILS],
        hints=(
            "Go through the stems in order, and collect an index for each that is in the "
            "vocabulary.",
            Advice(
                python="`stem in vocabList` says whether it is there, and vocabList.index(stem) "
                "says where.",
                octave="find(strcmp(vocabList, str)) is the stem's index, or empty if it is not "
                "there.",
            ),
        ),
        mistakes=[
            looking_up(
                Advice("Every index is one too large.", python=ONE_BASED),
                lambda stem, vocab: [i + 1 for i in exact(stem, vocab)],
            ),
            looking_up(
                Advice(
                    "Every index is one too small.",
                    python="Positions in vocabList already start at 0.",
                    octave="Indices start at 1.",
                ),
                lambda stem, vocab: [i - 1 for i in exact(stem, vocab)],
            ),
            looking_up(
                Advice(
                    "The vocabulary's first word is treated as missing.",
                    python="`if index:` is false for index 0, and a search must start at 0.",
                ),
                lambda stem, vocab: [i for i in exact(stem, vocab) if i],
            ),
            Pattern(
                "Repeated words are dropped. List a word each time that it occurs.",
                fits=lambda case, got: (
                    sorted(got["word_indices"]) == sorted(set(processEmail(*case.values())))
                ),
            ),
            Pattern(
                "The indices are in the vocabulary's order. They should be in the email's.",
                lambda email, vocab: sorted(processEmail(email, vocab)),
            ),
            Pattern(
                "Words that are not in the vocabulary get an entry too. Leave them out.",
                fits=lambda case, got: (
                    got["word_indices"].size == len(emailStems(case["email_contents"]))
                ),
            ),
            *substring_mistakes(),
            Pattern(
                "It looks up a word that is not there. A stem that is not in the vocabulary is "
                "skipped, so test for that before the look-up.",
                raises=r"' is not in list|^KeyError: '|index 0 is out of bounds .* with size 0",
            ),
            Pattern("It returns the words. It should return their indices.", raises="but is text"),
        ],
        optional={"vocabList": FULL_VOCABULARY},
        supplied={"getVocabList": "vocabList"},
    ),
    Task(
        "emailFeatures",
        {"word_indices": indices(), "n": count()},
        {"x": vector()},
        (Part(25),),
        lambda: [
            {"word_indices": np.array(found, dtype=int), "n": n}
            for found, n in [
                ([1, 3, 1], 6),
                ([0, 7, 2, 7], 8),
                ([], 4),
                ([1898, 60, 0, 60], 1899),
            ]
        ],
        hints=(
            "Start from n zeros, and switch on the entries that word_indices names.",
            Advice(
                "Set each such entry to 1, rather than adding 1.",
                python="The indices already start at 0.",
            ),
        ),
        mistakes=[
            Pattern(
                "It counts repeated words. A feature is 1 however often its word occurs.",
                lambda word_indices, n: np.bincount(word_indices, minlength=n),
            ),
            marking(
                Advice("Every 1 is one place too early.", python=ONE_BASED),
                lambda at: at - 1,
            ),
            marking(Advice("Every 1 is one place too late.", python=ONE_BASED), lambda at: at + 1),
            marking("The vocabulary's first word is treated as missing.", lambda at: at[at > 0]),
            marking(
                "It marks the positions in word_indices, not the indices that are stored there.",
                lambda at: np.arange(len(at)),
            ),
            Pattern(
                "The vector always has 1899 entries. Its length should be n.",
                lambda word_indices, n: emailFeatures(word_indices),
            ),
        ],
        optional={"n": 1899},
    ),
    Task(
        "svmMargin",
        {"model": RECORD},
        {"width": NUMBER},
        (Part(0),),
        lambda: [{"model": linear_model(m, n)} for m, n in [(2, 2), (4, 3), (7, 4)]],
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

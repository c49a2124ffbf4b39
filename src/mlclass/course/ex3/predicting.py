"""Cases and mistakes for the two functions that pick the class with the highest score."""

from collections.abc import Callable

import numpy as np

from ex3_multiclass import sigmoid
from mlclass.course.draw import Draw
from mlclass.course.kinds import Case
from mlclass.course.tasks import Pattern
from mlclass.course.wording import Advice, Wording
from mlclass.numerics.arrays import Array

Scores = Callable[..., Array]  # of a task's arguments: a row for each example, a column per class
Layer = Callable[[Array, Array], Array]  # of a matrix of weights, and the rows that go into it

# Examples, features, hidden units and classes. The large ones tell the mistakes apart.
SIZES = [(3, 2, 2, 3), (1, 3, 4, 4), (2, 5, 3, 3), (6, 2, 5, 2), (60, 4, 6, 12), (60, 3, 4, 5)]

FIXED_SIZE = Pattern(
    "A size of the digit data is written into it, such as 10 classes, 25 hidden units or "
    "5000 examples. Take every size from the arguments.",
    raises=r"(shape \(|broadcast|aligned|concatenat|nonconformant|mismatch).*"
    r"(?<![\d.])(10|25|26|400|401|5000)(?!\d)",
)


def layer(Theta: Array, a: Array) -> Array:
    return np.asarray(Theta[:, 0] + a @ Theta[:, 1:].T)


def bias_last(Theta: Array, a: Array) -> Array:
    return layer(np.roll(Theta, 1, axis=1), a)


def no_bias(Theta: Array, a: Array) -> Array:
    return np.asarray(a @ Theta[:, 1:].T)


def squashed_bias(Theta: Array, a: Array) -> Array:
    return np.asarray(sigmoid(1) * Theta[:, 0] + no_bias(Theta, a))


def network(
    first: Layer = layer, g: Callable[[Array], Array] = sigmoid, second: Layer = layer
) -> Scores:
    return lambda Theta1, Theta2, X: second(Theta2, g(first(Theta1, X)))


# The ways of going wrong on the way to a network's outputs, in training as in predicting.
FORWARD_MISTAKES: list[tuple[Wording, Scores]] = [
    (
        "The hidden layer's sigmoid is missing: its z goes straight on to the output layer.",
        network(g=lambda z: z),
    ),
    (
        "The hidden units are rounded to 0 or 1. Pass their sigmoids on as they are.",
        network(g=lambda z: 1.0 * (z > 0)),
    ),
    (
        "The hidden layer's column of ones goes through the sigmoid. Add it after the sigmoid.",
        network(second=squashed_bias),
    ),
    *(
        (text.format(where), network(first=first, second=second))
        for text, wrong in {
            "The ones come last in {}. They go first, to meet the biases.": bias_last,
            "The biases have no effect in {}. Put a column of ones in front.": no_bias,
        }.items()
        for where, first, second in [
            ("both layers", wrong, wrong),
            ("the input layer", wrong, layer),
            ("the hidden layer", layer, wrong),
        ]
    ),
]


def one_vs_all_cases() -> list[Case]:
    draw = Draw(33)
    return [
        _with_examples({"all_theta": draw.numbers(K, n + 1, size=1.2)}, layer, draw, m, n)
        for m, n, _, K in SIZES
    ]


def network_cases() -> list[Case]:
    draw, cases = Draw(34), []
    for m, n, h, K in SIZES:
        Theta2 = draw.numbers(K, h + 1, size=3)
        Theta2[:, 0] = np.round(-Theta2[:, 1:].sum(axis=1) / 2, 1)  # so that no class always wins
        weights = {"Theta1": draw.numbers(h, n + 1), "Theta2": Theta2}
        cases.append(_with_examples(weights, network(), draw, m, n))
    return cases


def _with_examples(weights: Case, scores: Scores, draw: Draw, m: int, n: int) -> Case:
    """Add m examples that are far from any tie, taking the classes in turn where that can be."""
    X = draw.numbers(10 * m + 20, n)
    z = scores(*weights.values(), X)
    clear = np.diff(np.sort(z), axis=1)[:, -1] > 0.05
    X, winners = X[clear], z[clear].argmax(axis=1)
    turns = [np.sum(winners[:i] == winner) for i, winner in enumerate(winners)]
    return weights | {"X": X[np.argsort(turns, kind="stable")[:m]]}


def picking(text: Wording, scores: Scores) -> Pattern:
    return Pattern(text, lambda *arguments: scores(*arguments).argmax(axis=1))


def choice_mistakes(scores: Scores) -> list[Pattern]:
    """The scores are right, and the way from them to a class is not."""
    position = Advice(
        "The class is its position in the row.",
        python="np.argmax finds that.",
        octave="That is the second result of max.",
    )
    reordered = Advice(
        "The classes are moved round by one, as if to mend the files' order of digits. Return the "
        "position as it is: the driver sees to that order."
    )
    choices: list[tuple[Wording, Callable[[Array], Array]]] = [
        (
            Advice(
                "Every class is one too large.",
                python="That would be right for labels from 1, but here they run from 0.",
                octave="The position that max gives is the class already.",
            ),
            lambda z: z.argmax(axis=1) + 1,
        ),
        (
            Advice("Every class is one too small. The position of the best score is the class."),
            lambda z: z.argmax(axis=1) - 1,
        ),
        (reordered, lambda z: (z.argmax(axis=1) + 1) % 10),
        (reordered, lambda z: (z.argmax(axis=1) + 1) % z.shape[1]),
        (reordered, lambda z: (z.argmax(axis=1) - 1) % z.shape[1]),
        ("It picks the lowest score, not the highest.", lambda z: z.argmin(axis=1)),
        (
            "It finds the best example for each class. It needs the best class for each example: "
            "search along the other dimension.",
            lambda z: z.argmax(axis=0),
        ),
        (
            "It finds one largest score in the whole table. It needs one in each example's row.",
            lambda z: np.array(z.argmax()),
        ),
        (
            "The probabilities are turned into yes or no before they are compared. Several may "
            "say yes, or none: compare the probabilities themselves.",
            lambda z: (z >= 0).argmax(axis=1),
        ),
    ]
    values: dict[str, Callable[[Array], Array]] = {
        "It returns the largest probability itself.": lambda z: sigmoid(z).max(axis=1),
        "It returns the largest score itself.": lambda z: z.max(axis=1),
        "It returns whether any class says yes, so only 0 or 1.": lambda z: z.max(axis=1) >= 0,
        "It returns every probability, where only the largest matters.": sigmoid,
    }
    choices += [
        (position._replace(text=f"{text} {position.text}"), f) for text, f in values.items()
    ]

    def mistake(text: Wording, choose: Callable[[Array], Array]) -> Pattern:
        return Pattern(text, lambda *arguments: choose(scores(*arguments)))

    return [*(mistake(*choice) for choice in choices), FIXED_SIZE]

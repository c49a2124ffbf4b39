"""Judge randInitializeWeights by its properties, since no two right answers need agree."""

from collections.abc import Callable

import numpy as np

from mlclass.course.kinds import Case
from mlclass.course.tasks import Pattern, Results
from mlclass.course.wording import Advice, Wording
from mlclass.numerics.arrays import Array

MANY = 1000  # a right answer with this many entries breaks no rule in a billion runs

# Ranges that follow from the sizes of the layers: the course's own suggestion, and its relatives.
OTHER_RANGES: list[Callable[[int, int], float]] = [
    lambda L_in, L_out: (6 / (L_in + L_out)) ** 0.5,
    lambda L_in, L_out: (6 / (L_in + L_out + 1)) ** 0.5,
    lambda L_in, L_out: (6 / L_in) ** 0.5,
    lambda L_in, L_out: (1 / L_in) ** 0.5,
]


def starting_cases() -> list[Case]:
    return [
        {"L_in": L_in, "L_out": L_out, "epsilon_init": epsilon_init, "seed": seed}
        for L_in, L_out, epsilon_init, seed in [
            (2, 4, 0.12, 0),
            (2, 4, 0.12, 1),
            (5, 1, 0.12, 2),
            (59, 20, 0.12, 3),
            (30, 45, 0.5, 4),
        ]
    ]


def spans(W: Array, low: float, high: float) -> bool:
    """Are the entries between these ends and, if there are many, close to both?"""
    if not low - 1e-7 <= W.min() <= W.max() <= high + 1e-7:
        return False
    return W.size < MANY or bool(np.ptp(W) > 0.95 * (high - low))


def has_its_shape(case: Case, W: Array) -> bool:
    return W.shape == (case["L_out"], case["L_in"] + 1)


def breaks_symmetry(case: Case, results: Results) -> Wording | None:
    weights = results["W"][:, 1:]  # biases may all start alike
    if len(np.unique(weights, axis=0)) < len(weights):
        return "Some units start with the same weights, so they would stay alike. Draw each afresh."
    if len(np.unique(weights)) < 0.9 * weights.size:
        return "Many of the weights are equal. Draw a random number for every one."
    return None


def fills_the_range(case: Case, results: Results) -> Wording | None:
    W, epsilon = results["W"], case["epsilon_init"]
    if spans(W, -epsilon, epsilon):
        return None
    return (
        f"The weights run from {W.min():.3g} to {W.max():.3g}, but should be spread evenly from "
        f"{-epsilon:g} to {epsilon:g}."
    )


def other_range(limit: Callable[[int, int], float]) -> Pattern:
    def fits(case: Case, results: Results) -> bool:
        W, epsilon = results["W"], limit(case["L_in"], case["L_out"])
        sound = has_its_shape(case, W) and not breaks_symmetry(case, results)
        return sound and spans(W, -epsilon, epsilon)

    return Pattern("It takes its range from the sizes of the layers, which works too.", fits=fits)


def ranging(text: Wording, ends: Callable[[float], tuple[float, float]]) -> Pattern:
    return Pattern(
        text, fits=lambda case, results: spans(results["W"], *ends(case["epsilon_init"]))
    )


def shaped(text: str, shape: Callable[[int, int], tuple[int, int]]) -> Pattern:
    return Pattern(
        f"{text} It needs L_out rows and L_in + 1 columns.",
        fits=lambda case, results: results["W"].shape == shape(case["L_in"], case["L_out"]),
    )


def _is_bell_shaped(case: Case, results: Results) -> bool:
    """The kurtosis is 3 for a normal spread, and 1.8 for an even one."""
    W = results["W"]
    return W.size < MANY or bool(2.4 < np.mean((W - W.mean()) ** 4) / W.var() ** 2 < 4.5)


STARTING_MISTAKES = [
    shaped("The column for the biases is missing.", lambda L_in, L_out: (L_out, L_in)),
    shaped("The sizes are swapped, and the biases are missing.", lambda L_in, L_out: (L_in, L_out)),
    shaped("The sizes are swapped.", lambda L_in, L_out: (L_in, L_out + 1)),
    Pattern(
        "The weights are all zeros, so the hidden units would all stay alike. No random "
        "numbers reach the result.",
        fits=lambda case, results: not results["W"].any(),
    ),
    ranging("epsilon_init is added where it should be subtracted.", lambda e: (e, 3 * e)),
    ranging("No weight is negative: epsilon_init is never subtracted.", lambda e: (0, 2 * e)),
    ranging("No weight is negative. Double them, and subtract epsilon_init.", lambda e: (0, e)),
    ranging("No weight is positive: the range is 2 * epsilon_init wide.", lambda e: (-e, 0)),
    ranging("The range is always that of 0.12. Use epsilon_init.", lambda e: (-0.12, 0.12)),
    Pattern(
        Advice(
            "The weights have a bell-shaped spread, but should have an even one.",
            python="Use rng.uniform, not normal or randn.",
            octave="Use rand, not randn.",
        ),
        fits=_is_bell_shaped,
    ),
]

"""The tasks of anomaly detection. Any threshold that reaches the best F1 is right."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlclass.course.draw import Draw
from mlclass.course.kinds import EXAMPLES, FEATURES, NUMBER, Case, matrix, vector
from mlclass.course.tasks import Part, Pattern, Results, Task
from mlclass.course.wording import Advice, Wording
from mlclass.numerics.arrays import Array

PADDING = 1e-5  # room for a small number added to F1's denominators


def samples() -> list[Case]:
    """A single example has no variance to estimate, so none is graded."""
    draw = Draw(81)
    drawn = [draw.numbers(m, n, size=5) for m, n in [(5, 3), (2, 4), (4, 4), (7, 1)]]
    return [{"X": X} for X in [np.array([[1.0, 2], [2, 8], [6, 5]]), *drawn]]


def spreading(text: Wording, sigma2: Callable[[Array], Any]) -> Pattern:
    """A mistake in the variance alone."""

    def fits(case: Case, results: Results) -> bool:
        wrong, got = np.squeeze(sigma2(case["X"])), np.squeeze(results["sigma2"])
        return wrong.shape == got.shape and np.allclose(got, wrong)

    return Pattern(text, fits=fits, output="sigma2")


def validation_sets() -> list[Case]:
    """Densities are many steps apart, so that any fine grid has the same best F1."""
    sets = [
        ([1, 0, 1, 0, 0], [0.1, 0.2, 0.3, 0.6, 0.9]),
        ([0, 1, 0, 1, 0, 0, 1, 0], [0.5, 0.15, 0.8, 0.05, 0.3, 0.4, 0.7, 0.6]),
        ([0, 1, 1, 0, 1, 0, 0], [0.02, 0.04, 0.07, 0.2, 0.12, 0.09, 0.16]),  # the least is normal
        ([0, 0, 1, 0], [4.0, 3.0, 1.5, 2.5]),  # a density can be above 1
        ([1, 0, 0, 1, 1, 0, 0, 0, 0, 1], np.array([1, 3, 9, 2, 5, 4, 7, 8, 10, 6]) * 1e-9),
        ([0, 1, 1, 1], [0.125, 0.25, 0.375, 0.5]),  # the last threshold is an anomaly's density
    ]
    return [{"yval": np.array(y, dtype=float), "pval": np.array(p)} for y, p in sets]


def counts(case: Case, epsilon: Any, flags: Callable[..., Any] = np.less) -> tuple[Any, Any, Any]:
    """tp, fp and fn, for one threshold or for each of a vector of them."""
    flagged, anomaly = flags(case["pval"], np.asarray(epsilon)[..., None]), case["yval"] == 1
    tp = np.sum(flagged & anomaly, axis=-1)
    return tp, np.sum(flagged, axis=-1) - tp, np.sum(anomaly) - tp


def f1(tp: Any, fp: Any, fn: Any) -> Any:
    return 2 * tp / (2 * tp + fp + fn)


def thresholds(case: Case) -> Array:
    return np.linspace(case["pval"].min(), case["pval"].max(), 1001)


def best_f1(case: Case) -> float:
    return float(np.max(f1(*counts(case, thresholds(case)))))


def reaches_the_best(case: Case, results: Results) -> Wording | None:
    epsilon, claimed = float(results["bestEpsilon"]), float(results["bestF1"])
    reached, best = f1(*counts(case, epsilon)), best_f1(case)
    if not abs(claimed - reached) <= PADDING:
        return f"bestF1 is {claimed:.6g}, but flagging pval < bestEpsilon gives {reached:.6g}."
    if reached < best - PADDING:
        return f"Its threshold gives an F1 of {reached:.6g}, but another gives {best:.6g}."
    return None


def scoring(text: Wording, scores: Callable[[Case, Array], Any]) -> Pattern:
    """bestF1 is the greatest of `scores(case, thresholds)`, and is the score of bestEpsilon."""

    def fits(case: Case, results: Results) -> bool:
        with np.errstate(all="ignore"):
            found = scores(case, thresholds(case))
            own = scores(case, results["bestEpsilon"].ravel())
        claimed = results["bestF1"].item()
        if claimed and not np.allclose(own, claimed, 0, PADDING):  # 0 if none was ever kept
            return False
        # A loop may stop before the last threshold.
        best = [np.nanmax(np.append(tried, 0)) for tried in (found, found[:-1])]
        return bool(np.isclose(claimed, best, 0, PADDING).any())

    return Pattern(text, fits=fits)


def formula(text: Wording, score: Callable[[Any, Any, Any], Any]) -> Pattern:
    return scoring(text, lambda case, epsilons: score(*counts(case, epsilons)))


def every_pair(case: Case, epsilons: Array) -> Any:
    tp, fp, _ = counts(case, epsilons)
    flagged, anomalies, m = tp + fp, np.sum(case["yval"]), len(case["yval"])
    return 2 * flagged * anomalies / (m * flagged + m * anomalies)


def strict_misses(case: Case, epsilons: Array) -> Any:
    return f1(*counts(case, epsilons)[:2], counts(case, epsilons, np.less_equal)[2])


def only_at_or_below(case: Case, results: Results) -> bool:
    reached = f1(*counts(case, results["bestEpsilon"], np.less_equal))
    return bool(np.allclose(results["bestF1"], reached, 0, PADDING)) and bool(
        reached >= best_f1(case) - PADDING
    )


def swapped(case: Case, results: Results) -> bool:
    other_way = {"bestEpsilon": results["bestF1"], "bestF1": results["bestEpsilon"]}
    return all(each.size == 1 for each in results.values()) and not reaches_the_best(
        case, other_way
    )


ANOMALY_TASKS = [
    Task(
        "estimateGaussian",
        {"X": matrix(EXAMPLES, FEATURES)},
        {"mu": vector(FEATURES), "sigma2": vector(FEATURES)},
        (Part(15),),
        samples,
        hints=(
            Advice(
                "Both results are averages down the columns of X.",
                python="np.mean(X, axis=0) is the first.",
                octave="mean(X, 1) is the first.",
            ),
            "Take mu from every row, square each entry, and average down the columns again.",
        ),
        mistakes=[
            spreading(
                Advice(
                    "The variance divides by m - 1. It should divide by m.",
                    python="Leave out ddof=1.",
                    octave="var does that unless its second argument is 1.",
                ),
                lambda X: np.var(X, axis=0, ddof=1),
            ),
            *(
                spreading(
                    "sigma2 is a covariance matrix. Only its diagonal is wanted: each feature's "
                    "own variance, dividing by m.",
                    lambda X, ddof=ddof: np.cov(X.T, ddof=ddof),  # type: ignore[misc]
                )
                for ddof in (0, 1)
            ),
            *(
                spreading(
                    "sigma2 holds standard deviations. The variance has no square root, and "
                    "divides by m.",
                    lambda X, ddof=ddof: np.std(X, axis=0, ddof=ddof),  # type: ignore[misc]
                )
                for ddof in (0, 1)
            ),
            spreading("The squares are not divided by m.", lambda X: len(X) * np.var(X, axis=0)),
            spreading("mu is not taken from X before squaring.", lambda X: np.mean(X**2, axis=0)),
            spreading("sigma2 is one variance for all of X. Each column needs its own.", np.var),
            Pattern(
                "It averages along each example. Average down each feature's column.",
                lambda X: (np.mean(X, axis=1), np.var(X, axis=1)),
            ),
            Pattern(
                Advice(
                    "It averages all of X into one number. Each column needs its own.",
                    python="Give np.mean axis=0.",
                ),
                lambda X: (np.mean(X), np.var(X)),
            ),
        ],
    ),
    Task(
        "selectThreshold",
        {"yval": vector(EXAMPLES), "pval": vector(EXAMPLES)},
        {"bestEpsilon": NUMBER, "bestF1": NUMBER},
        (Part(15),),
        validation_sets,
        hints=(
            "Loop over the thresholds. For each, flag pval < epsilon, count tp, fp and fn, and "
            "keep the threshold if its F1 beats the best so far.",
            Advice(
                "Each count is the sum of two comparisons joined by &.",
                python="tp = np.sum((pval < epsilon) & (yval == 1)). The brackets are needed.",
                octave="tp = sum((pval < epsilon) & (yval == 1)).",
            ),
            "The first threshold flags nothing, so precision is 0/0 there. The formula "
            "2 tp / (2 tp + fp + fn) avoids that.",
        ),
        rules=[reaches_the_best],
        mistakes=[
            Pattern("The results are swapped: return bestEpsilon, and then bestF1.", fits=swapped),
            Pattern(
                "It divides by zero where no anomaly is flagged. Let F1 be 0 when tp is 0.",
                raises="ZeroDivisionError",
            ),
            Pattern(
                "bestF1 is NaN. F1 is 0/0 where no anomaly is flagged: let it be 0 when tp is 0.",
                fits=lambda case, results: np.isnan(results["bestF1"]).all(),
            ),
            Pattern(
                "It flags pval <= epsilon. An example is flagged only if it is below epsilon.",
                fits=only_at_or_below,
            ),
            scoring(
                "An anomaly whose density equals epsilon is counted nowhere. It is not flagged, "
                "so it belongs in fn: use pval >= epsilon.",
                strict_misses,
            ),
            *(
                scoring(
                    "It flags the high densities. An anomaly is unlikely, so flag pval < epsilon.",
                    lambda case, epsilons, flags=flags: f1(*counts(case, epsilons, flags)),  # type: ignore[misc]
                )
                for flags in (np.greater, np.greater_equal)
            ),
            scoring(
                Advice(
                    "Every flag is compared with every label, in an m-by-m table: one of them is "
                    "a column, and the other is not.",
                    python="Keep both flat.",
                ),
                every_pair,
            ),
            formula("F1 lacks its factor of 2.", lambda tp, fp, fn: f1(tp, fp, fn) / 2),
            formula("The score is precision alone, not F1.", lambda tp, fp, fn: tp / (tp + fp)),
            formula("The score is recall alone, not F1.", lambda tp, fp, fn: tp / (tp + fn)),
            formula(
                "The score is the plain mean of precision and recall. F1 is twice their product "
                "over their sum.",
                lambda tp, fp, fn: (tp / (tp + fp) + tp / (tp + fn)) / 2,
            ),
            formula(
                "F1's denominator needs brackets: divide by (precision + recall).",
                lambda tp, fp, fn: 3 * tp * tp / (tp * (tp + fn)),
            ),
            scoring(
                "fn counts the normal examples that are not flagged. It should count the "
                "anomalies that are not.",
                lambda case, epsilons: f1(
                    *counts(case, epsilons)[:2],
                    np.sum(case["yval"] == 0) - counts(case, epsilons)[1],
                ),
            ),
            scoring(
                "The score is accuracy, not F1.",
                lambda case, epsilons: 1 - sum(counts(case, epsilons)[1:]) / len(case["yval"]),
            ),
            Pattern(
                "bestEpsilon is always the last threshold. Keep a threshold only when its F1 "
                "beats the best so far.",
                fits=lambda case, results: np.allclose(
                    results["bestEpsilon"], case["pval"].max(), 0, np.ptp(case["pval"]) / 500
                ),
            ),
        ],
    ),
]

"""The tasks of k-means. No case has a tie between centroids, or an empty cluster."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ex7_unsupervised import computeCentroids, findClosestCentroids
from mlclass.course.draw import Draw
from mlclass.course.kinds import FEATURES, Case, Size, count, indices, matrix
from mlclass.course.tasks import Part, Pattern, Results, Task
from mlclass.course.wording import Advice, Wording
from mlclass.numerics.arrays import Array

POINTS = Size("m", "point", "points")
CENTROIDS = Size("K", "centroid", "centroids")
FAR = 1e12


def assignments() -> list[Case]:
    draw = Draw(71)
    plain = [[1.0, 2], [6, 5], [4, 0], [3, 4]], [[5.0, 4], [0, 2], [4, -2]]
    shapes = [(7, 3, 4), (1, 2, 3), (3, 5, 2), (2, 3, 5), (12, 4, 5), (9, 2, 4)]
    near = [(draw.numbers(m, n, size=5), draw.numbers(K, n, size=5)) for m, n, K in shapes]
    far = [(FAR * X, FAR * centroids) for X, centroids in (map(np.array, plain), near[0])]
    return [{"X": np.array(X), "centroids": np.array(c)} for X, c in (plain, *near, *far)]


def is_far(case: Case) -> bool:
    return bool(np.abs(case["X"]).max() >= FAR)


def squares(gaps: Array) -> Any:
    return np.sum(gaps**2, axis=2)


def assigning(
    text: Wording,
    distance: Callable[[Array], Any] = squares,
    pick: Callable[[Array], Any] = lambda table: np.argmin(table, axis=1),
) -> Pattern:
    """`distance` makes an (m, K) table of the (m, K, n) differences, and `pick` the answer."""
    return Pattern(text, lambda X, centroids: pick(distance(X[:, None] - centroids)))


def last_where(table: Array) -> Array:
    """The last column that is true in each row, or else 0."""
    return np.asarray(np.max(table * np.arange(table.shape[1]), axis=1))


def right_unless_far(case: Case, results: Results) -> bool:
    return is_far(case) or np.array_equal(results["idx"], findClosestCentroids(**case))


def clusterings() -> list[Case]:
    draw = Draw(72)
    by_hand = np.array([[1.0, 2], [6, 5], [3, 8], [4, 0], [8, 2]])
    drawn = [(3, [2, 0, 1, 0, 2, 1, 0]), (5, [1, 0, 0, 1]), (2, [1, 0, 1])]
    drawn += [(2, [3, 0, 1, 2, 2, 0, 3, 1, 3]), (3, [2, 0, 1, 0, 3, 3])]
    pairs = [(by_hand, [0, 1, 0, 1, 0])]
    pairs += [(draw.numbers(len(idx), n, size=5), idx) for n, idx in drawn]
    return [{"X": X, "idx": np.array(idx), "K": max(idx) + 1} for X, idx in pairs]


def averaging(text: Wording, row: Callable[[Array, Array, int], Any]) -> Pattern:
    """Row k of the answer is `row(X, idx, k)`."""
    return Pattern(
        text, lambda X, idx, K: [row(X, idx, k) + np.zeros(X.shape[1]) for k in range(K)]
    )


def squeezed(reduce: Callable[..., Any]) -> Callable[[Array, Array, int], Any]:
    return lambda X, idx, k: reduce(np.squeeze(X[idx == k]), axis=0) / np.sum(idx == k)


def all_but(left_out: int) -> Callable[[Case, Results], bool]:
    def fits(case: Case, results: Results) -> bool:
        got, right = results["centroids"], computeCentroids(**case)
        if got.shape != right.shape or np.nan_to_num(got[left_out]).any():
            return False
        return np.allclose(np.delete(got, left_out, 0), np.delete(right, left_out, 0))

    return fits


def one_row_up(case: Case, results: Results) -> bool:
    got, right = results["centroids"], computeCentroids(**case)
    return got.shape == right.shape and np.allclose(got[:-1], right[1:])


def starts() -> list[Case]:
    """With K = m a repeat is all but sure to show, and with m = 30 no draw comes twice."""
    sizes = [(4, 2, 3, 0), (3, 4, 2, 0), (5, 3, 1, 0), (20, 2, 20, 0), (30, 2, 9, 1), (30, 2, 9, 2)]
    return [
        {"X": np.arange(1.0, m * n + 1).reshape(m, n) ** 2 % 997, "K": K, "seed": seed}
        for m, n, K, seed in sizes
    ]


def matches(case: Case, results: Results) -> Any:
    """A table of centroids by points, which is true where they are the same."""
    return np.isclose(results["centroids"][:, None], case["X"]).all(axis=2)


def drawn_from_the_points(case: Case, results: Results) -> Wording | None:
    if matches(case, results).any(axis=1).all():
        return None
    return "A centroid is not one of the points. Choose K row numbers, and take those rows of X."


def drawn_fairly(case: Case, results: Results) -> Wording | None:
    X, K, rows = case["X"], case["K"], np.argmax(matches(case, results), axis=1)
    if len(set(rows)) < K:
        return Advice(
            "A point is drawn twice, which leaves a cluster empty. Draw without replacement.",
            python="rng.choice needs replace=False for that.",
            octave="The first K entries of randperm(m) are all different.",
        )
    if K >= 9 and len(X) >= 3 * K:  # luck gives K rows together once in 600,000 draws
        if rows.max() == K - 1:
            return "It always takes the first K rows. Draw from all m of them, at random."
        if np.ptp(rows) == K - 1:
            return "It takes K rows that lie together. Draw each from all m of them, at random."
    return None


KMEANS_TASKS = [
    Task(
        "findClosestCentroids",
        {"X": matrix(POINTS, FEATURES), "centroids": matrix(CENTROIDS, FEATURES)},
        {"idx": indices(POINTS)},
        (Part(30),),
        assignments,
        hints=(
            "For each point, measure its distance to every centroid, and keep the position of the "
            "least. Squared distances have the same winner, so no square root is needed.",
            "Loop over the K centroids rather than the m points: the squared distances from one "
            "centroid to all the points are one sum along the rows of a matrix.",
            Advice(
                "Gather those in a table, and pick the position of each point's least distance.",
                python="np.sum((X - centroids[k]) ** 2, axis=1) is (m,). np.argmin(table, axis=0) "
                "picks from K such rows.",
                octave="sum((X - centroids(k, :)) .^ 2, 2) is a column. [~, idx] = "
                "min(table, [], 2) picks from K such columns.",
            ),
        ),
        mistakes=[
            assigning("It picks the farthest centroid, not the nearest.", lambda d: -squares(d)),
            assigning(
                "It adds up the differences' sizes. Euclidean distance adds up their squares.",
                lambda d: np.sum(abs(d), axis=2),
            ),
            assigning(
                "It adds up the differences before it squares them, so that they cancel. Square "
                "each one first.",
                lambda d: np.sum(d, axis=2) ** 2,
            ),
            assigning("The differences are added up, but never squared.", lambda d: d.sum(axis=2)),
            *(
                assigning(
                    f"The distance uses only the {words}. It must use all n of them.",
                    lambda d, used=used: squares(d[:, :, used]),  # type: ignore[misc]
                )
                for words, used in {
                    "first feature": slice(1),
                    "first two features": slice(2),
                    "last feature": slice(-1, None),
                }.items()
            ),
            *(
                assigning(
                    "It returns the least distance itself. Return that centroid's index.",
                    pick=lambda table, power=power: table.min(axis=1) ** power,  # type: ignore[misc]
                )
                for power in (1, 0.5)
            ),
            assigning(
                "It finds the nearest point to each centroid, which is the wrong way round: the "
                "minimum is taken in the wrong direction.",
                pick=lambda table: np.argmin(table, axis=0),
            ),
            assigning("The last centroid is never tried.", lambda d: squares(d[:, :-1])),
            assigning(
                "The first centroid is never tried.",
                pick=lambda table: 1 + np.argmin(table[:, 1:], axis=1),
            ),
            assigning(
                "It tries only as many centroids as there are features. K is the number of rows "
                "of centroids, not of columns.",
                lambda d: squares(d[:, : d.shape[2]]),
            ),
            assigning(
                "The least distance so far is never updated, so the last centroid that beats the "
                "first one wins.",
                pick=lambda table: last_where(table < table[:, :1]),
            ),
            Pattern(
                "It is wrong only for points that are very far from every centroid, as when the "
                "search starts from a large number and not from infinity.",
                fits=right_unless_far,
            ),
        ],
        situations={
            "the points are very far from every centroid, as happens if the search starts from a "
            "large number instead of infinity": is_far
        },
    ),
    Task(
        "computeCentroids",
        {"X": matrix(POINTS, FEATURES), "idx": indices(POINTS), "K": count(CENTROIDS)},
        {"centroids": matrix(CENTROIDS, FEATURES)},
        (Part(30),),
        clusterings,
        hints=(
            "Loop over the clusters. For each, pick out its rows of X, and average them.",
            Advice(
                "Comparing idx with k marks the members of cluster k.",
                python="X[idx == k] is their rows.",
                octave="X(idx == k, :) is their rows.",
            ),
            Advice(
                "Average down the columns, so that n numbers are left even for a single point.",
                python="That is np.mean(members, axis=0).",
                octave="That is mean(members, 1).",
            ),
        ),
        mistakes=[
            averaging(
                Advice(
                    "It is wrong only when a cluster has one point: that point's own coordinates "
                    "are averaged, or added up.",
                    python="Keep the members as a matrix, even of one row: do not squeeze them.",
                    octave="Name the direction: mean(members, 1) or sum(members, 1).",
                ),
                squeezed(np.sum),
            ),
            averaging(
                Advice(
                    "It is wrong only when a cluster has one point: that point's own coordinates "
                    "are averaged.",
                    python="Keep the members as a matrix, even of one row: do not squeeze them.",
                    octave="Name the direction: mean(members, 1).",
                ),
                lambda X, idx, k: np.mean(np.squeeze(X[idx == k]), axis=0),
            ),
            averaging(
                Advice(
                    "All of a cluster's coordinates are averaged into one number. Each feature "
                    "needs its own mean.",
                    python="Give np.mean axis=0.",
                ),
                lambda X, idx, k: np.mean(X[idx == k]),
            ),
            averaging(
                "The points are added up, but not divided by their number.",
                lambda X, idx, k: np.sum(X[idx == k], axis=0),
            ),
            averaging(
                "Each sum is divided by m. Divide it by the number of points in that cluster.",
                lambda X, idx, k: np.sum(X[idx == k], axis=0) / len(X),
            ),
            averaging(
                "Each sum is divided by K. Divide it by the number of points in that cluster.",
                lambda X, idx, k: np.sum(X[idx == k], axis=0) / (idx.max() + 1),
            ),
            averaging(
                "Every centroid is the mean of all the points. Use only those of its cluster.",
                lambda X, idx, k: np.mean(X, axis=0),
            ),
            averaging(
                "It takes each cluster's median. k-means needs the mean.",
                lambda X, idx, k: np.median(X[idx == k], axis=0),
            ),
            *(
                averaging(
                    "Each centroid also takes in the earlier clusters' points. Start the sum "
                    "afresh for each cluster, and its count too.",
                    lambda X, idx, k, counted=counted: (  # type: ignore[misc]
                        np.sum(X[idx <= k], axis=0) / np.sum(counted(idx, k))
                    ),
                )
                for counted in (np.equal, np.less_equal)
            ),
            Pattern(
                Advice(
                    "Each row has the next cluster's mean, and the first cluster is missed.",
                    python="That would be right for clusters from 1, but here idx runs from 0.",
                ),
                fits=one_row_up,
            ),
            Pattern("The last centroid is never filled in.", fits=all_but(-1)),
            Pattern("The first centroid is never filled in.", fits=all_but(0)),
        ],
        situations={"a cluster has one point": lambda case: 1 in np.bincount(case["idx"])},
    ),
    Task(
        "kMeansInitCentroids",
        {"X": matrix(POINTS, FEATURES), "K": count(CENTROIDS), "seed": count()},
        {"centroids": matrix(CENTROIDS, FEATURES)},
        (Part(0),),
        starts,
        hints=(
            "Choose K different row numbers at random, and return those rows of X.",
            Advice(
                "Shuffle the row numbers, not X itself, and keep the first K.",
                python="rng.permutation(len(X)) is the shuffled numbers.",
                octave="randperm(size(X, 1)) is the shuffled numbers.",
            ),
        ),
        rules=[drawn_from_the_points, drawn_fairly],
        naming_rules=[drawn_fairly],
        random=True,
        optional={"seed": 0},
    ),
]

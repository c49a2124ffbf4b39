"""The tasks of PCA. Two columns hide most mistakes, since their U may be its own transpose."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from ex7_unsupervised import pca
from mlclass.course.draw import Draw
from mlclass.course.kinds import (
    DIAGONAL,
    DIRECTIONS,
    EXAMPLES,
    FEATURES,
    Case,
    Size,
    count,
    matrix,
)
from mlclass.course.tasks import Part, Pattern, Results, Task
from mlclass.course.wording import Advice, Wording
from mlclass.numerics.arrays import Array

COMPONENTS = Size("K", "component", "components")
COLUMNS = Advice(
    "The components are the columns of U.",
    python="The first K are U[:, :K].",
    octave="The first K are U(:, 1:K).",
)


def centred() -> list[Case]:
    """The last row balances the others. Later columns spread more, so no eigenvalues are alike."""
    draw = Draw(73)
    tops = [
        draw.numbers(m - 1, n) * np.arange(1, n + 1) for m, n in [(4, 3), (6, 4), (9, 3), (8, 5)]
    ]
    return [{"X": np.vstack([top, -top.sum(axis=0)]).round(1)} for top in tops]


def rotation(n: int) -> Array:
    """Orthonormal columns with few digits, from 3-4-5 triangles, and unlike their transpose."""
    U = np.eye(n)
    for pair in pairwise(range(n)):
        U[:, pair] = U[:, pair] @ [[0.6, -0.8], [0.8, 0.6]]
    return U.round(n)


def projections(name: str) -> list[Case]:
    draw = Draw(74)
    return [
        {name: draw.numbers(m, K if name == "Z" else n, size=5), "U": rotation(n), "K": K}
        for m, n, K in [(4, 3, 2), (3, 2, 1), (1, 3, 2), (2, 5, 3), (5, 4, 4), (6, 4, 1)]
    ]


def variances(text: Wording, wrong: Callable[[Array, int], Array]) -> Pattern:
    """U is right, and S is `wrong(S, m)`."""
    return Pattern(text, lambda X: (pca(X)[0], wrong(pca(X)[1], len(X))), output="S")


def rearranged(text: Wording, entries: Callable[[Array], Array]) -> Pattern:
    """U has the right columns, in any order and of either sign, as far as their `entries` show."""

    def summary(U: Array) -> Array:
        table = np.vstack([entries(abs(U)), abs(U.sum(axis=0))])  # sums tell of signs within
        return table[:, np.argsort(table[0])]

    def fits(case: Case, results: Results) -> bool:
        got, right = results["U"], pca(**case)[0]
        return got.shape == right.shape and np.allclose(summary(got), summary(right))

    return Pattern(text, fits=fits, output="U")


def transposed(case: Case, results: Results) -> bool:
    got, right = abs(results["U"].T), abs(pca(**case)[0])
    return got.shape == right.shape and np.allclose(got, right)


def component_K_alone(case: Case, results: Results) -> bool:
    alone = case["X"] @ case["U"][:, case["K"] - 1]
    return results["Z"].size == alone.size and np.allclose(results["Z"].ravel(), alone)


COMPONENT_TASKS = [
    Task(
        "pca",
        {"X": matrix(EXAMPLES, FEATURES)},
        {"U": DIRECTIONS, "S": DIAGONAL},
        (Part(20),),
        centred,
        hints=(
            "There are two steps: make the n-by-n covariance matrix, and take it apart.",
            Advice(
                "The covariance matrix is one matrix product, divided by m.",
                python="That is X.T @ X / m.",
                octave="That is X' * X / m.",
            ),
            Advice(
                "The singular value decomposition gives its eigenvectors, already in order.",
                python="U, S, _ = np.linalg.svd(Sigma) keeps the two results that you need.",
                octave="[U, S, V] = svd(Sigma) has the two results that you need.",
            ),
        ),
        mistakes=[
            Pattern(
                "It returns all three results of the SVD. Return the first two, U and S.",
                raises="must return 2 results.* returns 3",
            ),
            Pattern(
                Advice(
                    "U and S are swapped.",
                    python="eig and eigh give the eigenvalues first, and the eigenvectors second.",
                ),
                fits=lambda case, results: (results["U"].ndim, results["S"].ndim) == (1, 2),
            ),
            Pattern(
                "The components come smallest first. Reverse S, and the columns of U with it.",
                lambda X: tuple(each[..., ::-1] for each in pca(X)),
            ),
            rearranged(
                "The components are right, but out of order, as eig leaves them. The columns of U "
                "must go by falling variance, as the SVD's do.",
                lambda U: U,
            ),
            Pattern(
                "The components are the rows of U, as in the SVD's last result. They must be its "
                "columns.",
                fits=transposed,
                output="U",
            ),
            rearranged(
                "The rows of U have been put in another order. The components are its columns, "
                "so reorder those.",
                lambda U: np.sort(U, axis=0),
            ),
            variances(
                Advice(
                    "The covariance is divided by m - 1. It should be divided by m.",
                    python="np.cov divides by m - 1, unless it has bias=True.",
                    octave="cov divides by m - 1.",
                ),
                lambda S, m: S * m / (m - 1),
            ),
            variances("The covariance is not divided by m.", lambda S, m: S * m),
            variances(
                "The covariance is divided by n, the number of features. Divide by m, the number "
                "of examples.",
                lambda S, m: S * m / len(S),
            ),
            variances(
                "S holds the singular values of X itself. The variances are their squares, "
                "divided by m.",
                lambda S, m: np.sqrt(S * m),
            ),
            variances("S holds standard deviations. Return the variances.", lambda S, m: S**0.5),
            Pattern(
                "U has a row for each example, so the SVD is of the wrong matrix. Take that of the "
                "n-by-n covariance: X transposed times X, over m.",
                fits=lambda case, results: results["U"].shape[:1] == case["X"].shape[:1],
            ),
            *(
                Pattern(
                    "It scales the features first. Use X as it is: the caller has normalised it.",
                    lambda X, ddof=ddof: pca(X / np.std(X, axis=0, ddof=ddof)),
                )
                for ddof in (0, 1)
            ),
        ],
    ),
    Task(
        "projectData",
        {"X": matrix(EXAMPLES, FEATURES), "U": matrix(FEATURES, FEATURES), "K": count(COMPONENTS)},
        {"Z": matrix(EXAMPLES, COMPONENTS)},
        (Part(10),),
        lambda: projections("X"),
        hints=(COLUMNS, "X is m by n and those columns are n by K, so Z is one matrix product."),
        mistakes=[
            Pattern(
                COLUMNS._replace(text="It takes rows of U. The components are its columns."),
                lambda X, U, K: X @ U[:K].T,
            ),
            Pattern("It keeps all n components. Keep the first K.", lambda X, U, K: X @ U),
            Pattern(
                "It takes the last K components, not the first.", lambda X, U, K: X @ U[:, -K:]
            ),
            Pattern(
                "It keeps one component too few: a slice or a loop stops early.",
                lambda X, U, K: X @ U[:, : K - 1],
            ),
            Pattern(
                "The first component is skipped: a slice or a loop starts late.",
                lambda X, U, K: X @ U[:, 1 : K + 1],
            ),
            Pattern(
                "It uses component number K alone. Use all of the first K.",
                fits=component_K_alone,
            ),
            Pattern(
                "It returns the recovered points. Z is the step before: K numbers for each.",
                lambda X, U, K: X @ U[:, :K] @ U[:, :K].T,
            ),
            Pattern("It keeps the first K features, and never uses U.", lambda X, U, K: X[:, :K]),
        ],
    ),
    Task(
        "recoverData",
        {
            "Z": matrix(EXAMPLES, COMPONENTS),
            "U": matrix(FEATURES, FEATURES),
            "K": count(COMPONENTS),
        },
        {"X_rec": matrix(EXAMPLES, FEATURES)},
        (Part(10),),
        lambda: projections("Z"),
        hints=(
            COLUMNS,
            "Z is m by K and the result is m by n, so multiply Z by those columns, transposed.",
        ),
        mistakes=[
            Pattern(
                COLUMNS._replace(text="It takes rows of U. Take its columns, and transpose them."),
                lambda Z, U, K: Z @ U[:K],
            ),
            Pattern(
                "It takes the last K components, not the first.", lambda Z, U, K: Z @ U[:, -K:].T
            ),
            Pattern(
                "It uses the first component only. Add up the shares of all K.",
                lambda Z, U, K: Z[:, :1] @ U[:, :1].T,
            ),
            Pattern(
                "It uses component number K alone. Add up the shares of all of the first K.",
                lambda Z, U, K: Z[:, -1:] @ U[:, K - 1 : K].T,
            ),
        ],
    ),
]

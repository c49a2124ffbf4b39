"""Inside an SVM: the margin, the dual problem and the KKT conditions, on three points."""

import numpy as np

from ex_svm.linearKernel import linearKernel
from ex_svm.svmMargin import svmMargin
from ex_svm.svmTrain import svmTrain
from ex_svm.visualizeMargin import visualizeMargin
from mlclass import Array, Lesson, SvmModel, run_driver

# Settings to play with
C_points: list[float] = [1, 4, 10]  # for the three points
C_dataset = [0.1, 1, 100]  # for dataset 1

POINTS = np.array([[2.0, 3.0], [4.0, 1.0], [5.0, 1.0]])
AXES = {"xlabel": "Feature x₁", "ylabel": "Feature x₂"}
TOL = 1e-9  # far tighter than svmTrain's default, so that all six decimals are right


def main(lesson: Lesson) -> None:
    lesson.part("A hard margin, with labels +, -, -")
    y = np.array([1, 0, 0])
    lesson.say("Guess that only the two nearest points touch the margin.")
    byHand(lesson, "+ - -", y, on_margin=[0, 1])
    inspect(lesson, "+ - -", y, np.inf)
    lesson.say("The third alpha is 0, so that point changes nothing. Without it:")
    model = svmTrain(POINTS[:2], y[:2], np.inf, linearKernel, TOL)
    lesson.report("+ -, w and b", np.append(model.w, model.b))

    lesson.part("A hard margin, with labels +, -, +")
    y = np.array([1, 0, 1])
    lesson.say("Now all three points touch the margin.")
    byHand(lesson, "+ - +", y, on_margin=[0, 1, 2])
    inspect(lesson, "+ - +", y, np.inf)

    lesson.part("A soft margin, with labels +, -, +", C=C_points)
    y = np.array([1, 0, 1])
    lesson.say("No alpha may exceed C. The largest was 6.5, so below that the margin gives way.")
    models = [inspect(lesson, f"C {C:g}", y, C) for C in C_points]
    if lesson.figure("points", "The margin narrows as C grows", panels=len(models)):
        for C, model in zip(C_points, models, strict=True):
            ax = lesson.panel(f"C = {C:g}")
            ax.set(**AXES, xlim=(0.5, 6.5), ylim=(-1, 5), aspect="equal")
            visualizeMargin(POINTS, y, model)

    lesson.part("Dataset 1", C=C_dataset)
    X, y = lesson.load("ex6data1.mat", features=2, labels=True)
    models = [svmTrain(X, y, C, linearKernel, TOL) for C in C_dataset]
    columns = {
        "dataset 1, margin": [svmMargin(model) for model in models],
        "dataset 1, support vectors": [len(model.alphas) for model in models],
    }
    lesson.report_table("C", C_dataset, columns)
    if lesson.figure("dataset", "Fewer support vectors as C grows", panels=len(models)):
        for C, model in zip(C_dataset, models, strict=True):
            ax = lesson.panel(f"C = {C:g}: {len(model.alphas)} support vectors")
            visualizeMargin(X, y, model)
            ax.set(**AXES)


def byHand(lesson: Lesson, name: str, y: Array, on_margin: list[int]) -> None:
    """Solve the hard-margin dual, given which points lie on the margin. The rest have alpha 0.

    With s_i = +1 or -1 for the label, each such point has sum_j alpha_j s_j (x_j . x_i) + b = s_i,
    and sum_j alpha_j s_j = 0. These are linear equations, one for each alpha and one for b.
    """
    X, signs = POINTS[on_margin], 2 * y[on_margin] - 1
    left = np.block([[X @ X.T * signs, np.ones((len(X), 1))], [signs, 0]])
    right = np.append(signs, 0)
    unknowns = [f"a{i + 1}" for i in on_margin] + ["b"]
    for row, total in zip(left, right, strict=True):
        terms = " ".join(f"{c:+3.0f} {u}" for c, u in zip(row, unknowns, strict=True))
        print(f"    {terms} = {total:2}")

    solution = np.linalg.solve(left, right)
    alphas = np.zeros(len(y))
    alphas[on_margin] = solution[:-1]
    lesson.report(f"{name}, alphas by hand", alphas)
    lesson.report(f"{name}, w and b by hand", np.append(solution[:-1] * signs @ X, solution[-1]))


def inspect(lesson: Lesson, name: str, y: Array, C: float) -> SvmModel:
    """Train on the three points, and show each one's KKT case and the two objectives."""
    model = svmTrain(POINTS, y, C, linearKernel, TOL)
    alphas = np.zeros(len(y))
    alphas[model.support] = model.alphas
    margins = (2 * y - 1) * (POINTS @ model.w + model.b)
    slacks = np.maximum(0, 1 - margins)

    print(f"\n  svmTrain at C = {C:g}\n     point   label      alpha      slack   case")
    for (x1, x2), label, alpha, slack, margin in zip(
        POINTS, y, alphas, slacks, margins, strict=True
    ):
        print(
            f"    ({x1:g}, {x2:g})   {'-+'[label]:>5}   {alpha:f}   {slack:f}   {kktCase(margin)}"
        )
    lesson.report(f"{name}, alphas", alphas)
    lesson.report(f"{name}, w and b", np.append(model.w, model.b))
    lesson.report(f"{name}, margin", svmMargin(model))

    price_of_slack = C * slacks.sum() if C < np.inf else 0  # a hard margin allows none
    lesson.report(f"{name}, primal objective", model.w @ model.w / 2 + price_of_slack)
    lesson.report(f"{name}, dual objective", alphas.sum() - model.w @ model.w / 2)
    return model


def kktCase(margin: float) -> str:
    """Name a point's case from its margin, s_i (w . x_i + b)."""
    if abs(margin - 1) < 1e-6:
        return "on the margin (0 <= alpha <= C)"
    if margin > 1:
        return "outside the margin (alpha = 0)"
    return "inside the margin (alpha = C)" if margin >= 0 else "misclassified (alpha = C)"


if __name__ == "__main__":
    run_driver(main)

from typing import Any

import numpy as np

from ex3_multiclass import lrCostFunction
from mlclass.course.ex2 import tasks as ex2
from mlclass.course.ex3.predicting import (
    FIXED_SIZE,
    FORWARD_MISTAKES,
    bias_last,
    choice_mistakes,
    layer,
    network,
    network_cases,
    no_bias,
    one_vs_all_cases,
    picking,
)
from mlclass.course.ex3.training import (
    TRAINING_MISTAKES,
    minima,
    reaches_the_minimum,
    training_cases,
)
from mlclass.course.kinds import (
    CLASSES,
    EXAMPLES,
    FEATURES,
    NUMBER,
    Case,
    Size,
    count,
    indices,
    matrix,
)
from mlclass.course.tasks import Part, Pattern, Results, Task
from mlclass.course.wording import Advice
from mlclass.numerics.arrays import Array

HIDDEN = Size("h", "hidden unit", "hidden units")
INPUTS = matrix(EXAMPLES, FEATURES)  # without a column of ones
LABELS = indices(EXAMPLES)
CLASS_ABSENT = {
    "a class has no example in y. The number of classes is num_labels, whichever labels occur": (
        lambda case: len(set(case["y"])) < case["num_labels"]
    )
}

_PENALISED = next(task for task in ex2.TASKS if task.name == "costFunctionReg")
_MISPLACED = (
    "The cost's penalty, which is one number, is added to every entry of the gradient. It belongs "
    "in J; each entry of the gradient but the first gains lambda/m times its own weight."
)


def cost_cases() -> list[Case]:
    """The last has true and false for labels, as oneVsAll hands them over."""
    cases = ex2.problems(31, [3.0, 0.7, 0.0, 12.0, 0.0, 2.5])
    return [*cases, cases[1] | {"y": cases[1]["y"] == 0}]


def penalty_in_gradient(theta: Array, X: Array, y: Array, lambda_: float) -> tuple[Any, Any]:
    J, grad = lrCostFunction(theta, X, y, 0)
    return J, grad + lrCostFunction(theta, X, y, lambda_)[0] - J


def penalty_is_misplaced(case: Case, results: Results) -> bool:
    J, grad = penalty_in_gradient(**case)
    return bool(np.allclose(results["J"], J) and np.allclose(results["grad"], grad))


TASKS = [
    Task(
        "lrCostFunction",
        _PENALISED.takes,
        _PENALISED.returns,
        (Part(30),),
        cost_cases,
        hints=(
            "This is exercise 2's costFunctionReg again. Work out every example's h at once, and "
            "get J and grad right without the penalty first.",
            Advice(
                "The gradient adds up each example's row of X times its error, which one matrix "
                "product does.",
                python="It is X.T @ (h - y) / m, with h = sigmoid(X @ theta).",
                octave="It is X' * (h - y) / m, with h = sigmoid(X * theta).",
            ),
            *_PENALISED.hints[1:],
        ),
        mistakes=[
            Pattern(_MISPLACED, fits=penalty_is_misplaced),
            Pattern(_MISPLACED, penalty_in_gradient, output="grad"),
            *_PENALISED.mistakes,
            Pattern(
                "y may hold True and False, which NumPy will not negate or subtract. Turn it into "
                "numbers first, with y = y.astype(float).",
                raises="numpy boolean (negative|subtract)",
            ),
        ],
    ),
    Task(
        "oneVsAll",
        {"X": INPUTS, "y": LABELS, "num_labels": count(CLASSES), "lambda_": NUMBER},
        {"all_theta": matrix(CLASSES)},
        (Part(20),),
        training_cases,
        hints=(
            "Put a column of ones in front of X. Then loop over the classes, and train one row of "
            "all_theta in each round.",
            "For class k, the targets are y == k: true for that class's examples, and false for "
            "all the others.",
            Advice(
                "fmincg needs a function of theta alone.",
                python="That is lambda theta: lrCostFunction(theta, X, y == k, lambda_). Store the "
                "first of fmincg's three results in all_theta[k].",
                octave="That is @(t) lrCostFunction(t, X, y == k, lambda). Start from "
                "zeros(n + 1, 1), and store the result in all_theta(k, :).",
            ),
        ),
        mistakes=[*TRAINING_MISTAKES, FIXED_SIZE],
        rules=[reaches_the_minimum],
        quick=minima,
        uses=("lrCostFunction",),
        situations=CLASS_ABSENT,
        slow_imports=("scipy.optimize",),
    ),
    Task(
        "predictOneVsAll",
        {"all_theta": matrix(CLASSES), "X": INPUTS},
        {"p": LABELS},
        (Part(20),),
        one_vs_all_cases,
        hints=(
            "Put a column of ones in front of X. One product with the transpose of all_theta then "
            "gives a table of scores: a row for each example, and a column for each class.",
            Advice(
                "You want the position of each row's largest score, not the score.",
                python="That is np.argmax(scores, axis=1).",
                octave="That is p in [~, p] = max(scores, [], 2).",
            ),
        ),
        mistakes=[
            *choice_mistakes(layer),
            picking("The ones come last. They go first, to meet the intercepts.", bias_last),
            picking("The intercepts have no effect. Put a column of ones in front of X.", no_bias),
        ],
    ),
    Task(
        "predict",
        {"Theta1": matrix(HIDDEN), "Theta2": matrix(CLASSES), "X": INPUTS},
        {"p": LABELS},
        (Part(30),),
        network_cases,
        hints=(
            "Each layer does what predictOneVsAll does: put a column of ones in front, and "
            "multiply by the transposed weights. Keep a row for each example throughout.",
            "Take the sigmoid of the hidden layer first, and add its column of ones afterwards.",
            Advice(
                "End with the position of the largest output in each row.",
                python="With a2 = np.column_stack([np.ones(m), sigmoid(a1 @ Theta1.T)]), that is "
                "np.argmax(a2 @ Theta2.T, axis=1).",
                octave="With a2 = [ones(m, 1), sigmoid(a1 * Theta1')], that is p in "
                "[~, p] = max(a2 * Theta2', [], 2).",
            ),
        ),
        mistakes=[
            *choice_mistakes(network()),
            *(picking(text, scores) for text, scores in FORWARD_MISTAKES),
        ],
    ),
]

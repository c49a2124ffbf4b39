import numpy as np

from ex4_neural import sigmoid
from mlclass.course.draw import Draw
from mlclass.course.ex3.tasks import CLASS_ABSENT, HIDDEN, INPUTS, LABELS
from mlclass.course.ex4.backpropagation import FIRST_AND_THIRD_STAGES, PENALTY_STAGES
from mlclass.course.ex4.starting import (
    OTHER_RANGES,
    STARTING_MISTAKES,
    breaks_symmetry,
    fills_the_range,
    other_range,
    starting_cases,
)
from mlclass.course.kinds import (
    ARRAY,
    CLASSES,
    FEATURES,
    NUMBER,
    Block,
    Case,
    count,
    gradient,
    matrix,
    unrolled,
)
from mlclass.course.tasks import Part, Pattern, Task
from mlclass.course.wording import Advice


def layers(case: Case) -> list[Block]:
    inputs, hidden = case["input_layer_size"], case["hidden_layer_size"]
    return [
        Block("Theta1", (hidden, inputs + 1), bias=True),
        Block("Theta2", (case["num_labels"], hidden + 1), bias=True),
    ]


def networks() -> list[Case]:
    """Each comes without a penalty and then with one. No matrix has 10, 25 or 26 entries."""
    draw, cases = Draw(41), []
    for inputs, hidden, num_labels, y, lambda_ in [
        (2, 3, 2, [1, 0], 3.0),
        (4, 4, 3, [2, 0, 1], 0.7),
        (3, 2, 4, [3, 0, 2, 1, 0, 3, 3], 1.5),
        (2, 3, 4, [2, 0, 0, 2, 2], 4.0),
        (3, 2, 3, [1, 1, 0, 1], 0.4),
        (3, 2, 3, [1], 2.5),
        (2, 2, 11, [3, 9, 0, 7, 1, 10, 5, 2, 8, 6, 4, 0], 6.0),
    ]:
        case = {
            "nn_params": draw.numbers(hidden * (inputs + 1) + num_labels * (hidden + 1), size=1.2),
            "input_layer_size": inputs,
            "hidden_layer_size": hidden,
            "num_labels": num_labels,
            "X": draw.numbers(len(y), inputs),
            "y": np.array(y),
        }
        cases += [case | {"lambda_": 0.0}, case | {"lambda_": lambda_}]
    return cases


def has_penalty(case: Case) -> bool:
    return bool(case["lambda_"])


def has_none(case: Case) -> bool:
    return not case["lambda_"]


TASKS = [
    Task(
        "sigmoidGradient",
        {"z": ARRAY},
        {"g": ARRAY},
        (Part(5),),
        lambda: [
            {"z": np.array([-2.0, 0.0, 0.7])},
            {"z": Draw(42).numbers(2, 3, size=6)},
            {"z": Draw(43).numbers(3, 3, size=6)},
            {"z": 1.5},
        ],
        hints=(
            "Take the sigmoid of z first. The slope is that times 1 minus that.",
            Advice(
                "Multiply entry by entry.",
                python="With g = sigmoid(z), it is g * (1 - g).",
                octave="With s = sigmoid(z), it is s .* (1 - s).",
            ),
        ),
        mistakes=[
            Pattern("It is z (1 - z). Put the sigmoid of z in place of z.", lambda z: z * (1 - z)),
            Pattern("It returns the sigmoid itself, not its slope.", sigmoid),
            Pattern(
                "The second factor is the sigmoid of 1 - z. It should be 1 minus the sigmoid of z.",
                lambda z: sigmoid(z) * sigmoid(1 - z),
            ),
            Pattern(
                "The second factor is 1 - z. It should be 1 minus the sigmoid of z.",
                lambda z: sigmoid(z) * (1 - z),
            ),
            Pattern(
                Advice(
                    "The two factors meet in a matrix product.",
                    python="Multiply entry by entry, with *.",
                    octave="Multiply entry by entry, with .*",
                ),
                lambda z: np.dot(sigmoid(z), 1 - sigmoid(z)),
            ),
        ],
        also_right=[
            Pattern(
                "It fails on a plain number, which has no shape or length. The network only ever "
                "hands it arrays.",
                raises="'float' object|unsized object|0-d array|tuple index out of range",
            )
        ],
    ),
    Task(
        "nnCostFunction",
        {
            "nn_params": unrolled(layers),
            "input_layer_size": count(FEATURES),
            "hidden_layer_size": count(HIDDEN),
            "num_labels": count(CLASSES),
            "X": INPUTS,
            "y": LABELS,
            "lambda_": NUMBER,
        },
        {"J": NUMBER, "grad": gradient(unrolled(layers), of="J", by="nn_params")},
        (
            Part(30, "cost", ("J",), has_none),
            Part(15, "cost's penalty", ("J",), has_penalty),
            Part(40, "gradient", ("grad",), has_none),
            Part(10, "gradient's penalty", ("grad",), has_penalty),
        ),
        networks,
        hints=(
            Advice(
                "Go forward as in predict, and keep a1, z2, a2 and h. Then make Y, which is shaped "
                "like h, with a 1 in each row at the example's class.",
                python="Y is np.eye(num_labels)[y]. Until you have the gradient, return J, None.",
                octave="Y is eye(num_labels)(y, :).",
            ),
            Advice(
                "The cost is logistic regression's, added up over every entry of h and divided by "
                "m. Its penalty leaves out each matrix's first column.",
                python="What remains is Theta1[:, 1:] and Theta2[:, 1:].",
                octave="What remains is Theta1(:, 2:end) and Theta2(:, 2:end).",
            ),
            Advice(
                "Going back, delta3 is h - Y, and delta2 is shaped like z2.",
                python="It is (delta3 @ Theta2[:, 1:]) * sigmoidGradient(z2).",
                octave="It is (delta3 * Theta2(:, 2:end)) .* sigmoidGradient(z2).",
            ),
            Advice(
                "A matrix's gradient pairs the deltas after it with the activations before it. All "
                "but its first column then gains lambda/m times the weights.",
                python="Start from delta2.T @ a1 / m and delta3.T @ a2 / m. Join the two with "
                "np.concatenate([Theta1_grad.ravel(), Theta2_grad.ravel()]).",
                octave="Start from delta2' * a1 / m and delta3' * a2 / m.",
            ),
        ),
        mistakes=[*FIRST_AND_THIRD_STAGES, *PENALTY_STAGES],
        uses=("sigmoidGradient",),
        situations=CLASS_ABSENT,
    ),
    Task(
        "randInitializeWeights",
        {"L_in": count(), "L_out": count(), "epsilon_init": NUMBER, "seed": count()},
        {"W": matrix()},
        (Part(0),),
        starting_cases,
        hints=(
            "The result has L_out rows and L_in + 1 columns: the other way round from the "
            "arguments, and with a column for the biases.",
            Advice(
                python="rng.uniform(low, high, size=(rows, columns)) draws the whole matrix.",
                octave="rand(rows, columns) lies between 0 and 1. Multiply it by 2 * epsilon_init, "
                "and subtract epsilon_init.",
            ),
        ),
        mistakes=STARTING_MISTAKES,
        also_right=[other_range(limit) for limit in OTHER_RANGES],
        rules=[breaks_symmetry, fills_the_range],
        naming_rules=[breaks_symmetry],
        random=True,
        optional={"epsilon_init": 0.12, "seed": 0},
    ),
]

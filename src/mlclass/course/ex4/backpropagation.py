"""The ways in which each of nnCostFunction's four stages goes wrong."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ex4_neural import sigmoid, sigmoidGradient
from mlclass.course.ex3.predicting import FIXED_SIZE, FORWARD_MISTAKES, Scores
from mlclass.course.tasks import Pattern
from mlclass.course.wording import Advice, Wording
from mlclass.numerics.arrays import Array

Pair = tuple[Array, Array]  # something for Theta1, and the same for Theta2


class Steps:
    """All that a right answer works out on its way, for a mistake to change one thing in."""

    def __init__(
        self, nn_params: Array, inputs: int, hidden: int, K: int, X: Array, y: Array, lambda_: float
    ) -> None:
        first, second = np.split(nn_params, [hidden * (inputs + 1)])
        self.Theta1, self.Theta2 = self.Thetas = first.reshape(hidden, -1), second.reshape(K, -1)
        self.X, self.y, self.m, self.lambda_ = X, y[:, None], len(y), lambda_
        self.a1 = np.insert(X, 0, 1, axis=1)
        self.z2 = self.a1 @ self.Theta1.T
        self.a2 = np.insert(sigmoid(self.z2), 0, 1, axis=1)
        self.z3 = self.a2 @ self.Theta2.T
        self.h, self.Y = sigmoid(self.z3), np.eye(K)[y]

    def loss(self, h: Any = None, Y: Any = None) -> Any:
        h, Y = self.h if h is None else h, self.Y if Y is None else Y
        return -np.sum(Y * np.log(h) + (1 - Y) * np.log(1 - h)) / self.m

    def slopes(
        self, delta3: Any = None, back: Any = None, slope: Any = None, by: float = 1
    ) -> Pair:
        """`back` is the weights that delta3 goes back through, and `slope` is the sigmoid's."""
        delta3 = self.h - self.Y if delta3 is None else delta3
        delta2 = delta3 @ (self.Theta2[:, 1:] if back is None else back)
        delta2 = delta2 * (sigmoidGradient(self.z2) if slope is None else slope)
        return by * delta2.T @ self.a1 / self.m, by * delta3.T @ self.a2 / self.m

    def only(self, examples: slice) -> Pair:
        kept = np.zeros((self.m, 1))
        kept[examples] = 1
        return self.slopes((self.h - self.Y) * kept)

    def weights(self, where: Any = np.s_[:, 1:], by: tuple[float, float] = (1, 1)) -> Pair:
        """The two matrices, times their factors, with zeros outside `where`."""
        kept = np.zeros_like(self.Theta1), np.zeros_like(self.Theta2)
        for chosen, Theta, factor in zip(kept, self.Thetas, by, strict=True):
            chosen[where] = factor * Theta[where]
        return kept


def _flat(pair: Any) -> Array:
    return np.concatenate([np.ravel(each) for each in pair])


def _without_biases(pair: Pair) -> list[Array]:
    return [np.insert(each[:, 1:], 0, 0, axis=1) for each in pair]


def unpenalised(
    text: Wording,
    J: Callable[[Steps], Any] | None = None,
    grad: Callable[[Steps], Any] | None = None,
) -> list[Pattern]:
    """A mistake in the first or the third stage, which are graded at lambda 0."""

    def gives(*arguments: Any) -> tuple[Any, Any]:
        steps = Steps(*arguments)
        return J and J(steps), grad and _flat(grad(steps))

    return [Pattern(text, gives, output=name) for name, f in {"J": J, "grad": grad}.items() if f]


def penalised(text: Wording, weights: Callable[[Steps], Any], only: str = "") -> list[Pattern]:
    """The penalty is on these weights, with these factors, in the cost or in the gradient."""

    def gives(*arguments: Any) -> tuple[Any, Any]:
        steps = Steps(*arguments)
        extra = steps.lambda_ / steps.m * _flat(weights(steps))
        return steps.loss() + extra @ arguments[0] / 2, _flat(steps.slopes()) + extra

    return [Pattern(text, gives, output=name) for name in ([only] if only else ["J", "grad"])]


def targets(text: Wording, Y: Callable[[Steps], Array]) -> list[Pattern]:
    return unpenalised(text, lambda s: s.loss(Y=Y(s)), lambda s: s.slopes(s.h - Y(s)))


def forward(text: Wording, scores: Scores) -> list[Pattern]:
    return unpenalised(text, lambda s: s.loss(sigmoid(scores(*s.Thetas, s.X))))


def _softmax(z: Array) -> Array:
    return np.asarray(np.exp(z) / np.exp(z).sum(axis=1, keepdims=True))


def _read_by_columns(steps: Steps) -> Pair:
    """What is left of a row-by-row gradient once it has been read column by column."""
    first, second = (each.reshape(each.shape[::-1]).T for each in steps.slopes())
    return first, second


_TWO_ORDERS = Advice(
    "grad is unrolled in another order than nn_params is read in: one goes row by row, and the "
    "other column by column.",
    python="The defaults of reshape and ravel both go row by row.",
    octave="reshape and (:) both go column by column, so transpose nothing.",
)
_WHOLE_PRODUCT = Advice(
    "The cost adds up a matrix product of the labels and the logs, which pairs entries that have "
    "nothing to do with each other.",
    python="Multiply entry by entry, with *.",
    octave="Multiply entry by entry, with .*",
)

FIRST_AND_THIRD_STAGES = [
    *unpenalised(
        "The division by m is missing.", lambda s: s.loss() * s.m, lambda s: s.slopes(by=s.m)
    ),
    *unpenalised(
        "It divides by 2m. The log loss has no 1/2.",
        lambda s: s.loss() / 2,
        lambda s: s.slopes(by=1 / 2),
    ),
    *unpenalised(
        "It takes the mean over the classes too. Add up over the classes, and divide by m only.",
        lambda s: s.loss() / len(s.Theta2),
        lambda s: s.slopes(by=1 / len(s.Theta2)),
    ),
    *unpenalised("The cost is negative: the leading minus is missing.", lambda s: -s.loss()),
    *unpenalised(
        "Only the right class's output counts: the term with 1 - Y is missing.",
        lambda s: -np.sum(s.Y * np.log(s.h)) / s.m,
    ),
    *unpenalised(
        "The outputs go through a softmax. Here each has a sigmoid and a log loss of its own.",
        lambda s: -np.sum(s.Y * np.log(_softmax(s.z3))) / s.m,
        lambda s: s.slopes(_softmax(s.z3) - s.Y),
    ),
    *unpenalised(
        "This is the squared error. The network uses the log loss.",
        lambda s: np.sum((s.h - s.Y) ** 2) / (2 * s.m),
    ),
    *unpenalised(_WHOLE_PRODUCT, lambda s: s.loss(s.h[None], s.Y[:, None])),
    *unpenalised(_WHOLE_PRODUCT, lambda s: s.loss(s.h[:, None], s.Y[:, :, None])),
    *targets(
        "The labels are used as they are. Turn each into a row of zeros with a 1 for its class.",
        lambda s: s.y,
    ),
    *targets(
        Advice(
            "Each label's 1 is one column too far left.",
            python="That would be right for labels from 1, but here they run from 0.",
        ),
        lambda s: np.roll(s.Y, -1, axis=1),
    ),
    *targets(
        Advice(
            "Each label's 1 is one column too far left, and the first class has none.",
            python="That would be right for labels from 1, but here they run from 0.",
        ),
        lambda s: 1.0 * (s.y == np.arange(len(s.Theta2)) + 1),
    ),
    *targets("The two terms are swapped: log(h) goes with Y, not with 1 - Y.", lambda s: 1 - s.Y),
    *(pattern for mistake in FORWARD_MISTAKES for pattern in forward(*mistake)),
    *unpenalised(
        Advice(
            "grad is all zeros: the deltas never reach it.",
            python="Are they stored? Or does an `except` hide an error on the way?",
            octave="Are they stored in Theta1_grad and Theta2_grad?",
        ),
        grad=lambda s: s.slopes(by=0),
    ),
    *unpenalised(
        "The gradient has the wrong sign: the output's delta is h - Y, not Y - h.",
        grad=lambda s: s.slopes(by=-1),
    ),
    *unpenalised(
        "The output's delta is multiplied by the sigmoid's slope. With the log loss that factor "
        "cancels, and the delta is just h - Y.",
        grad=lambda s: s.slopes((s.h - s.Y) * sigmoidGradient(s.z3)),
    ),
    *unpenalised(
        "The output's delta is built from z3. It needs h, the sigmoid of z3.",
        grad=lambda s: s.slopes(s.z3 - s.Y),
    ),
    *unpenalised(
        "sigmoidGradient is given the activation a2. It needs z2, and takes the sigmoid itself.",
        grad=lambda s: s.slopes(slope=sigmoidGradient(s.a2[:, 1:])),
    ),
    *unpenalised(
        "The hidden layer's delta lacks its factor sigmoidGradient(z2).",
        grad=lambda s: s.slopes(slope=1),
    ),
    *unpenalised(
        "The hidden layer's delta is multiplied by the sigmoid, not by the sigmoid's slope.",
        grad=lambda s: s.slopes(slope=s.a2[:, 1:]),
    ),
    *unpenalised(
        "The sigmoid's slope is taken as z2 (1 - z2). That form needs the activation, not z2.",
        grad=lambda s: s.slopes(slope=s.z2 * (1 - s.z2)),
    ),
    *unpenalised(
        "On the way back, the last column of Theta2 is dropped. The bias is the first.",
        grad=lambda s: s.slopes(back=s.Theta2[:, :-1]),
    ),
    *unpenalised(
        "Only the last example counts: the loop replaces the gradients where it should add.",
        grad=lambda s: s.only(slice(-1, None)),
    ),
    *unpenalised(
        "Only the first example counts. Does the function return from inside the loop?",
        grad=lambda s: s.only(slice(1)),
    ),
    *unpenalised(
        "The biases' gradient is left at zero. They have no penalty, but they are learnt too.",
        grad=lambda s: _without_biases(s.slopes()),
    ),
    *unpenalised(
        "The two matrices are joined in the wrong order. Theta1's gradient comes first.",
        grad=lambda s: s.slopes()[::-1],
    ),
    *unpenalised(_TWO_ORDERS, grad=lambda s: [each.T for each in s.slopes()]),
    *unpenalised(_TWO_ORDERS, grad=_read_by_columns),
    FIXED_SIZE,
]

PENALTY_STAGES = [
    *penalised("The cost's penalty is missing.", lambda s: s.weights(by=(0, 0)), "J"),
    *penalised("The gradient's penalty is missing.", lambda s: s.weights(by=(0, 0)), "grad"),
    *penalised(
        "The biases are penalised too. Leave out the first column of each matrix.",
        lambda s: s.Thetas,
    ),
    *penalised("Theta1's biases are penalised too.", lambda s: (s.Theta1, s.weights()[1])),
    *penalised("Theta2's biases are penalised too.", lambda s: (s.weights()[0], s.Theta2)),
    *penalised(
        "The penalty leaves out the first row of each matrix. The biases are the first column.",
        lambda s: s.weights(np.s_[1:]),
    ),
    *penalised(
        "The penalty leaves out the first row as well as the first column. Every row is penalised.",
        lambda s: s.weights(np.s_[1:, 1:]),
    ),
    *penalised(
        "The penalty leaves out the last column of each matrix. The biases are the first.",
        lambda s: s.weights(np.s_[:, :-1]),
    ),
    *penalised(
        Advice(
            "The penalty leaves out two columns. Only the first holds biases.",
            python="That is column 0, so the others are [:, 1:].",
        ),
        lambda s: s.weights(np.s_[:, 2:]),
    ),
    *penalised(
        "The penalty leaves out just the first entry of nn_params. Every unit has a bias: leave "
        "out the first column of each matrix.",
        lambda s: (np.append(0, s.Theta1.flat[1:]), s.Theta2),
    ),
    *penalised("Only Theta1 is penalised. Theta2 is too.", lambda s: s.weights(by=(1, 0))),
    *penalised("Only Theta2 is penalised. Theta1 is too.", lambda s: s.weights(by=(0, 1))),
    *penalised("The penalty is subtracted. It should be added.", lambda s: s.weights(by=(-1, -1))),
    *penalised(
        "The penalty is m times too large: it is added once per example, or not divided by m.",
        lambda s: s.weights(by=(s.m, s.m)),
    ),
    *penalised("The penalty is divided by m twice.", lambda s: s.weights(by=(1 / s.m, 1 / s.m))),
    *penalised(
        "The penalty is multiplied by m rather than divided. Check the brackets round 2m.",
        lambda s: s.weights(by=(s.m**2, s.m**2)),
    ),
    *penalised(
        "Only Theta1's squares are multiplied by lambda/(2m). Put brackets round the two sums.",
        lambda s: s.weights(by=(1, 2 * s.m / (s.lambda_ or 1))),
        "J",
    ),
    *penalised(
        "The cost's penalty is twice too large: its 1/2 is missing.",
        lambda s: s.weights(by=(2, 2)),
        "J",
    ),
    *penalised(
        "The weights in the penalty are not squared.",
        lambda s: [each != 0 for each in s.weights()],
        "J",
    ),
    *penalised(
        "The gradient's penalty is half what it should be. The 1/2 cancels on differentiating.",
        lambda s: s.weights(by=(0.5, 0.5)),
        "grad",
    ),
    *penalised(
        "The gradient's penalty uses the squared weights. It needs their derivative.",
        lambda s: [each**2 for each in s.weights()],
        "grad",
    ),
    *penalised(
        "The gradient's penalty is built from the gradient. It needs the weights themselves.",
        lambda s: _without_biases(s.slopes()),
        "grad",
    ),
]

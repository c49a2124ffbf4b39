import numpy as np

from ex4_neural.sigmoid import sigmoid
from ex4_neural.sigmoidGradient import sigmoidGradient
from mlclass import Array, as_network, check_settings


def nnCostFunction(
    nn_params: Array,
    input_layer_size: int,
    hidden_layer_size: int,
    num_labels: int,
    X: Array,
    y: Array,
    lambda_: float,
) -> tuple[float, Array]:
    """Return J, grad: the cost of a network with one hidden layer, and its gradient.

        J = 1/m * sum over examples i and classes k of (-Y_ik log(h_ik) - (1 - Y_ik) log(1 - h_ik))
            + lambda/(2m) * the sum of the squares of all weights but the biases

    h_ik is output k for example i. Y_ik is 1 if y_i is k, and otherwise 0.
    nn_params holds Theta1 and then Theta2, each row by row, and grad is laid out in the same way.
    X is (m, input_layer_size), with no column of ones yet. y is (m,), from 0 to num_labels - 1.

    Write it in four stages: the cost, its penalty, the gradient, and its penalty. Until you reach
    the gradient, return J, None.
    """
    sizes = input_layer_size, hidden_layer_size, num_labels
    nn_params, X, y = as_network(nn_params, sizes, X, y)  # arrays that fit, or a clear error
    check_settings(lambda_=lambda_)  # library only
    m = len(y)

    # These two share their numbers with nn_params, so do not change them.
    cut = hidden_layer_size * (input_layer_size + 1)
    Theta1 = nn_params[:cut].reshape(hidden_layer_size, input_layer_size + 1)
    Theta2 = nn_params[cut:].reshape(num_labels, hidden_layer_size + 1)

    ### BEGIN SOLUTION
    # Forward, with a row for each example.
    a1 = np.column_stack([np.ones(m), X])
    z2 = a1 @ Theta1.T
    a2 = np.column_stack([np.ones(m), sigmoid(z2)])
    z3 = a2 @ Theta2.T
    h = sigmoid(z3)

    Y = np.eye(num_labels)[y]
    loss = np.logaddexp(0, z3) - Y * z3  # the log loss in terms of z3, finite even where h is 1
    J = np.sum(loss) / m
    J += lambda_ / (2 * m) * (np.sum(Theta1[:, 1:] ** 2) + np.sum(Theta2[:, 1:] ** 2))

    # Backward. A delta is the slope of an example's loss by a unit's z.
    delta3 = h - Y
    delta2 = (delta3 @ Theta2[:, 1:]) * sigmoidGradient(z2)
    Theta1_grad = delta2.T @ a1 / m
    Theta2_grad = delta3.T @ a2 / m

    Theta1_grad[:, 1:] += lambda_ / m * Theta1[:, 1:]
    Theta2_grad[:, 1:] += lambda_ / m * Theta2[:, 1:]
    return float(J), np.concatenate([Theta1_grad.ravel(), Theta2_grad.ravel()])
    ### END SOLUTION

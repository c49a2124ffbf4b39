"""Wrong and right answers to exercise 4, as students write them."""

from textwrap import dedent

import pytest

from stubs import said, write_answer

# An example at a time, unlike our solution.
LOOP = """
    J, D1, D2 = 0, np.zeros(Theta1.shape), np.zeros(Theta2.shape)
    Y = np.eye(num_labels)[y]
    for i in range(m):
        a1 = np.append(1, X[i])
        z2 = Theta1 @ a1
        a2 = np.append(1, sigmoid(z2))
        h = sigmoid(Theta2 @ a2)
        J += np.sum(-Y[i] * np.log(h) - (1 - Y[i]) * np.log(1 - h)) / m
        d3 = h - Y[i]
        d2 = (Theta2.T @ d3)[1:] * sigmoidGradient(z2)
        D1 += np.outer(d2, a1) / m
        D2 += np.outer(d3, a2) / m
    J += lambda_ / (2 * m) * (np.sum(Theta1[:, 1:] ** 2) + np.sum(Theta2[:, 1:] ** 2))
    D1[:, 1:] += lambda_ / m * Theta1[:, 1:]
    D2[:, 1:] += lambda_ / m * Theta2[:, 1:]
    return J, np.concatenate([D1.ravel(), D2.ravel()])
"""
GRAD = "np.concatenate([D1.ravel(), D2.ravel()])"
READ_BY_COLUMNS = {
    "J, D1": "Theta1, Theta2 = (T.reshape(T.T.shape).T for T in (Theta1, Theta2))\nJ, D1"
}
WRITE_BY_COLUMNS = {"D1.ravel(), D2.ravel()": "D1.ravel('F'), D2.ravel('F')"}
NO_GRADIENT_PENALTY = {"+= lambda_ / m *": "+= 0 *"}


def edited(edits):
    body = dedent(LOOP)
    for old, new in edits.items():
        assert old in body
        body = body.replace(old, new)
    return body


def points(verdicts):
    return sum(verdict.part.points for verdict in verdicts if verdict.status == "passed")


@pytest.mark.parametrize(
    ("edits", "earned", "cause"),
    [
        ({}, 95, ""),
        (READ_BY_COLUMNS | WRITE_BY_COLUMNS, 95, ""),
        (
            {
                "[1:] * sigmoidGradient(z2)": " * sigmoidGradient(np.append(1, z2))",
                "(d2,": "(d2[1:],",
            },
            95,
            "",
        ),
        ({GRAD: "None", "lambda_": "0"}, 30, "cost's penalty is missing"),
        ({GRAD: "None"}, 45, ""),
        (NO_GRADIENT_PENALTY, 85, "gradient's penalty is missing"),
        ({"[:, 1:] ** 2": " ** 2"}, 80, "biases are penalised too"),
        ({"[:, 1:] +=": "[1:] +=", "[:, 1:]\n": "[1:]\n"}, 85, "leaves out the first row of"),
        ({"return": "Theta1[:, 0] = 0\nreturn"}, 0, "changes the caller's nn_params"),
        ({"sigmoidGradient(z2)": "sigmoidGradient(a2[1:])"}, 45, "given the activation"),
        ({"np.eye(num_labels)": "np.eye(y.max() + 1)"}, 0, "a class has no example"),
        (
            {"np.eye(num_labels)[y]": "1.0 * (y[:, None] == np.unique(y))"},
            0,
            "class has no example",
        ),
        ({"np.eye(num_labels)": "np.eye(10)"}, 0, "size of the digit data"),
        ({"np.zeros(Theta1.shape)": "np.zeros((25, 401))"}, 0, "size of the digit data"),
        ({"Theta2.T @ d3": "Theta2.T * d3"}, 0, "entry by entry"),
        ({GRAD: "np.zeros(len(nn_params))"}, 45, "all zeros"),
        ({"d3 = h": "try: d3 = oops\n    except: continue\n    d3 = h"}, 45, "`except`"),
        ({"(1 - h)) / m": "(1 - h))"}, 50, "division by m is missing"),
        (
            {"* np.log(h)": "* np.log(h)[:, None]", "* np.log(1 - h)": "* np.log(1 - h)[:, None]"},
            50,
            "matrix product",
        ),
        (READ_BY_COLUMNS, 45, "another order"),
        (WRITE_BY_COLUMNS, 45, "another order"),
        ({"[y]": "[y - 1]"}, 0, "labels from 1"),
        ({"D1 +=": "D1 =", "D2 +=": "D2 ="}, 45, "Only the last example"),
        ({"d3 = h - Y[i]": "d3 = (h - Y[i]) * h * (1 - h)"}, 45, "cancels"),
        # No known mistake, but located all the same.
        (
            {"(d2, a1)": "(d2, a1**3)"},
            45,
            "Theta1 is wrong, except in its bias column; the part for Theta2 is right",
        ),
        ({"return": "D2[:, 0] *= 3\nreturn"}, 45, "Theta2 is wrong in its bias column only"),
        (
            {"m * Theta2[:, 1:]": "m * Theta2[:, :-1]"},
            85,
            "Theta1 is right; the part for Theta2 is wrong",
        ),
    ],
)
def test_each_stage_earns_its_points_or_has_its_cause(judge, edits, earned, cause):
    verdicts = judge("nnCostFunction", edited(edits))
    assert cause in said(verdicts)
    assert bool(said(verdicts)) == bool(cause)
    assert points(verdicts) == earned


def test_a_column_by_column_answer_passes_the_drivers_gradient_check(cli, solved):
    write_answer(solved, "nnCostFunction", edited(READ_BY_COLUMNS | WRITE_BY_COLUMNS))
    write_answer(solved, "randInitializeWeights", "return np.random.rand(L_out, L_in + 1) - 0.5")
    driver = solved / "ex4" / "ex4.py"
    driver.write_text(driver.read_text("utf-8").partition('    lesson.part("Training"')[0], "utf-8")
    status, out, _ = cli("compare", "ex4", "--work", solved)
    assert status == 0, out


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return z * (1 - z)", "in place of z"),
        ("return np.dot(sigmoid(z), 1 - sigmoid(z))", "matrix product"),
        ("return sigmoid(z) * sigmoid(1 - z)", "sigmoid of 1 - z"),
    ],
)
def test_a_wrong_slope(judge, body, cause):
    assert cause in said(judge("sigmoidGradient", body))


def test_a_slope_for_arrays_only_passes_with_a_note(judge):
    source = """
        import numpy as np
        def sigmoidGradient(z):
            return np.zeros(z.shape) + 0.25 / np.cosh(z / 2) ** 2
    """
    (verdict,) = judge("sigmoidGradient", source=source)
    assert verdict.status == "passed"
    assert "plain number" in verdict.notes[0]


UNIT = "rng.random((L_out, L_in + 1))"


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        ("np.zeros((L_out, L_in + 1))", "all zeros"),
        (f"{UNIT} * 2 * epsilon_init + epsilon_init", "added where it should be subtracted"),
        (f"{UNIT} * epsilon_init", "No weight is negative"),
        (f"({UNIT} - 0.5) * epsilon_init", "should be spread evenly from -0.12 to 0.12"),
        (f"{UNIT} * 0.24 - 0.12", "Use epsilon_init"),
        (UNIT, "should be spread evenly"),
        ("rng.uniform(-epsilon_init, epsilon_init, (L_in, L_out))", "biases are missing"),
        ("rng.uniform(-epsilon_init, epsilon_init, (L_in + 1, L_out))", "swapped"),
        ("rng.normal(0, epsilon_init, (L_out, L_in + 1))", "bell-shaped"),
        ("np.full((L_out, L_in + 1), rng.uniform(-0.1, 0.1))", "same weights"),
        ("np.linspace(-1, 1, L_out * (L_in + 1)).reshape(L_out, -1) * epsilon_init", "not random"),
    ],
)
def test_wrong_starting_weights(judge, result, cause):
    assert cause in said(judge("randInitializeWeights", f"return {result}"))


@pytest.mark.parametrize("parameters", ["", ", epsilon_init=0.12", ", epsilon_init=0.12, seed=0"])
@pytest.mark.parametrize(
    "limit", ["locals().get('epsilon_init', 0.12)", "(6 / (L_in + L_out)) ** 0.5"]
)
def test_right_starting_weights(judge, parameters, limit):
    source = f"""
        import numpy as np
        def randInitializeWeights(L_in, L_out{parameters}):
            limit = {limit}
            return np.random.rand(L_out, 1 + L_in) * 2 * limit - limit
    """
    verdicts = judge("randInitializeWeights", source=source)
    assert [verdict.status for verdict in verdicts] == ["passed"], said(verdicts)

import tracemalloc

import numpy as np
import pytest
from scipy.optimize import rosen, rosen_der

from mlclass import fmincg, fminunc, optimset
from mlclass.numerics.steps import watching_steps

ON = optimset("GradObj", "on")


def valley(x):
    return rosen(x), rosen_der(x)


def test_optimset_forms():
    wanted = {"GradObj": "on", "MaxIter": 400}
    assert optimset("gradobj", "on", "MAXITER", 400) == wanted
    assert optimset(ON, MaxIter=400) == wanted
    assert optimset(optimset(ON, MaxIter=5), optimset("MaxIter", 400)) == wanted


@pytest.mark.parametrize(
    ("message", "call"),
    [
        ("pairs", lambda: optimset("MaxIter")),
        ("unknown option 'MaxIters'", lambda: optimset("MaxIters", 1)),
        ("on.* or .*off", lambda: optimset("GradObj", "yes")),
        ("TolX must be a finite", lambda: optimset("TolX", np.inf)),
        ("must return a pair", lambda: fminunc(rosen, [0, 0], ON)),
        ("gradient has shape", lambda: fminunc(lambda x: (0, [1]), [0, 0], ON)),
        ("NaN", lambda: fmincg(lambda x: (np.nan, x), [0, 0])),
    ],
)
def test_bad_calls(message, call):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(("f", "options"), [(valley, ON), (valley, None), (rosen, None)])
def test_fminunc_finds_the_minimum(f, options):
    x, fval, info = fminunc(f, [-1.2, 1], options)
    assert x == pytest.approx([1, 1], abs=1e-5)
    assert fval < 1e-10
    assert info > 0


def test_fminunc_says_why_it_stopped():
    assert fminunc(valley, [-1.2, 1], optimset(ON, MaxIter=3))[2] == 0
    assert fminunc(valley, [-1.2, 1], optimset(ON, TolX=0.5))[2] == 2
    assert fminunc(lambda x: (rosen(x), -rosen_der(x)), [-1.2, 1], ON)[2] == -3


def test_fmincg_returns_the_cost_of_each_iteration():
    x, fX, iterations = fmincg(valley, [-1.2, 1], optimset("MaxIter", 200))
    assert x == pytest.approx([1, 1], abs=1e-5)
    assert len(fX) == iterations
    assert fX[-1] == rosen(x)
    assert np.all(np.diff(fX) <= 0)
    assert fmincg(valley, [-1.2, 1], optimset("MaxIter", 4))[2] == 4


@pytest.mark.parametrize("minimise", [fminunc, fmincg])
@pytest.mark.parametrize("target", [[[1], [2]], [[1, 2]], [[1, 2], [3, 4]]])
def test_f_is_given_x_in_the_shape_of_x0(minimise, target):
    def f(x):
        return np.sum((x - target) ** 2), 2 * (x - target)

    x = minimise(f, np.zeros(np.shape(target)), ON)[0]
    np.testing.assert_allclose(x, np.squeeze(target), atol=1e-7)


def test_limits():
    calls = []

    def counted(x):
        calls.append(x)
        return valley(x)

    x, fval, info = fminunc(counted, [-1.2, 1], optimset(ON, MaxFunEvals=15))
    assert (len(calls), info, fval) == (15, 0, rosen(x))
    assert fval < rosen([-1.2, 1])
    assert fminunc(valley, [-1.2, 1], optimset(ON, MaxIter=np.inf, MaxFunEvals=np.inf))[2] > 0


@pytest.mark.parametrize(
    ("f", "x0", "lowest"),
    [
        (lambda x: 1e-20 * (x[0] - 5) ** 2, [0], [5]),
        (lambda x: (1e-12 * x[0] - 1) ** 2 + (1e6 * x[1] - 1) ** 2, [0, 0], [1e12, 1e-6]),
        (lambda x: (x[0] - 1) ** 2 + (x[1] ** 2 - 1) ** 2, [0, 0], [1, 1]),
        (lambda x: 1e6 + rosen(x), [-1.2, 1], [1, 1]),
        (lambda x: (x[0] - 2) ** 2, [0, 7], [2, 7]),
        (lambda x: (x[0] + x[1] - 2) ** 2 + 1, [0, 0], [1, 1]),
        (rosen, [1, 1], [1, 1]),
    ],
    ids=["tiny", "uneven", "saddle", "raised", "unused", "flat valley", "already there"],
)
def test_a_small_gradient_is_not_taken_for_a_minimum_nor_a_minimum_doubted(f, x0, lowest):
    x, _, info = fminunc(f, x0)
    assert info > 0
    np.testing.assert_allclose(np.abs(x), lowest, rtol=1e-4)


def test_a_slope_without_end_is_no_minimum():
    assert fminunc(lambda x: 1e-12 * x[0], [0])[2] <= 0


@pytest.mark.parametrize("n", [2, 300])
def test_fmincg_warns_only_when_it_is_stuck(n):
    assert fmincg(lambda x: (x @ x + 1, 2 * x), np.arange(1, n + 1))[0] == pytest.approx(
        0, abs=1e-6
    )
    with pytest.warns(RuntimeWarning, match="stuck after 0 iterations"):
        fmincg(lambda x: (x @ x, -2 * x), np.ones(n))


def test_fmincg_is_lean_and_counts_its_steps():
    curvatures, calls, steps = np.logspace(0, 4, 5000), [], []

    def f(x):
        calls.append(None)
        return curvatures @ x**2 / 2, curvatures * x

    tracemalloc.start()
    with watching_steps(lambda: steps.append(None)):
        fmincg(f, np.ones(5000), optimset(MaxIter=50))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(steps) == 50 and len(calls) <= 150
    assert peak < 5000**2

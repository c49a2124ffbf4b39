import numpy as np
import pytest
from scipy.optimize import rosen, rosen_der

from mlclass import fmincg, fminunc, optimset

ON = optimset("GradObj", "on")


def valley(x):
    return rosen(x), rosen_der(x)


def test_optimset_forms():
    wanted = {"GradObj": "on", "MaxIter": 400}
    assert optimset("gradobj", "on", "MAXITER", 400) == wanted
    assert optimset(ON, MaxIter=400) == wanted


@pytest.mark.parametrize(
    ("message", "call"),
    [
        ("pairs", lambda: optimset("MaxIter")),
        ("unknown option 'MaxIters'", lambda: optimset("MaxIters", 1)),
        ("on.* or .*off", lambda: optimset("GradObj", "yes")),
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
    x, fval, info = fminunc(f, [[-1.2], [1]], options)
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

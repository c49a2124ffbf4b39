"""Whatever form of a result passes, the tasks that call it and the drivers work with it."""

import pytest

from mlclass.course import EXERCISES
from mlclass.course.catalogue import tasks_of

FORMS = {
    "number": "np.reshape({0}, (1, 1))",
    "vector": "np.reshape({0}, (-1, 1)).astype(float)",
    "array": "np.reshape({0}, (-1, 1)) if np.ndim({0}) == 1 else {0}",
    "matrix": "np.asarray({0}).tolist()",
}
WRAPPER = """

import functools

import numpy as np

plain = {name}


@functools.wraps(plain)
def {name}(*arguments, **named):
    {outputs} = plain(*arguments, **named)
    return {forms}
"""


def other_form(name, kind):
    if kind.diagonal:
        return f"np.diag({name})"
    return f"-{name}" if kind.any_signs else FORMS[kind.form].format(name)


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.name)
def test_every_result_in_its_least_convenient_form(cli, tmp_path, exercise):
    cli("start", "work", exercise.name, "--solved")
    for task in tasks_of(exercise):
        forms = ", ".join(f"({other_form(*output)})" for output in task.returns.items())
        with (tmp_path / "work" / f"{task.id}.py").open("a", encoding="utf-8") as file:
            file.write(WRAPPER.format(name=task.name, outputs=", ".join(task.returns), forms=forms))
    for command in ("check", "compare"):
        status, out, err = cli(command, "--work", "work")
        assert status == 0, out + err

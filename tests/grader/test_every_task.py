"""What holds for every task, present and future."""

import os
import random
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.mutants import mutants
from in_process import InProcess, verdicts_on
from mlclass.answers.conventions import FLAT, OCTAVE
from mlclass.answers.python.calling import _encode
from mlclass.course import EXERCISES
from mlclass.course.catalogue import tasks_of
from mlclass.course.wording import spoken
from mlclass.grader import marking
from mlclass.grader.diagnosis import diagnose
from mlclass.grader.evidence import with_evidence
from mlclass.grader.trials import Trial
from mlclass.grader.verdicts import Verdict
from mlclass.work.scaffold import start
from stubs import TASKS, said

every_task = pytest.mark.parametrize("task", TASKS, ids=lambda task: task.id)


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    top = tmp_path_factory.mktemp("folders")
    for name in ("fresh", "solved"):
        start(top / name, None, solved=name == "solved")
    return top


def trial_of(task, answer):
    return Trial(task, InProcess(task, answer), FLAT, frozenset())


def passes(task, answer):
    trial = trial_of(task, answer)
    return all(marking.passes(trial, part)[0] for part in task.parts)


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.name)
def test_an_exercise_is_worth_100_and_its_tasks_use_only_earlier_ones(exercise):
    tasks = tasks_of(exercise)
    assert sum(part.points for task in tasks for part in task.parts) == 100
    for i, task in enumerate(tasks):
        assert {*task.uses} <= {earlier.name for earlier in tasks[:i]}


@every_task
def test_our_solution_passes_and_the_stub_is_not_started(task, folders, grade_in):
    for name, status in {"solved": "passed", "fresh": "not started"}.items():
        verdicts = grade_in(folders / name, task.id)
        assert {(verdict.status, verdict.explanation()) for verdict in verdicts} == {(status, "")}


@every_task
def test_the_courses_stub_of_zeros_is_not_started(task):
    def zeros(*arguments):
        ours = task.solution(*arguments)
        return tuple(map(np.zeros_like, ours)) if len(task.returns) > 1 else np.zeros_like(ours)

    assert {v.status for v in verdicts_on(task, zeros, foreign=True)} == {"not started"}
    assert {v.status for v in verdicts_on(task, zeros)} == {"failed"}


@every_task
def test_values_come_back_unchanged_from_octaves_conventions(task):
    for case in task.cases:
        for name, value in task.expected(case).items():
            kind = task.returns[name]
            assert np.array_equal(OCTAVE.read(kind, OCTAVE.present(kind, value, case), case), value)


@every_task
def test_nothing_is_said_of_python_to_those_who_write_octave(task):
    patterns = [*task.mistakes, *task.also_right, *task.allowed]
    wordings = [*task.hints, *(pattern.text for pattern in patterns if not pattern.raises)]
    for text in (spoken(wording, "octave") for wording in wordings if not task.extra):
        assert text
        assert not any(sign in text for sign in ("np.", "NumPy", "Python", " @ ", "[0]", "**")), (
            text
        )


@every_task
def test_each_known_mistake_fails_with_its_own_cause(task):
    """A mistake in one output leaves the others right."""
    for mistake in (each for each in task.mistakes if each.gives):

        def answer(*arguments, mistake=mistake):
            wrong = mistake.gives(*arguments)
            if not mistake.output or len(task.returns) == 1:
                return wrong
            results = zip(task.returns, wrong, task.solution(*arguments), strict=True)
            return tuple(bad if name == mistake.output else ours for name, bad, ours in results)

        assert spoken(mistake.text, "python") in said(verdicts_on(task, answer))


@every_task
def test_each_accepted_variant_passes(task):
    for variant in (each for each in task.also_right if each.gives):
        assert passes(task, variant.gives)
    assert passes(task, task.solution)


NUMBERS = st.sampled_from([0.0, 1.0, -1.0, 0.5, 1e308, -1e308, 5e-324, np.nan, np.inf, 10.0**18])
SPOILERS = st.one_of(
    NUMBERS.map(lambda number: lambda ours: ours * number),
    NUMBERS.map(lambda number: lambda ours: np.full_like(ours, number)),
    NUMBERS.map(lambda number: lambda ours: (ours + 1) / max(ours.size, 1) + number),
    st.lists(st.integers(0, 3), max_size=3).map(lambda shape: lambda ours: np.resize(ours, shape)),
    st.sampled_from([None, "text", [[1], [1, 2]], {}, 7]).map(lambda value: lambda ours: value),
    st.sampled_from([np.transpose, np.ravel, np.flip, np.copy, lambda ours: ours.ravel()[1:]]),
)


@every_task
@settings(max_examples=8)
@given(spoilers=st.lists(SPOILERS, min_size=3, max_size=3), count=st.sampled_from([0, 0, 0, 1, -1]))
def test_no_return_value_makes_the_diagnosis_raise(task, spoilers, count):
    """The examiner would survive it, so this goes round the examiner."""

    def answer(*arguments):
        try:
            case = dict(zip(task.takes, arguments, strict=True))
            ours = [*task.expected(case).values(), np.ones(2)][: len(task.returns) + count]
        except (ValueError, TypeError):
            ours = task.expected(task.cases[0]).values()
        values = [spoil(value) for spoil, value in zip(spoilers, ours, strict=False)]
        return values[0] if len(values) == 1 else tuple(values)

    trial = trial_of(task, answer)
    for part in task.parts:
        marking.is_placeholder(trial, part)
        if not marking.passes(trial, part)[0]:
            failed = Verdict(task, part, "failed", trial=trial)
            assert with_evidence(failed, diagnose(trial, part), None).explanation()


class Hostile:
    def __array__(self, *arguments, **named):
        raise RuntimeError


@pytest.mark.parametrize(
    "value",
    [Hostile(), iter([1]), {"J": 1}, 10**400, 1j, b"1", print, [1, None], np.ones((1, 10**6))],
)
def test_what_is_not_numbers_is_described(value):
    assert isinstance(_encode(value), str)


def test_any_real_number_will_do():
    assert _encode([Fraction(1, 2), Decimal("0.25"), True])["entries"] == [0.5, 0.25, 1]


@every_task
def test_a_small_edit_of_a_solution_fails_unless_it_is_known_to_be_as_good(task):
    """A seeded sample, or every edit with MLCLASS_MUTANTS=all."""
    listed = Path(__file__).with_name("equivalent") / f"{task.exercise.name}.txt"
    lines = listed.read_text(encoding="utf-8").splitlines() if listed.exists() else []
    as_good = {line.partition(": ")[2] for line in lines if line.startswith(f"{task.name}: ")}
    edits = list(mutants(task))
    assert edits
    assert as_good <= {description for description, _ in edits}
    if os.environ.get("MLCLASS_MUTANTS") != "all":
        edits = random.Random(0).sample(edits, min(len(edits), 3 if task.watched else 10))
    survivors = {description for description, text in edits if passes(task, text)}
    assert not survivors - as_good, "\n".join(
        f"{task.name}: {each}" for each in survivors - as_good
    )

"""Describe a wrong output that is no known mistake. A probe speaks only if all calls agree."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from mlclass.course.tasks import Case, Task
from mlclass.grader.attempts import Call, equal, is_right, same_shape
from mlclass.numerics.arrays import Array


class Pair(NamedTuple):
    """A call's flat output beside what it should be."""

    case: Case
    got: Array
    wanted: Array
    right: bool


def probe_output(task: Task, calls: list[Call], output: str) -> tuple[str | None, Call]:
    """Return a description, and a call that shows it. All the calls returned numbers."""
    first = next(call for call in calls if not is_right(task, call, output))
    for other in task.outputs:
        if other != output and all(equal(task, c.value(output), c.expected[other]) for c in calls):
            order = ", ".join(task.outputs)
            return f"The results come back in the wrong order: return {order}.", first

    pairs = []
    for call in calls:
        got, wanted = call.numbers(output), call.expected[output]
        assert got is not None
        if not same_shape(got, wanted, exact=task.exact_shape):
            return _shape(output, got, wanted, call.case), call
        if not np.isfinite(got).all():
            return (
                f"{output} holds NaN or infinity. Look for a division by zero, or the log or "
                "square root of something that is not positive."
            ), call
        pairs.append(Pair(call.case, got.ravel(), wanted.ravel(), is_right(task, call, output)))
    with np.errstate(all="ignore"):
        return next(filter(None, (probe(output, pairs) for probe in _PROBES)), None), first


def probe_conditions(calls: list[Call], right: list[bool]) -> str | None:
    """Name the kind of input that sets the calls that went right apart from the others."""

    def exactly_when(condition: Callable[[Case], bool]) -> bool:
        return any(right) and right == [condition(call.case) for call in calls]

    if exactly_when(lambda case: case.get("lambda_") == 0):
        return "It is right when lambda is 0 and only then, so the fault is in how lambda is used."
    if exactly_when(lambda case: np.size(case.get("theta", ())) == 2):
        return "It works for exactly two parameters, but must work for any number of features."
    return None


def _shape(output: str, got: Array, wanted: Array, case: Case) -> str:
    goal = "one number" if wanted.ndim == 0 else f"of shape {wanted.shape}"
    m = len(case["y"]) if "y" in case else None
    if got.size == 0:
        why = "It is empty: a placeholder that is never filled in."
    elif got.ndim == 2 and wanted.ndim < 2 and got.shape == (m, m):
        why = "Subtracting a flat vector from a column gives such an m-by-m table."
    elif got.ndim == 2 and got.shape[::-1] == wanted.shape:
        why = "Rows and columns are swapped."
    elif got.ndim == 2 and wanted.ndim < 2 and min(got.shape) > 1:
        why = (
            "A matrix comes from using * (elementwise) where the matrix product @ is meant, or "
            "from combining a column with a flat vector."
        )
    elif got.size == m and wanted.size != m:
        why = "There is one entry per example, so a sum over the examples is missing or misplaced."
    elif got.size == 1:
        why = "Something is summed or picked out where every entry should be kept."
    elif abs(got.size - wanted.size) == 1:
        why = "It is one entry out: check where a loop or a slice starts and stops."
    else:
        why = ""
    found = "is one number" if got.ndim == 0 else f"has shape {got.shape}"
    return f"{output} should be {goal}, but {found}. {why}".strip()


def _close(a: Array, b: Array | float) -> bool:
    return bool(np.allclose(a, b, rtol=1e-6, atol=1e-9))


def _constant(output: str, pairs: list[Pair]) -> str | None:
    if len(pairs) > 1 and not any(pair.got.any() for pair in pairs):
        return f"{output} is all zeros for every input: it is never filled in."
    if len(pairs) > 1 and all(np.array_equal(pair.got, pairs[0].got) for pair in pairs):
        return f"{output} is the same for every input. It must be computed from the arguments."
    return None


def _untouched(output: str, pairs: list[Pair]) -> str | None:
    if all(output in p.case and np.array_equal(p.got, p.case[output]) for p in pairs):
        return f"{output} comes back just as it went in: the new value is never stored in it."
    return None


def _factor(output: str, pairs: list[Pair]) -> str | None:
    pairs = [pair for pair in pairs if pair.wanted.any()]
    factors = np.array([p.got @ p.wanted / (p.wanted @ p.wanted) for p in pairs])
    proportional = all(_close(p.got, f * p.wanted) for p, f in zip(pairs, factors, strict=True))
    if not proportional or not factors.all() or sum(p.wanted.size for p in pairs) < 2:
        return None
    if _close(factors, -1):
        return f"{output} has the right size but the wrong sign."
    for name, scale, remark in _scales([pair.case for pair in pairs]):
        if _close(factors / scale, constant := factors[0] / scale[0]):
            simple = Fraction(constant).limit_denominator(12)
            number = str(simple) if _close(constant, float(simple)) else f"{constant:.6g}"
            factor = name if number == "1" else f"{number} * {name}" if name else number
            return f"{output} is always {factor} times what it should be{remark}."
    return None


def _scales(cases: list[Case]) -> Iterator[tuple[str, Array, str]]:
    yield "", np.ones(len(cases)), ", so check the constant factors"
    if all("y" in case and "X" in case for case in cases):
        m, n = np.array([case["X"].shape for case in cases], dtype=float).T
        examples = ", where m is the number of examples: check the division by m"
        for name, scale in {"m": m, "m^2": m**2, "1/m": 1 / m, "m/(m - 1)": m / (m - 1)}.items():
            yield name, scale, examples
        yield "m/n", m / n, ": it divides by the number of parameters n, not of examples m"


def _transformed(output: str, pairs: list[Pair]) -> str | None:
    relations: dict[str, Callable[[Array], Array]] = {
        "the logarithm of what it should be: an exp is missing": np.log,
        "the square root of what it should be": np.sqrt,
        "the square of what it should be": np.square,
        "1 divided by what it should be": np.reciprocal,
        "1 minus what it should be": lambda wanted: 1 - wanted,
        "twice what it should be, less 1: it runs from -1 to 1": lambda wanted: 2 * wanted - 1,
    }
    for words, relation in relations.items():
        if all(_close(pair.got, relation(pair.wanted)) for pair in pairs):
            return f"{output} is always {words}."
    return None


def _offset(output: str, pairs: list[Pair]) -> str | None:
    gaps = np.concatenate([pair.got - pair.wanted for pair in pairs])
    if len(gaps) > 1 and _close(gaps, gaps[0]):
        return f"{output} is always {abs(gaps[0]):.6g} too {'large' if gaps[0] > 0 else 'small'}."
    return None


def _rounded(output: str, pairs: list[Pair]) -> str | None:
    if any((pair.wanted % 1).any() for pair in pairs) and all(
        np.array_equal(p.got, np.trunc(p.wanted)) or np.array_equal(p.got, np.floor(p.wanted))
        for p in pairs
    ):
        return f"{output} has lost its fractions, as in an array of integers or a // division."
    return None


def _nearly(output: str, pairs: list[Pair]) -> str | None:
    if all(np.allclose(pair.got, pair.wanted, rtol=1e-3, atol=1e-4) for pair in pairs):
        return (
            f"{output} is very nearly right. Is something rounded, kept in single precision, or "
            "padded with a small number?"
        )
    return None


def _reordered(output: str, pairs: list[Pair]) -> str | None:
    if all(_close(np.sort(pair.got), np.sort(pair.wanted)) for pair in pairs):
        return f"{output} has the right entries in the wrong order."
    return None


def _entries(output: str, pairs: list[Pair]) -> str | None:
    wrong = [~np.isclose(p.got, p.wanted, 1e-5, 1e-7) for p in pairs if not p.right]
    if any(len(mask) < 2 for mask in wrong) or all(len(mask) == 2 for mask in wrong):
        return None
    for words, where in {"first": 0, "last": -1}.items():
        if all(mask[where] and mask.sum() == 1 for mask in wrong):
            return f"Only the {words} entry of {output} is wrong."
        if all(not mask[where] and mask.sum() == len(mask) - 1 for mask in wrong):
            return f"Only the {words} entry of {output} is right."
    return None


_PROBES = (
    _constant, _untouched, _factor, _transformed, _offset, _rounded, _nearly, _reordered, _entries,
)  # fmt: skip

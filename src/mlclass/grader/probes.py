"""Describe a wrong output that is no known mistake. A probe speaks only if all calls agree."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

import numpy as np

from mlclass.course.kinds import EXAMPLES, Case, Size
from mlclass.grader.calls import Call
from mlclass.grader.trials import Trial
from mlclass.numerics.arrays import Array


class Pair(NamedTuple):
    """A call's flat output beside what it should be."""

    case: Case
    sizes: dict[Size, int]
    got: Array
    wanted: Array
    right: bool


def probe_output(trial: Trial, calls: list[Call], output: str) -> tuple[str | None, Call]:
    """Return a description, and a call that shows it. All the calls returned numbers."""
    task, first = trial.task, next(call for call in calls if not call.is_right(output))
    pairs = []
    for call in calls:
        got, wanted = call.results[output], call.expected[output]
        if not call.has_shape(output):
            return _shape(trial, call, output), call
        if not np.isfinite(got).all():
            return f"{output} holds NaN or infinity.", call
        sizes = task.sizes(call.case)
        pairs.append(Pair(call.case, sizes, got.ravel(), wanted.ravel(), call.is_right(output)))
    if task.rules:  # ours is only one of the right answers
        return None, first
    with np.errstate(all="ignore"):
        if _rounded(pairs):
            return f"{output} has lost its fractions. {trial.answer.remedy('fractions')}", first
        return next(filter(None, (probe(output, pairs) for probe in _PROBES)), None), first


def locate(calls: list[Call], output: str) -> str | None:
    """Which of the matrices in an unrolled output are wrong, and whether in their bias column."""
    blocks = calls[0].task.returns[output].blocks
    if not blocks or not all(call.has_shape(output) for call in calls):
        return None
    wrong: dict[str, set[str]] = {}
    for call in calls:
        tolerance, start = call.task.tolerance, 0
        with np.errstate(all="ignore"):
            differs = ~np.isclose(call.results[output], call.expected[output], tolerance, tolerance)
        for name, (rows, columns), bias in blocks(call.case):
            mask = differs[start : (start := start + rows * columns)].reshape(rows, columns)
            regions = {"bias": mask[:, :1], "rest": mask[:, 1:]} if bias else {"all": mask}
            wrong.setdefault(name, set()).update(key for key in regions if regions[key].any())

    words = {
        (): "right",
        ("all",): "wrong",
        ("bias",): "wrong in its bias column only",
        ("rest",): "wrong, except in its bias column",
        ("bias", "rest"): "wrong, bias column included",
    }
    parts = (f"the part for {name} is {words[tuple(sorted(at))]}" for name, at in wrong.items())
    return f"In {output}, {'; '.join(parts)}."


def _shape(trial: Trial, call: Call, output: str) -> str:
    got, wanted, remedy = call.results[output], call.expected[output], trial.answer.remedy
    m = trial.task.sizes(call.case).get(EXAMPLES, -1)
    others = [n for size, n in trial.task.sizes(call.case).items() if size != EXAMPLES]
    m = -1 if m in others else m
    if got.ndim == 2 and wanted.ndim < 2 and got.shape == (m, m):
        why = (
            f"That is an m-by-m table, with an entry for every pair of examples. {remedy('table')}"
        )
    elif got.ndim == 2 and got.shape[::-1] == wanted.shape:
        why = "Rows and columns are swapped."
    elif got.size == m and m > 1 and wanted.size != m:
        why = "That is one entry per example."
    else:
        why = ""
    return f"{output} should be {_in_words(wanted)}, but is {_in_words(got)}. {why}".strip()


def _in_words(array: Array) -> str:
    if array.size == 0:
        return "empty"
    if array.ndim == 0 or array.shape == (1,):
        return "one number"
    if array.ndim == 1:
        return f"a vector of {array.size}"
    return f"a {'-by-'.join(map(str, array.shape))} {'matrix' if array.ndim == 2 else 'array'}"


def _close(a: Array, b: Array | float) -> bool:
    return bool(np.allclose(a, b, rtol=1e-6, atol=1e-9))


def _constant(output: str, pairs: list[Pair]) -> str | None:
    if len(pairs) > 1 and not any(pair.got.any() for pair in pairs):
        return f"{output} is all zeros for every input."
    if len(pairs) > 1 and all(np.array_equal(pair.got, pairs[0].got) for pair in pairs):
        return f"{output} is the same for every input. It must be computed from the arguments."
    return None


def _untouched(output: str, pairs: list[Pair]) -> str | None:
    for name in pairs[0].case:
        if all(np.array_equal(pair.got, np.ravel(pair.case[name])) for pair in pairs):
            what = "comes back" if name == output else f"is {name},"
            return f"{output} {what} just as it went in."
    return None


def _factor(output: str, pairs: list[Pair]) -> str | None:
    pairs = [pair for pair in pairs if pair.wanted.any()]
    if not pairs:
        return None
    factors = np.array([p.got @ p.wanted / (p.wanted @ p.wanted) for p in pairs])
    proportional = all(_close(p.got, f * p.wanted) for p, f in zip(pairs, factors, strict=True))
    if (
        not proportional
        or not factors.all()
        or not np.isfinite(factors).all()
        or sum(p.wanted.size for p in pairs) < 2
    ):
        return None
    if _close(factors, -1):
        return f"{output} has the right size but the wrong sign."
    for name, scale, remark in _scales([pair.sizes for pair in pairs]):
        if _close(factors / scale, constant := factors[0] / scale[0]):
            simple = Fraction(constant).limit_denominator(12)
            number = str(simple) if _close(constant, float(simple)) else f"{constant:.6g}"
            factor = name if number == "1" else f"{number} * {name}" if name else number
            return f"{output} is always {factor} times what it should be{remark}."
    return None


def _scales(sizes: list[dict[Size, int]]) -> Iterator[tuple[str, Array, str]]:
    yield "", np.ones(len(sizes)), ""
    lengths = {size: np.array([each[size] for each in sizes], dtype=float) for size in sizes[0]}
    varying = {size: n for size, n in lengths.items() if len(set(n)) > 1}
    for (s, _, many), n in varying.items():
        remark = f", where {s} is the number of {many}"
        for name, scale in {
            s: n,
            f"{s}^2": n**2,
            f"1/{s}": 1 / n,
            f"{s}/({s} - 1)": n / (n - 1),
        }.items():
            yield name, scale, remark
    for a, b in permutations(varying, 2):
        remark = f": the number of {a.many} over that of {b.many}"
        yield f"{a.symbol}/{b.symbol}", varying[a] / varying[b], remark


def _transformed(output: str, pairs: list[Pair]) -> str | None:
    relations: dict[str, Callable[[Array], Array]] = {
        "the logarithm of what it should be": np.log,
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


def _rounded(pairs: list[Pair]) -> bool:
    return any(np.trunc(p.wanted).any() and (p.wanted % 1).any() for p in pairs) and all(
        np.array_equal(p.got, np.trunc(p.wanted)) or np.array_equal(p.got, np.floor(p.wanted))
        for p in pairs
    )


def _nearly(output: str, pairs: list[Pair]) -> str | None:
    if all(np.allclose(pair.got, pair.wanted, rtol=1e-3, atol=1e-4) for pair in pairs):
        return (
            f"{output} is very nearly right, as it would be if something were rounded, kept in "
            "single precision, or padded with a small number."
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
    _constant, _untouched, _nearly, _factor, _transformed, _offset, _reordered, _entries,
)  # fmt: skip

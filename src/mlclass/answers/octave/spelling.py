"""Write values and calls in Octave, at full precision."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

WIDTH = 78


def literal(value: Any) -> str:
    """An expression on one line of ASCII. Lists become cell columns, and flat arrays columns."""
    if isinstance(value, str):
        return _text(value.encode())
    if isinstance(value, bytes):
        return _text(value)
    if isinstance(value, Mapping):
        fields = (f"{literal(key)}, {{{literal(each)}}}" for key, each in value.items())
        return f"struct({', '.join(fields)})"
    if isinstance(value, list | tuple):
        return f"{{{'; '.join(map(literal, value))}}}"

    array = np.asarray(value)
    if array.ndim == 0:
        return _number(array.item())
    rows = array.reshape(-1, 1) if array.ndim == 1 else array
    if rows.size == 0:
        return f"zeros{rows.shape}"
    return f"[{'; '.join(' '.join(map(_number, row)) for row in rows.tolist())}]"


def spell_call(name: str, arguments: Mapping[str, Any], outputs: Sequence[str]) -> list[str]:
    names = [each.removesuffix("_") for each in arguments]  # lambda is a keyword only in Python
    lines = []
    for each, value in zip(names, arguments.values(), strict=True):
        setting = f"{each} = {literal(value)};"
        lines += [setting] if isinstance(value, str) else _wrapped(setting)
    results = outputs[0] if len(outputs) == 1 else f"[{', '.join(outputs)}]"
    return [*lines, f"{results} = {name}({', '.join(names)})"]


def spell_supplier(name: str, vocabulary: Sequence[str]) -> list[str]:
    """Define a function that returns these words, with ? for the padding that no email can hold.

    Only eval does that alike at the prompt, in a script and through a pipe.
    """
    real = {place: word for place, word in enumerate(vocabulary, start=1) if word.isalpha()}
    return [
        f"words = repmat({{'?'}}, {len(vocabulary)}, 1);",
        *_wrapped(f"words([{' '.join(map(str, real))}]) = {literal(list(real.values()))};"),
        f"eval(\"function w = {name}(), w = evalin('base', 'words'); end\");",
    ]


def _wrapped(statement: str) -> list[str]:
    *lines, last = textwrap.wrap(
        statement,
        WIDTH - 4,
        subsequent_indent="    ",
        break_on_hyphens=False,
        break_long_words=False,
    )
    return [*(line if line.endswith(";") else f"{line} ..." for line in lines), last]


def _number(value: float) -> str:
    return repr(value).lower().removesuffix(".0")  # Octave too knows true, false, inf and nan


def _text(content: bytes) -> str:
    if re.fullmatch(rb"[ -~]*", content):
        return "'{}'".format(content.decode().replace("'", "''"))
    escaped = re.sub(rb'[^ -~]|["\\]', lambda match: b"\\%03o" % match[0][0], content)
    return f'"{escaped.decode()}"'

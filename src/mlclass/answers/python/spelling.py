"""Write a call as Python that can be pasted at the prompt."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

WIDTH = 78


def spell_call(name: str, arguments: Mapping[str, Any], imports: Sequence[str]) -> list[str]:
    settings = [f"{each} = {_code(value)}" for each, value in arguments.items()]
    needs = {"np.": "import numpy as np", "SimpleNamespace(": "from types import SimpleNamespace"}
    lines = [line for sign, line in needs.items() if any(sign in each for each in settings)]
    lines += imports
    for setting, value in zip(settings, arguments.values(), strict=True):
        if isinstance(value, str):  # only within brackets may a line be broken
            lines.append(setting)
        else:
            lines += textwrap.wrap(setting, WIDTH, subsequent_indent="    ", break_on_hyphens=False)
    return [*lines, f"print({name}({', '.join(arguments)}))"]


def _code(value: Any) -> str:
    if isinstance(value, dict):
        return f"SimpleNamespace({', '.join(f'{key}={_code(v)}' for key, v in value.items())})"
    if not isinstance(value, np.ndarray):
        return repr(value.item() if isinstance(value, np.generic) else value)
    if value.size == 0:
        return f"np.zeros({value.shape}, dtype={value.dtype.name!r})"
    return f"np.array({value.tolist()})"

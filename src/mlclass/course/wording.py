"""Causes and hints: what holds in any language, and what to add for each."""

from typing import NamedTuple


class Advice(NamedTuple):
    text: str = ""
    python: str = ""
    octave: str = ""


Wording = str | Advice


def spoken(wording: Wording, language: str) -> str:
    """The words for somebody who writes in that language."""
    if isinstance(wording, str):
        return wording
    return f"{wording.text} {getattr(wording, language, '')}".strip()

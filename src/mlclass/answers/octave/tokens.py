"""Split Octave's source into tokens and statements. It accepts anything: Octave is the judge."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from mlclass.answers.edits import Change

KEYWORDS = frozenset(
    """break case catch continue do else elseif end end_try_catch end_unwind_protect endfor
    endfunction endif endparfor endswitch endwhile for function global if otherwise parfor
    persistent return switch try until unwind_protect unwind_protect_cleanup while""".split()  # noqa: SIM905
)
LOOPS = ("for", "parfor", "while", "do")

_TOKEN = re.compile(
    r"""(?P<space>[ \t]+|\.\.\.[^\n]*\n?(?:[ \t]*[%\#][^\n]*\n)*)
    |(?P<comment>[%\#][^\n]*)
    |(?P<name>[A-Za-z_]\w*)
    |(?P<number>(?:\d+(?:\.(?![*/\\^']|\.\.)\d*)?|\.\d+)(?:[eEdD][-+]?\d+)?[ij]?)
    |(?P<string>"(?:[^"\\\n]|\\.|"")*")
    |(?P<operator>\.?\*\*|\.[-+*/\\^]=?|\.'|[-+*/^<>=~!|&]=|&&|\|\||\+\+|--|.)""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_QUOTED = re.compile(r"(?P<string>'(?:[^'\n]|'')*')")
_COMMAND = re.compile(r"(?P<string>[A-Za-z_'\"][^,;%#\n]*)")  # as in `hold on`
_BLOCK_MARK = re.compile(r"^[ \t]*[%#]([{}])[ \t]*$", re.MULTILINE)


class Token(NamedTuple):
    kind: str  # name, field, keyword, number, string, operator, or stop: the end of a statement
    text: str
    start: int
    line: int
    within: str  # the brackets that are open round it, outermost first

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def followed_by(self, statement: str) -> Change:
        """Put another statement after this stop, on the same line."""
        return Change(self.end, self.end, f"{'' if self.text else ','} {statement}")

    @property
    def ends_value(self) -> bool:
        closes = self.text in (")", "]", "}", "'", ".'")
        return closes or self.kind in ("name", "field", "number", "string")


@lru_cache(maxsize=256)
def tokenise(text: str) -> Sequence[Token]:
    """All but spaces and comments, from text whose lines end in a line feed."""
    tokens: list[Token] = []
    position, line, within = 0, 1, ""
    while position < len(text):
        match = _match(text, position, tokens, within)
        kind, word = match.lastgroup or "", match[0]
        if kind == "comment":
            word = text[position : _comment_end(text, match)]
        elif kind == "name" and tokens and tokens[-1].text == ".":
            kind = "field"
        elif kind == "name" and word in KEYWORDS and not within:
            kind = "keyword"
        elif word in ",;\n" and not within:
            kind = "stop"
        elif word in (")", "]", "}"):
            within = within[:-1]

        if kind not in ("space", "comment"):
            # A line that ends in a comment stops where its code does.
            start = tokens[-1].end if word == "\n" and kind == "stop" and tokens else position
            tokens.append(
                Token(kind, "" if kind == "stop" and word == "\n" else word, start, line, within)
            )
        if word in ("(", "[", "{"):
            within += word
        position, line = position + len(word), line + word.count("\n")
    return tokens


def statements(text: str) -> Iterator[Sequence[Token]]:
    """Each with its stop as the last token. The stop of a line's end has no text."""
    tokens, first = tokenise(text), 0
    for i, token in enumerate(tokens):
        if token.kind == "stop":
            if i > first:
                yield tokens[first : i + 1]
            first = i + 1


def words(text: str) -> set[str]:
    """Whatever may name a function, in the code or in its strings."""
    named = (token.text for token in tokenise(text) if token.kind in ("name", "string"))
    return set(re.findall(r"[A-Za-z_]\w*", " ".join(named)))


def signature(text: str) -> tuple[list[str], list[str]] | None:
    """The outputs and the parameters of the function that the file begins with, if it does."""
    first = next(statements(text), None)
    if not first or first[0].text != "function":
        return None
    equals = next((t.start for t in first if t.text == "=" and not t.within), 0)
    names = [token for token in first if token.kind == "name"]
    outputs = [token.text for token in names if token.start < equals]
    return outputs, [token.text for token in names if token.start > equals and token.within]


def _match(text: str, position: int, tokens: Sequence[Token], within: str) -> re.Match[str]:
    last = tokens[-1] if tokens else None
    spaced = last is not None and last.end < position
    match = None
    if spaced and tokens[-1].kind == "name" and (len(tokens) < 2 or tokens[-2].kind == "stop"):
        match = _COMMAND.match(text, position)
    elif not (last and last.ends_value) or (spaced and within.endswith(("[", "{"))):
        match = _QUOTED.match(text, position)  # anywhere else, ' is a transpose
    match = match or _TOKEN.match(text, position)
    assert match is not None
    return match


def _comment_end(text: str, comment: re.Match[str]) -> int:
    """%{ on a line of its own opens a block of comments, and blocks nest."""
    line_start, depth = text.rfind("\n", 0, comment.start()) + 1, 0
    opening = _BLOCK_MARK.match(text, line_start)
    if not opening or opening[1] == "}":
        return comment.end()
    for mark in _BLOCK_MARK.finditer(text, line_start):
        depth += 1 if mark[1] == "{" else -1
        if not depth:
            return mark.end()
    return len(text)

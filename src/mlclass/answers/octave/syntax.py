"""Read Octave's statements as trees, far enough to edit them. What is unusual is left unread."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from mlclass.answers.octave.tokens import Token, statements

_LEVELS = ["||", "&&", "|", "&", "< <= == != ~= >= >", ":", "+ - .+ .-", "* / \\ .* ./ .\\"]
_BINDING = {sign: level for level, signs in enumerate(_LEVELS) for sign in signs.split()}
_POWERS = ("^", ".^", "**", ".**")
_PREFIXES = ("-", "+", "~", "!")
_ASSIGNING = ("=", "+=", "-=", "*=", "/=", "^=", ".*=", "./=")
_OPENING = ("if", "for", "parfor", "while", "do", "switch", "try", "unwind_protect")
_CLOSING = {"(": ")", "[": "]", "{": "}"}


@dataclass(eq=False)
class Node:
    """A name, number, string, colon or handle; or a binary, prefix, transpose, group, list (in
    square or curly brackets), index (or call), field or lambda, with its parts."""

    kind: str
    token: Token  # the operator or opening bracket, or else all of it
    start: int
    end: int
    parts: Sequence["Node"] = ()
    parent: "Node | None" = field(default=None, repr=False)

    def __post_init__(self) -> None:
        for part in self.parts:
            part.parent = self

    @property
    def text(self) -> str:
        return self.token.text

    @property
    def head(self) -> str:
        """The name that it is, or that it calls or indexes."""
        return self.parts[0].head if self.kind in ("index", "field") else self.text

    def walk(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            yield from part.walk()


@dataclass(eq=False)
class Statement:
    tokens: Sequence[Token]  # with the stop
    function: int  # which of the file's, from 0
    block: "Statement | None"  # the heading of the innermost block round it; for `end`, its own
    target: Node | None = None
    sign: Token | None = None  # = or +=, say
    value: Node | None = None

    @property
    def keyword(self) -> str:
        return self.tokens[0].text if self.tokens[0].kind == "keyword" else ""

    @property
    def is_plain(self) -> bool:
        return self.value is not None and all(token.kind != "keyword" for token in self.tokens)

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end

    @property
    def names(self) -> set[str]:
        return {token.text for token in self.tokens if token.kind == "name"}

    def covers(self, line: int) -> bool:
        return self.tokens[0].line <= line <= self.tokens[-1].line

    @property
    def sets(self) -> list[str]:
        """The variables that it gives a value: for a function's first line, the parameters."""
        if self.keyword == "function":
            return [t.text for t in self.tokens if t.kind == "name" and t.within == "("]
        targets = [self.target] if self.target else []
        if self.target and self.target.kind == "list":
            targets = [*self.target.parts]
        return [each.head for each in targets if each.head.isidentifier()]


def parse(text: str) -> list[Statement]:
    found, function = [], -1
    blocks: list[Statement] = []
    for tokens in statements(text):
        function += tokens[0].text == "function"
        statement = Statement(tokens, function, blocks[-1] if blocks else None)
        found.append(statement)
        for word in (token.text for token in tokens if token.kind == "keyword"):
            if word in _OPENING:
                blocks.append(statement)
            elif word.startswith(("end", "until")):
                del blocks[-1:]
        if statement.keyword not in ("function", "global", "persistent", "catch"):
            _read(statement)
    return found


def _read(statement: Statement) -> None:
    reader = _Reader(statement.tokens)
    while reader.next.kind == "keyword":
        reader.take()
    if statement.keyword in ("for", "parfor") and reader.next.text == "(":
        reader.take()
    try:
        first = reader.expression()
        if reader.next.text in _ASSIGNING:
            sign = reader.take()
            statement.value, statement.target, statement.sign = reader.expression(), first, sign
        else:
            statement.value = first
    except (SyntaxError, RecursionError):
        pass


class _Reader:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens, self._at = tokens, 0

    @property
    def next(self) -> Token:
        return self._tokens[self._at]

    def take(self) -> Token:
        if self.next.kind in ("stop", "keyword") and self._at == len(self._tokens) - 1:
            raise SyntaxError
        self._at += 1
        return self._tokens[self._at - 1]

    def expression(self, least: int = 0) -> Node:
        left = self._prefixed(powers=True)
        while _BINDING.get(self.next.text, -1) >= least and not self._starts_item():
            sign = self.take()
            right = self.expression(_BINDING[sign.text] + 1)
            left = Node("binary", sign, left.start, right.end, (left, right))
        return left

    def _prefixed(self, *, powers: bool) -> Node:
        if self.next.text in _PREFIXES and self._tokens[self._at + 1].text not in (",", "]"):
            sign = self.take()
            operand = self._prefixed(powers=powers)
            return Node("prefix", sign, sign.start, operand.end, (operand,))
        node = self._atom()
        while not self._starts_item():
            token = self.next
            if token.text in ("(", "{"):
                items, end = self._items(self.take())
                node = Node("index", token, node.start, end, (node, *items))
            elif token.text == ".":
                node = Node("field", self.take(), node.start, self.take().end, (node,))
            elif powers and token.text in ("'", ".'"):
                node = Node("transpose", self.take(), node.start, token.end, (node,))
            elif powers and token.text in _POWERS:
                sign, power = self.take(), self._prefixed(powers=False)
                node = Node("binary", sign, node.start, power.end, (node, power))
            else:
                break
        return node

    def _atom(self) -> Node:
        token = self.take()
        if token.text in _CLOSING:
            items, end = self._items(token)
            if token.text == "(" and len(items) != 1:
                raise SyntaxError
            return Node("group" if token.text == "(" else "list", token, token.start, end, items)
        if token.text == "@" and self.next.text == "(":
            parameters, _ = self._items(self.take())
            body = self.expression()
            return Node("lambda", token, token.start, body.end, (*parameters, body))
        if token.text == "@":
            return Node("handle", token, token.start, self.take().end)
        if token.text in (":", "~"):
            return Node("colon", token, token.start, token.end)
        if token.kind not in ("name", "number", "string"):
            raise SyntaxError
        return Node(token.kind, token, token.start, token.end)

    def _items(self, opening: Token) -> tuple[list[Node], int]:
        items = []
        while self.next.text != _CLOSING[opening.text]:
            if self.next.text in (",", ";", "\n"):
                self.take()
            else:
                items.append(self.expression())
        return items, self.take().end

    def _starts_item(self) -> bool:
        """In [a -b] and [a (b)] the space separates two items."""
        before, token = self._tokens[self._at - 1], self.next
        if not (token.within.endswith(("[", "{")) and before.end < token.start):
            return False
        touches = token.text in ("+", "-") and self._tokens[self._at + 1].start == token.end
        return touches or token.text in ("(", "{")

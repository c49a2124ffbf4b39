"""Learn the sizes of an answer's variables, by running a copy that reports each as it is set."""

from collections.abc import Mapping, Sequence

from mlclass.answers.edits import changed
from mlclass.answers.octave.syntax import parse

Size = tuple[int, ...]
Reported = Mapping[str, Sequence[float]]  # the `watched` of an outcome of such a copy


def reporting(file: str, text: str) -> str:
    changes = []
    for statement in parse(text):
        if statement.sets and all(token.kind != "keyword" for token in statement.tokens[1:]):
            keys = {name: _key(file, statement.function, name) for name in statement.sets}
            reports = (f"try, mlclass_size('{key}', {name}); end;" for name, key in keys.items())
            changes.append(statement.tokens[-1].followed_by(" ".join(reports)))
    return changed(text, changes)


def sizes_in(file: str, function: int, reported: Reported) -> dict[str, Size]:
    """The last size that each variable of a function had."""
    prefix = _key(file, function, "")
    return {
        key.removeprefix(prefix): tuple(map(int, size))
        for key, size in reported.items()
        if key.startswith(prefix)
    }


def sizes_on_line(file: str, text: str, line: int, reported: Reported) -> str:
    """Such as "X is 3x2, y is 3x1"."""
    found = {}
    for statement in parse(text):
        if statement.covers(line):
            sizes = sizes_in(file, statement.function, reported)
            is_replaced = statement.tokens[1].text == "="
            for token in statement.tokens[is_replaced:]:
                if token.kind == "name" and sizes.get(token.text, (1, 1)) != (1, 1):
                    found[token.text] = "x".join(map(str, sizes[token.text]))
    return ", ".join(f"{name} is {size}" for name, size in found.items())


def _key(file: str, function: int, name: str) -> str:
    return f"{file} {function} {name}"

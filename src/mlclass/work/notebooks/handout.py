"""Cut a handout into the pieces that become cells, at its headings, markers and code blocks."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

_MARKER = re.compile(r"<!-- (?:(write) (\w+)|(run) (\w+: .+?)|(/?files)) -->")
_LOOKS_LIKE_ONE = re.compile(r"<!--\W*(?:write|run|files)\b", re.IGNORECASE)


class Piece(NamedTuple):
    kind: Literal["text", "code", "write", "run"]
    content: str  # for a marker, the task, or the driver and the part as "ex1: The data"


def pieces(handout: str, where: str) -> list[Piece]:
    """What is only for files is left out. A marker that cannot be right raises ValueError."""
    found: list[Piece] = []
    for_files = False
    for number, (kind, content) in _blocks(handout, where):
        if kind in ("files", "/files"):
            if for_files == (kind == "files"):
                raise ValueError(f"{where}, line {number}: <!-- {kind} --> has no partner")
            for_files = not for_files
        elif for_files and kind in ("write", "run"):
            raise ValueError(f"{where}, line {number}: this marker is inside <!-- files -->")
        elif for_files:
            continue
        elif kind == "text" and found and found[-1].kind == "text" and content[:1] != "#":
            found[-1] = Piece("text", found[-1].content + content)
        else:
            found.append(Piece(kind, content))
    if for_files:
        raise ValueError(f"{where}: <!-- files --> is never closed")
    return [Piece(kind, content.strip()) for kind, content in found if content.strip()]


def _blocks(handout: str, where: str) -> Iterator[tuple[int, Piece]]:
    """Each fenced block, marker and other line. A folded answer stays whole, as text."""
    folded = 0
    for match in re.finditer(r"^```(\w*)\n(?s:(.*?))^```$\n?|^.*\n?", handout, re.MULTILINE):
        text, language, code = match[0], match[1], match[2]
        number = handout.count("\n", 0, match.start()) + 1
        marker = _MARKER.fullmatch(text.strip())
        if code is not None:
            runs = language == "python" and not folded
            yield number, Piece("code", code) if runs else Piece("text", text)
        elif marker and not (folded and not marker[5]):
            kind, *content = filter(None, marker.groups())
            yield number, Piece(kind, "".join(content))  # type: ignore[arg-type]
        elif _LOOKS_LIKE_ONE.search(text):
            raise ValueError(
                f"{where}, line {number}: a marker needs a line of its own, outside <details>, "
                "as in <!-- write sigmoid -->, <!-- run ex2: The data --> or <!-- files -->"
            )
        else:
            folded += text.count("<details") - text.count("</details>")
            yield number, Piece("text", text)

"""Turn a file's bytes into text, whichever encoding it was saved in."""

import codecs
import io
import re
from pathlib import Path

# UTF-32's mark begins with UTF-16's, so it comes first.
MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}

# What a download gives in place of a file, if the wrong link is saved.
STAND_INS = {
    "a web page": r"(?is)\s*(?=<).*?<(?:!doctype html|html|head|body)\b",
    "a server's error message": r"40[034]: ",
    "a Git LFS pointer": r"version https://(?:git-lfs|hawser)",
}


def decode(raw: bytes, path: Path) -> str:
    """Return the text without its byte-order mark, and with line endings as they are."""
    encoding = next((name for name in MARKS if raw.startswith(MARKS[name])), "utf-8-sig")
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError:
        # Any other code page keeps its ASCII, which is all that numbers and stems are made of.
        text = raw.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    if "\0" in text:
        raise ValueError(f"{path} is not plain text; save it as text or CSV, in UTF-8")
    return text


def refuse_stand_in(text: str, path: Path) -> None:
    """Refuse a web page, or the like, that was saved under a data file's name."""
    for what, pattern in STAND_INS.items():
        if re.match(pattern, text[:4096]):
            raise ValueError(
                f"{path} is {what}, not the data; download the raw file "
                '(on GitHub, open it and choose "Download raw file")'
            )


def unify_line_ends(text: str) -> str:
    """Return the text with Windows and old Mac line endings as newlines."""
    return io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)

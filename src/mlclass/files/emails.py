"""Read an email that was saved as plain text or as a .eml file."""

import codecs
import re
from pathlib import Path
from typing import Any

from mlclass.files.limits import MAX_WORDS_MB, read_bytes
from mlclass.files.text import MARKS, decode

ADVICE = "paste the email's text into a .txt file"

# Blanks, dashes, bullets and stops that end a word, but that the course's stemming would delete.
WORD_BREAKS = re.compile(r"[^\S \r\n]|[\u2010-\u2015\u2022\u2026\u3001\u3002\uff0c]")

# Mail programs declare these character sets and write Windows' larger ones.
WIDER = {
    **dict.fromkeys(["shift_jis", "shift-jis", "x-sjis", "windows-31j"], "cp932"),
    **{"gb2312": "gbk", "ks_c_5601-1987": "cp949", "windows-874": "cp874"},
}


def read_email(path: str | Path) -> str:
    """Return a text file, headers and all, or the decoded body of a .eml file.

    Tabs, no-break spaces, long dashes and the like become spaces, so that they end a word.
    """
    path = Path(path).expanduser()
    raw = read_bytes(path, MAX_WORDS_MB)
    text = decode(raw, path)
    if path.suffix.lower() == ".eml":
        # A byte-order mark is an editor's, which has saved the 8-bit text in its own encoding.
        edited = raw.startswith((codecs.BOM_UTF8, *MARKS["utf-16"], *MARKS["utf-32"]))
        text = _body(text.encode() if edited else raw, path, edited)
    return WORD_BREAKS.sub(" ", text)


def _body(raw: bytes, path: Path, edited: bool) -> str:
    """Return all the text that a mail program would show."""
    from email import message_from_bytes, policy

    # Blanks that a mail system or an editor left at line ends would hide how the body is encoded.
    lines = (line.rstrip(b" \t") for line in re.split(rb"\r\n?|\n", raw.lstrip()))
    try:
        texts = _texts(message_from_bytes(b"\n".join(lines), policy=policy.default), path, edited)
    except Exception as error:  # an unknown character set, or headers that defeat the parser
        raise ValueError(f"{path} cannot be read as an email ({error}); {ADVICE}") from error
    if not texts:
        raise ValueError(f"{path} has attachments only, or is damaged; {ADVICE}")
    return "\n".join(texts)


def _texts(part: Any, path: Path, edited: bool) -> list[str]:
    """Return a part's inline texts in order. Of alternatives, plain text comes before HTML."""
    if part.is_attachment():
        return []
    if part.get_content_type() == "multipart/alternative":
        forms = sorted(part.iter_parts(), key=lambda form: form.get_content_subtype() != "plain")
        found = [texts for form in forms if (texts := _texts(form, path, edited))]
        return max(found, key=lambda texts: any(map(str.strip, texts)), default=[])
    if part.is_multipart():
        return [text for inner in part.get_payload() for text in _texts(inner, path, edited)]
    if part.get_content_type() not in ("text/plain", "text/html"):
        return []
    content: bytes = part.get_payload(decode=True)
    charset = part.get_content_charset("us-ascii")
    if charset == "us-ascii" or (edited and not part.get_payload().isascii()):
        return [decode(content, path)]
    return [content.decode(WIDER.get(charset, charset), errors="replace")]

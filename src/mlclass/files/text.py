"""Turn a file's bytes into text, whichever encoding it was saved in."""

import io
import math
from pathlib import Path

# Latin-1 takes any bytes, so other code pages keep their ASCII, which is all that numbers and stems
# are made of. More candidates make short files worse: "it’s" in cp1252 is also valid Japanese.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


def decode(raw: bytes, path: Path) -> str:
    """Return the text without its byte-order mark, and with line endings as they are."""
    from charset_normalizer import from_bytes

    # Tables do not look like prose, so nothing is sampled: the first encoding that fits is taken.
    matches = from_bytes(
        raw,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        cp_isolation=ENCODINGS,
        preemptive_behaviour=False,
    )
    text = str(matches.best())
    if "\0" in text:
        raise ValueError(f"{path} is not plain text; save it as text or CSV, in UTF-8")
    return text


def unify_line_ends(text: str) -> str:
    """Return the text with Windows and old Mac line endings as newlines."""
    return io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)

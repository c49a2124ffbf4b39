"""Read an email that was saved as plain text or as a .eml file."""

from pathlib import Path

from mlclass.files.limits import MAX_WORDS_MB, read_bytes
from mlclass.files.text import decode, unify_line_ends

ADVICE = "paste the email's text into a .txt file"


def read_email(path: str | Path) -> str:
    """Return a text file as it stands, headers and all, or the decoded body of a .eml file."""
    path = Path(path).expanduser()
    text = decode(read_bytes(path, MAX_WORDS_MB), path)
    return _body(text, path) if path.suffix.lower() == ".eml" else text


def _body(text: str, path: Path) -> str:
    """Return the plain text, or the HTML if there is none. Attachments are left out."""
    from email import message_from_string, policy

    # Blanks that a mail system or an editor left at line ends would hide how the body is encoded.
    lines = (line.rstrip(" \t") for line in unify_line_ends(text).lstrip().split("\n"))
    try:
        message = message_from_string("\n".join(lines), policy=policy.default)
        parts = [
            part for kind in ("plain", "html") if (part := message.get_body((kind,))) is not None
        ]
        # 8-bit text was decoded with the file; base64 and quoted-printable are pure ASCII.
        bodies = (
            str(part.get_content() if (raw := str(part.get_payload())).isascii() else raw)
            for part in parts
        )
        body = next((body for body in bodies if body.strip()), "")
    except Exception as error:  # an unknown character set, or headers that defeat the parser
        raise ValueError(f"{path} cannot be read as an email ({error}); {ADVICE}") from error
    if not parts:
        raise ValueError(f"{path} has attachments only, or is damaged; {ADVICE}")
    return body

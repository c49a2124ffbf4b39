"""Download one of the course's own data files, once, into the user's cache."""

import hashlib
import io
import os
from pathlib import Path
from typing import NamedTuple

from mlclass.files.writing import write_file

ADDRESS = (
    "https://raw.githubusercontent.com/dibgerge/ml-coursera-python-assignments/"
    "d901c1ca71766bda9d5994af4a27a44f82ae3ae5"
)
TIMEOUT = 30  # seconds of silence from the server

OTHERWISE = "or use --data DIR if you have the files, or leave out --data for the bundled data"
# What to do about a failure, by the class of any error behind it. The first that fits counts.
REMEDIES = {
    "SSLCertVerificationError": (
        "if your network inspects traffic, set REQUESTS_CA_BUNDLE to the file with its certificate"
    ),
    "SSLError": "no secure connection could be made: try another network",
    "ProxyError": "the proxy failed: check HTTPS_PROXY or the system's proxy settings",
    "HTTPError": "the server refused: try again later",
    "ConnectionError": "check your connection and try again",
    "TimeoutError": "check your connection and try again",
    "ProtocolError": "the connection broke off: try again",
}


class Download(NamedTuple):
    path: str  # below ADDRESS
    checksum: str  # a SHA-256, or "git:" and a git blob id


def has_checksum(content: bytes, checksum: str) -> bool:
    """Is this the content that a Download's checksum stands for?"""
    if checksum.startswith("git:"):
        blob = hashlib.sha1(b"blob %d\0%b" % (len(content), content), usedforsecurity=False)
        return checksum == f"git:{blob.hexdigest()}"
    return checksum == hashlib.sha256(content).hexdigest()


def cache_folder() -> Path:
    """Where the downloads are kept. It need not exist yet."""
    import pooch

    cache = os.environ.get("MLCLASS_CACHE") or pooch.os_cache("mlclass")
    return Path(cache).expanduser().resolve() / "course"


def fetch(download: Download, path: Path) -> Path:
    """Return `path`, having downloaded the file if it was missing or had changed."""
    if path.is_file() and has_checksum(path.read_bytes(), download.checksum):
        return path
    address = (os.environ.get("MLCLASS_COURSE_URL") or ADDRESS).rstrip("/")
    url = f"{address}/{download.path}"
    content = _get(url, path.name)
    if not has_checksum(content, download.checksum):
        raise ValueError(
            f"{url} arrived with the wrong checksum and was discarded; try again, "
            f"on another network if this one has a sign-in page, {OTHERWISE}"
        )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, content, ours=lambda earlier: True)  # the cache holds nobody's work
    except OSError as error:
        raise OSError(
            f"cannot save the course's data in {path.parent} ({error.strerror or error}); "
            "set MLCLASS_CACHE to a folder that you can write to and that has room"
        ) from error
    return path


def _get(url: str, name: str) -> bytes:
    import pooch
    from tqdm import tqdm

    content = io.BytesIO()
    # disable=None draws the bar on a terminal only. pooch puts in the real total.
    with tqdm(
        desc=f"Downloading {name}", total=1, unit="B", unit_scale=True, disable=None, leave=False
    ) as bar:
        try:
            pooch.HTTPDownloader(bar, chunk_size=2**16, timeout=TIMEOUT)(url, content, None)
        except (OSError, ValueError) as error:
            raise ConnectionError(f"cannot download {url} {_why(error)}, {OTHERWISE}") from error
    return content.getvalue()


def _why(error: BaseException) -> str:
    """Return the first cause of a failure in its own words, and what to do about it."""
    kinds = {type(error).__name__}
    while (cause := error.__cause__ or error.__context__) is not None:
        error = cause
        kinds.add(type(error).__name__)
    reason = str(getattr(error, "strerror", None) or error).split(" for url")[0].rstrip(".")
    if "SOCKS" in reason:
        return f"({reason}); a SOCKS proxy is set, which needs: pip install pysocks"
    unknown = "check MLCLASS_COURSE_URL, REQUESTS_CA_BUNDLE and the proxy settings"
    return f"({reason}); {next((REMEDIES[kind] for kind in REMEDIES if kind in kinds), unknown)}"

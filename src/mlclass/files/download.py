"""Download the course's own data files, once, into the user's cache."""

import logging
import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

ADDRESS = (
    "https://raw.githubusercontent.com/dibgerge/ml-coursera-python-assignments/"
    "d901c1ca71766bda9d5994af4a27a44f82ae3ae5"
)
TIMEOUT = 30  # seconds of silence from the server


class Download(NamedTuple):
    path: str  # below ADDRESS
    checksum: str


def download_course(downloads: Mapping[str, Download]) -> Path:
    """Return the folder that holds all the course's files, fetching the missing or changed ones.

    pooch gives a download its name only once its checksum is right, so no partial file is used.
    """
    import pooch
    from tqdm import tqdm

    cache = os.environ.get("MLCLASS_CACHE") or pooch.os_cache("mlclass")
    folder = Path(cache).expanduser().resolve() / "course"
    missing = [
        name
        for name, (_, checksum) in downloads.items()
        if not (folder / name).is_file() or pooch.file_hash(folder / name) != checksum
    ]
    if not missing:
        return folder
    log = pooch.get_logger()
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        # disable=None draws the bar on a terminal only.
        with tqdm(
            missing, "Downloading the course's data", unit="file", disable=None, leave=False
        ) as names:
            for name in names:
                _download(name, downloads[name], folder)
    finally:
        log.setLevel(level)
    return folder


def _download(name: str, download: Download, folder: Path) -> None:
    import pooch

    address = (os.environ.get("MLCLASS_COURSE_URL") or ADDRESS).rstrip("/")
    url = f"{address}/{download.path}"
    otherwise = "or use --data DIR if you have the files, or leave out --data for the bundled data"
    try:
        downloader = pooch.HTTPDownloader(timeout=TIMEOUT)
        pooch.retrieve(url, download.checksum, name, folder, downloader=downloader)
    except OSError as error:
        if error.errno or isinstance(error, PermissionError):  # network errors carry no number
            raise OSError(
                f"cannot save the course's data in {folder}; "
                "set MLCLASS_CACHE to a folder that you can write to and that has room"
            ) from error
        response = getattr(error, "response", None)
        cause = "the connection failed" if response is None else f"error {response.status_code}"
        raise ConnectionError(
            f"cannot download {url} ({cause}); check your connection and try again, {otherwise}"
        ) from error
    except ValueError as error:
        raise ValueError(
            f"{url} arrived with the wrong checksum and was discarded; try again, "
            f"on another network if this one has a sign-in page, {otherwise}"
        ) from error

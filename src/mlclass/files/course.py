"""Download the course's own data files, once, into the user's cache."""

import logging
import os
from pathlib import Path

ADDRESS = (
    "https://raw.githubusercontent.com/dibgerge/ml-coursera-python-assignments/"
    "d901c1ca71766bda9d5994af4a27a44f82ae3ae5"
)
TIMEOUT = 30  # seconds of silence from the server

SHA256 = {
    "emailSample1.txt": "121826570a33d58be9098be58af906c31af1e9056bf0e0d2222fdd6948b04a79",
    "emailSample2.txt": "0ee5440e1d74b1f8ebf7a3adb12f2c51966650825c4f64e6c22e10c95374c4f7",
    "ex1data1.txt": "e69559fac1a2f68f704222629e603299bfa8aabfd88e81225e52e125484764a0",
    "ex1data2.txt": "c19f8051a03d4b73be5bb9a60ace1c2f24adba2947cc0028e0f184d5680d4d21",
    "ex2data1.txt": "ed7298995232c17a7f1bc50c9807cb7216337563e4a7c00bfcaa8f5d6bd32f02",
    "ex2data2.txt": "5d1fb3eca1b6328375375f5da8980f3458f1c727da4c1ca6e9163fc23b6ddcbc",
    "ex5data1.mat": "4d48a9f7196c9367de427c5a52c40902b664104cbcc21b45a02523da097d29f6",
    "ex6data1.mat": "9353dfe2fa619fb0cb5cc1cd2bb85215728e54c2f7d7fad8a080cfa7e0088947",
    "ex6data2.mat": "2923df9a76f1c922e99b2cd51a4410eb11dc89334b68acb2202d4d96227ab724",
    "ex6data3.mat": "1218828095bf91d215622d00b2a5b8784c359e29d9d9c5734949b8e60c5bc231",
    "spamSample1.txt": "731bc9b6a4b18b5f9e3689e62ddc5bc61ecbaeb674dd803aa420923232bdeb63",
    "spamSample2.txt": "291c38518af649b7c78ef896866ee063aa2da20dab1f2e7c75cdf36e7ce9dd9d",
    "spamTest.mat": "408de039b59570868ff44aea6b9ebc8af45a21685d1155b4edab6c8178c93731",
    "spamTrain.mat": "0a3cd4b24216f9570e868ac5655309d9a1c3c09a86106accc53d7e2c1088a57d",
    "vocab.txt": "91e42a41b7a40759dca8bf5ad09cb90625405c37f4a93b3f77c1dcacdc46324e",
}


def download_course() -> Path:
    """Return the folder that holds all the course's files, fetching the missing or changed ones.

    pooch gives a download its name only once its checksum is right, so no partial file is used.
    """
    import pooch
    from tqdm import tqdm

    cache = os.environ.get("MLCLASS_CACHE") or pooch.os_cache("mlclass")
    folder = Path(cache).expanduser().resolve() / "course"
    missing = [
        name
        for name, checksum in SHA256.items()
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
                _download(name, folder)
    finally:
        log.setLevel(level)
    return folder


def _download(name: str, folder: Path) -> None:
    import pooch

    address = (os.environ.get("MLCLASS_COURSE_URL") or ADDRESS).rstrip("/")
    url = f"{address}/Exercise{name[2] if name.startswith('ex') else 6}/Data/{name}"
    otherwise = "or use --data DIR if you have the files, or leave out --data for the bundled data"
    try:
        downloader = pooch.HTTPDownloader(timeout=TIMEOUT)
        pooch.retrieve(url, SHA256[name], name, folder, downloader=downloader)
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

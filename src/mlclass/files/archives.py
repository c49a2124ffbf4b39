"""Copy or unpack somebody's files into a folder of ours, within limits, and nowhere else."""

import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from mlclass.files.writing import write_file

MB = 1_000_000
MAX_FILE = 20 * MB  # a larger file is no part of an answer, unless it is an archive
_SUFFIX = re.compile(r"\.(zip|tar|tgz|tbz2?|txz|tar\.(gz|bz2|xz))$", re.IGNORECASE)
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError)

Filter = Callable[[PurePosixPath], bool]  # is the file with this relative path wanted?


class _Member(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]


@dataclass
class Allowance:
    """What may still be taken, over all the folders and archives that share it."""

    files: int
    size: int

    def __post_init__(self) -> None:
        self._limits = f"{self.files:,} files or {self.size // MB:,} MB"

    def spend(self, size: int, name: str) -> None:
        self.files, self.size = self.files - 1, self.size - size
        if min(self.files, self.size) < 0:
            raise ValueError(f"{name} is too large: the limit is {self._limits}")


def archive_stem(name: str) -> str | None:
    """The name without its suffix if that is an archive's, in any letter case."""
    return name[: match.start()] if (match := _SUFFIX.search(name)) else None


def copy_in(source: Path, target: Path, wanted: Filter, allowance: Allowance) -> None:
    """Make `target` a copy of the wanted files of a folder, or of one file."""
    if not source.is_dir():
        member = _Member(target.name, source.stat().st_size, source.read_bytes)
        _take([member] * source.is_file(), target.parent, wanted, allowance, source)
    else:
        _take(_in_folder(source, wanted), target, wanted, allowance, source)


def unpack(archive: Path, target: Path, wanted: Filter, allowance: Allowance) -> None:
    """Unpack the wanted plain files of a zip or tar archive. Links are left out."""
    try:
        if zipfile.is_zipfile(archive) and not tarfile.is_tarfile(archive):
            with zipfile.ZipFile(archive) as zipped:
                infos = (i for i in zipped.infolist() if not i.filename.endswith(("/", "\\")))
                members = [_Member(i.filename, i.file_size, partial(zipped.read, i)) for i in infos]
                list(_chosen(members, wanted, copy(allowance), archive))  # refuses before any work
                _take(members, target, wanted, allowance, archive)
        else:
            with tarfile.open(archive) as tarred:
                _take(_in_tar(tarred), target, wanted, allowance, archive)
    except _DAMAGE:
        raise ValueError(f"{archive.name} is damaged, or is no zip or tar archive") from None
    except (RuntimeError, NotImplementedError):
        raise ValueError(f"{archive.name} needs a password, or is packed in a rare way") from None


def _take(
    members: Iterable[_Member], target: Path, wanted: Filter, allowance: Allowance, source: Path
) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for path, member in _chosen(members, wanted, allowance, source):
        (target / path).parent.mkdir(parents=True, exist_ok=True)
        write_file(target / path, member.read(), lambda earlier: True)  # a later entry replaces it


def _chosen(
    members: Iterable[_Member], wanted: Filter, allowance: Allowance, source: Path
) -> Iterator[tuple[PurePosixPath, _Member]]:
    for member in members:
        path = PurePosixPath(member.name.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or any(Path(p).drive for p in path.parts):
            raise ValueError(f"{source.name} has a file that would land outside its folder")
        if wanted(path):
            allowance.spend(member.size, source.name)
            if member.size <= MAX_FILE or archive_stem(path.name):
                yield path, member
        elif member.size > allowance.size:  # even to pass over it in a tar, it must be unpacked
            allowance.spend(member.size, source.name)


def _in_folder(folder: Path, wanted: Filter) -> Iterator[_Member]:
    def refuse(error: OSError) -> None:
        raise error

    for top, inner, names in os.walk(folder, onerror=refuse):
        here = PurePosixPath(Path(top).relative_to(folder).as_posix())
        inner[:] = [name for name in inner if wanted(here / name / "-")]
        for name in names:
            if wanted(here / name) and (path := Path(top, name)).is_file():
                yield _Member(str(here / name), path.stat().st_size, path.read_bytes)


def _in_tar(tarred: tarfile.TarFile) -> Iterator[_Member]:
    for count, info in enumerate(tarred):
        if count > 100_000:
            raise ValueError("it lists over 100,000 entries")
        if info.isfile() and (file := tarred.extractfile(info)):
            yield _Member(info.name, info.size, file.read)

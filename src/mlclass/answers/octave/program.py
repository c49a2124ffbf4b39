"""Find GNU Octave on this computer."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

VARIABLE = "MLCLASS_OCTAVE"
NAMES = ("octave-cli", "octave")
# Without these it would run the user's start-up files, write a history and look for a screen.
OPTIONS = ("--norc", "--no-history", "--no-window-system", "--quiet")

_WITHIN = ("", "bin", "mingw64/bin", "mingw32/bin", "Contents/Resources/usr/bin")
_ON_WINDOWS = ("GNU Octave/Octave*", "Programs/GNU Octave/Octave*", "Octave/Octave*", "Octave*")
_ELSEWHERE = (
    "opt/homebrew",
    "opt/local",
    "usr/local",
    "usr",
    "snap",
    "home/linuxbrew/.linuxbrew",
    "Applications/Octave*.app",
    "opt/octave*",
)
_INSTALL = {
    "win32": "winget install GNU.Octave",
    "darwin": "brew install octave",
    "linux": "sudo apt install octave",
}


def find_octave() -> str:
    """The program's path. Without one, the error says how to get it."""
    if named := os.environ.get(VARIABLE):
        path = Path(named.strip('"')).expanduser()
        found = next(_programs_in(path), None) or shutil.which(path)
        if not found:
            raise FileNotFoundError(f"{VARIABLE} is {named}, but there is no octave-cli there")
        return os.path.abspath(found)  # noqa: PTH100 (a link must keep its name)

    on_path = filter(None, map(shutil.which, NAMES))
    installed = (each for folder in _install_folders() for each in _programs_in(folder))
    if found := next(on_path, None) or next(installed, None):
        return found
    command = _INSTALL.get(sys.platform, _INSTALL["linux"])
    raise FileNotFoundError(
        f".m files need GNU Octave: install it with `{command}` or from https://octave.org, or "
        f"set {VARIABLE} to the path of octave-cli"
    )


def _programs_in(folder: Path) -> Iterator[str]:
    paths = (folder / inner / name for name in NAMES for inner in _WITHIN)
    endings = (".exe",) if sys.platform == "win32" else ("",)
    return filter(None, (shutil.which(f"{path}{end}") for path in paths for end in endings))


def _install_folders() -> Iterator[Path]:
    """Of several versions in one place, the newest comes first."""
    roots, patterns = ["/"], list(_ELSEWHERE)
    if sys.platform == "win32":
        variables = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA", "SYSTEMDRIVE")
        roots = [f"{os.environ[name]}/" for name in variables if name in os.environ]
        patterns = list(_ON_WINDOWS)
    for root in roots:
        for pattern in patterns:
            yield from sorted(Path(root).glob(pattern), key=_version, reverse=True)


def _version(folder: Path) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", folder.name)]

"""What the binary and the text form of a .mat file share: the result, and the refusals."""

from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn

from mlclass.numerics.arrays import Array


class NoSuchMatrixError(KeyError, ValueError):
    """A key that is missing, as from any dict, and a file that cannot be read as it was asked."""

    __str__ = ValueError.__str__  # a KeyError would put the message in quotes


class Variables(dict[str, Array]):
    """A file's real arrays, by name. Asking for any other variable says what that one is."""

    def __init__(self, path: Path, saved: Mapping[str, Array | str]) -> None:
        """`saved` has, for a variable that is no real array, the name of its type."""
        super().__init__({name: each for name, each in saved.items() if not isinstance(each, str)})
        self._path = path
        self._others = {name: each for name, each in saved.items() if isinstance(each, str)}
        if not saved:
            raise damaged(path)
        if not self:
            raise ValueError(self._why_not(next(iter(saved))))

    def __missing__(self, name: str) -> NoReturn:
        raise NoSuchMatrixError(self._why_not(name))

    def _why_not(self, name: str) -> str:
        if name not in self._others:
            return f"{self._path}: there is no variable {name}, only {', '.join(self)}"
        return (
            f"{self._path}: the variable {name!r} ({self._others[name]}) cannot be read; "
            "save its numbers as real matrices, as in: save -v7 data.mat X y"
        )


def damaged(path: Path, where: str = "") -> ValueError:
    """Return the error for a file that does not hold what it declares."""
    return ValueError(
        f"{path} is damaged or cut short{where}; copy it again, or save it again with save -v7"
    )

"""Import a student's files: from source, apart from other exercises, and never our solutions."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType
from typing import Any

from mlclass.course import PACKAGES


class SolutionUsed(Exception):  # noqa: N818 (not an ImportError, which `try: import` would hide)
    def __init__(self, package: str) -> None:
        super().__init__(
            f"{package} holds mlclass's own solutions, so a work folder may not import it. Your "
            "files import one another directly, as in `from computeCost import computeCost`"
        )


class _FreshLoader(SourceFileLoader):
    """Compiles every time: cached bytecode misses an edit of equal size within one second."""

    stand_in: str | None = None

    def get_code(self, fullname: str) -> CodeType:
        if self.stand_in is not None:
            return compile(self.stand_in, f"<mlclass's {fullname}>", "exec")
        return compile(self.get_data(self.path), self.path, "exec")


class _Finder:
    def __init__(self, folder: Path, stand_ins: Mapping[str, str]) -> None:
        self.folder, self.stand_ins = folder, stand_ins
        self.loaded: set[str] = set()

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name in PACKAGES:
            raise SolutionUsed(name)
        file = self.folder / f"{name}.py"
        # A stray random.py among the student's files must not break the libraries.
        if path is not None or name in sys.stdlib_module_names:
            return None
        if name not in self.stand_ins and not file.is_file():
            return None
        loader = _FreshLoader(name, str(file))
        loader.stand_in = self.stand_ins.get(name)
        self.loaded.add(name)
        return spec_from_file_location(name, file, loader=loader)


@contextmanager
def importing_from(folder: Path, stand_ins: Mapping[str, str] | None = None) -> Iterator[set[str]]:
    """Within the block, `import name` gives folder/name.py, or else the source in `stand_ins`.

    Yields the names imported so far. They are forgotten afterwards, because two exercises each
    have a plotData and a featureNormalize.
    """
    finder = _Finder(folder, stand_ins or {})
    hidden = {name: sys.modules.pop(name) for name in solution_modules()}
    sys.meta_path.insert(0, finder)
    sys.path.append(str(folder))  # for packages of the student's own
    try:
        yield finder.loaded
    finally:
        sys.meta_path.remove(finder)
        sys.path.remove(str(folder))
        for name in finder.loaded:
            sys.modules.pop(name, None)
        sys.modules.update(hidden)


def solution_modules() -> list[str]:
    """The names of our solution modules that are imported now."""
    return [name for name in sys.modules if name.partition(".")[0] in PACKAGES]

"""Import a student's files: from source, apart from other exercises, and never our solutions."""

import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from mlclass.course import EXERCISES, PACKAGES

# The old graders' clients, which read a student's token and send it.
NEVER_RUN = ("submit", "submission")

Filler = Callable[[ModuleType], None]  # gives an empty module its contents


class SolutionUsed(Exception):  # noqa: N818 (not an ImportError, which `try: import` would hide)
    def __init__(self, package: str) -> None:
        super().__init__(
            f"{package} holds mlclass's own solutions, so a work folder may not import it. Your "
            "files import one another directly, as in `from computeCost import computeCost`"
        )


class _FreshLoader(SourceFileLoader):
    """Compiles every time: cached bytecode misses an edit of equal size within one second."""

    then: Filler | None = None

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        if self.then:
            self.then(module)


class _FillingLoader:
    def __init__(self, fill: Filler) -> None:
        self.exec_module = fill

    def create_module(self, spec: ModuleSpec) -> None:
        return None


class _Finder:
    def __init__(self, root: Path, made: Mapping[str, Filler], then: Filler | None) -> None:
        self._root, self._made, self._then = root, made, then
        self.loaded: set[str] = set()

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        top = name.partition(".")[0]
        if top in self._made or name in NEVER_RUN:
            self.loaded.add(name)
            loader: Any = _FillingLoader(self._made.get(top, _inert))
            return ModuleSpec(name, loader, is_package=top in PACKAGES)
        if name in PACKAGES:
            raise SolutionUsed(name)
        if top != name and top not in self.loaded:
            return None

        spec = PathFinder.find_spec(name, path)
        places = [spec.origin] if spec and spec.origin else spec and spec.submodule_search_locations
        if not spec or name in sys.builtin_module_names or not self._own(places or ()):
            return None
        self.loaded.add(name)
        if spec.origin and spec.origin.endswith(".py"):
            spec.loader = fresh = _FreshLoader(name, spec.origin)
            fresh.then = self._then
        return spec

    def _own(self, places: Collection[str]) -> bool:
        """An environment may lie inside the work folder, with all its libraries."""
        libraries = (Path(sys.prefix), Path(sys.base_prefix))
        inner = [each.resolve() for each in libraries if not self._root.is_relative_to(each)]
        return any(
            path.is_relative_to(self._root)
            and "site-packages" not in path.parts
            and not any(map(path.is_relative_to, inner))
            for path in (Path(place).resolve() for place in places)
        )


@contextmanager
def importing_from(
    folder: Path, made: Mapping[str, Filler] | None = None, then: Filler | None = None
) -> Iterator[None]:
    """Within the block, `import name` gives the module that `made` fills, or else folder/name.py.

    `then` is applied to each of the student's modules. All are forgotten afterwards, because two
    exercises may each have a plotData or a utils.
    """
    finder = _Finder(folder.resolve().parent, made or {}, then)
    for exercise in EXERCISES:
        exercise.folder  # noqa: B018 (it is remembered, and cannot be looked up from here on)
    hidden = {name: sys.modules.pop(name) for name in solution_modules()}
    path = list(sys.path)
    sys.meta_path.insert(0, finder)
    # After Python's own library, which a stray random.py must not break, but before what is
    # installed, where some package may have left a `utils`.
    installed = (i for i, entry in enumerate(path) if entry.endswith("-packages"))
    sys.path.insert(next(installed, len(path)), str(folder))
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
        for entry in sys.path:
            if entry not in path:
                sys.path_importer_cache.pop(entry, None)
        sys.path[:] = path
        for name in finder.loaded:
            sys.modules.pop(name, None)
        sys.modules.update(hidden)


def solution_modules() -> list[str]:
    """The names of our solution modules that are imported now."""
    return [name for name in sys.modules if name.partition(".")[0] in PACKAGES]


def _inert(module: ModuleType) -> None:
    def nothing(name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (), {"__init__": lambda *arguments, **named: None})

    vars(module)["__getattr__"] = nothing

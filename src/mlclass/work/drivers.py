"""Find a driver, ours or a student's, play it, and explain why it stopped if it did."""

import ast
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mlclass.answers.crash import short_path
from mlclass.answers.python.conforming import driving
from mlclass.answers.python.crashes import Scope
from mlclass.course import DOWNLOADS, DRIVERS, EXERCISES, Exercise, unknown_name
from mlclass.course.stubs import given_names
from mlclass.files.sources import Source, open_source
from mlclass.lessons.inputs import DataError
from mlclass.lessons.lesson import Lesson
from mlclass.lessons.quantities import Quantity
from mlclass.lessons.wrapping import one_line
from mlclass.numerics.threads import one_blas_thread
from mlclass.work.driver_options import Option, declared_in
from mlclass.work.folder import find_work_folder, is_in_notebook, notebook_of


class Stop(NamedTuple):
    """Why a driver did not finish, and the exit status for that."""

    message: str
    status: int


@dataclass(frozen=True)
class Driver:
    name: str
    folder: Path
    ours: bool
    main: Callable[[Lesson], None] | None = None  # known already if the file is being run itself

    def source(self, data: str | None) -> Source:
        """The data that was asked for, or else the data that belongs with these functions."""
        return open_source(data if data is not None or self.ours else self.folder, DOWNLOADS)

    def banner(self, source: Source) -> str:
        whose = "mlclass's solutions" if self.ours else f"yours, in {self.folder}"
        return f"Functions: {whose}. Data: {source.description}."

    def options(self) -> list[Option]:
        """Those of our driver of this name, and any that a file being run itself has added."""
        files = [DRIVERS[self.name].folder / f"{self.name}.py"] if self.name in DRIVERS else []
        if self.main and self._file.is_file():
            files.append(self._file)
        return list({each.flag: each for file in files for each in declared_in(file)}.values())

    def play(self, lesson: Lesson, settings: Mapping[str, Any] | None = None) -> Stop | None:
        """Run the driver, with `settings` in place of those at the top of its file."""
        settings = settings or {}
        vars(lesson)["own_emails"] = settings.get("own_emails", [])  # format 1 looks there
        try:
            with nullcontext() if self.ours else self._importing_afresh():
                main = self.main or self._import()
                # An overflow is harmless in a sigmoid, and check_descent explains one in a descent.
                with (
                    _replaced(main.__globals__, settings),
                    np.errstate(over="ignore"),
                    one_blas_thread(),
                ):
                    main(lesson)
        except BrokenPipeError:
            raise
        except (Exception, SystemExit) as error:
            return self._explain(error)
        return None

    def play_silently(self, source: Source) -> tuple[list[Quantity], Stop | None]:
        """Run the driver with nothing printed or drawn, for what it reports."""
        lesson = Lesson(self.name, source, figures=False)
        with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
            return lesson.quantities, self.play(lesson)

    @property
    def _file(self) -> Path:
        return self.folder / f"{self.name}.py"

    @contextmanager
    def _importing_afresh(self) -> Iterator[None]:
        """A file that is run itself has made its imports already, so they are made again here.

        Under IPython they may date from before the last edit, or be another exercise's.
        """
        script = self.main if self._file.is_file() else None
        if script:
            for name in {file.stem for file in self.folder.glob("*.py")} - sys.stdlib_module_names:
                if not hasattr(sys.modules.get(name), "__path__"):  # a package is a library
                    sys.modules.pop(name, None)
        with driving(self.folder, self._exercise()):
            if script:
                _repeat_imports(self._file, script.__globals__)
            yield

    def _import(self) -> Callable[[Lesson], None]:
        if not self.ours and not self._file.is_file():
            raise DataError(
                f"{self.name}.py is missing from {self.folder}; `mlclass start DIR` adds it"
            )
        module = import_module(f"{self.folder.name}.{self.name}" if self.ours else self.name)
        main: Callable[[Lesson], None] = module.main
        return main

    def _explain(self, error: BaseException) -> Stop:
        exercise = self._exercise()
        given = given_names(exercise) if exercise else set()
        crash = Scope([str(self.folder)], given).crash(error)
        function = Path(crash.file).stem
        in_task = not self.ours and function not in given

        bad_input = isinstance(error, DataError | OSError) or (
            self.ours and isinstance(error, ValueError)
        )
        if (bad_input and not in_task) or not crash.file:
            return Stop(f"{self.name}: {one_line(error)}", 2)
        if isinstance(error, NotImplementedError):
            return Stop(
                f"\n{self.name} has reached {function}, which is not written yet.\n"
                f"Next: open {short_path(crash.file)} and put your code in place of line "
                f"{crash.line}, then run `mlclass check {function}`.",
                1,
            )
        if isinstance(error, ValueError) and not in_task:  # given code refused what it was handed
            lines = [f"{self.name}: {one_line(error)}"]
        else:
            lines = [f"\n{self.name} stopped at " + "\n".join(crash.quote()), str(crash)]
        if exercise and not self.ours:
            lines.append(f"`mlclass check {exercise.name}` shows whether a function is at fault.")
        return Stop("\n".join(lines), 1)

    def _exercise(self) -> Exercise | None:
        by_folder = (each for each in EXERCISES if self.folder.name in (each.name, each.package))
        return DRIVERS.get(self.name) or next(by_folder, None)


def select_drivers(
    names: Sequence[str], work: str | None, data: str | None = None
) -> tuple[list[Driver], list[str]]:
    """The named drivers, in the work folder if there is one, and the exercises left out.

    No names, or `all`, is the drivers of every exercise that the work folder has, less those
    exercises that have none of their files in `data`.
    """
    names = named = [name.removesuffix(".py") for name in names]
    for name in names:
        if name != "all" and name not in DRIVERS:
            raise unknown_name("driver", name, [*DRIVERS, "all"])
    folder = find_work_folder(work)
    left_out: list[str] = []
    if "all" in names or not names:
        exercises = [each for each in EXERCISES if not folder or (folder / each.name).is_dir()]
        if not exercises:
            raise ValueError(f"{folder} has no exercises; `mlclass start DIR` adds them")
        if data is not None:
            source = open_source(data, DOWNLOADS)
            left_out = [each.name for each in exercises if not any(map(source.has, each.data))]
            if len(left_out) == len(exercises):
                raise ValueError(f"{data} has none of the exercises' data files")
        wanted = [each for each in exercises if each.name not in left_out]
        names = [name for name, exercise in DRIVERS.items() if exercise in wanted or name in names]
        left_out = [each for each in left_out if all(DRIVERS[n].name != each for n in names)]
    if folder:
        names = _outside_notebooks(names, named, folder)
    drivers = [
        Driver(name, folder / DRIVERS[name].name if folder else DRIVERS[name].folder, not folder)
        for name in dict.fromkeys(names)
    ]
    return drivers, left_out


def _outside_notebooks(names: Sequence[str], named: Sequence[str], folder: Path) -> list[str]:
    """An exercise in a notebook has no driver files. `all` passes over it if there are others."""
    inside = [name for name in names if is_in_notebook(folder, DRIVERS[name])]
    for name in inside:
        if name in named or len(inside) == len(names):
            raise ValueError(
                f"here the driver {name} is in the cells of "
                f"{short_path(notebook_of(folder, DRIVERS[name]))}, with its expected values and "
                "figures: open that in Jupyter, and choose Run > Run All Cells"
            )
    return [name for name in names if name not in inside]


def _repeat_imports(file: Path, namespace: dict[str, Any]) -> None:
    """Run a script's import statements again. What it has defined itself stays."""
    own = {
        name: value
        for name, value in namespace.items()
        if getattr(value, "__globals__", None) is namespace
    }
    tree = ast.parse(file.read_bytes())
    tree.body = [each for each in tree.body if isinstance(each, ast.Import | ast.ImportFrom)]
    exec(compile(tree, file, "exec"), namespace)
    namespace.update(own)


@contextmanager
def _replaced(namespace: dict[str, Any], values: Mapping[str, Any]) -> Iterator[None]:
    before = {name: namespace[name] for name in values if name in namespace}
    namespace.update(values)
    try:
        yield
    finally:
        namespace.update(before)

"""Find a driver, ours or a student's, play it, and explain why it stopped if it did."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from mlclass.answers.python.crashes import Scope, short_path
from mlclass.answers.python.imports import importing_from
from mlclass.cli.console import one_line
from mlclass.course import DOWNLOADS, DRIVERS, EXERCISES, Exercise, unknown_name
from mlclass.course.stubs import given_names
from mlclass.files.sources import Source, open_source
from mlclass.lessons.inputs import DataError
from mlclass.lessons.lesson import Lesson
from mlclass.work.folder import find_work_folder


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

    def play(self, lesson: Lesson) -> Stop | None:
        try:
            with nullcontext() if self.ours else importing_from(self.folder):
                (self.main or self._import())(lesson)
        except BrokenPipeError:
            raise
        except (Exception, SystemExit) as error:
            return self._explain(error)
        return None

    def _import(self) -> Callable[[Lesson], None]:
        if not self.ours and not (self.folder / f"{self.name}.py").is_file():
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


def select_drivers(names: Sequence[str], work: str | None) -> list[Driver]:
    """The named drivers, in the work folder if there is one. No names, or `all`, is every one."""
    names = [name.removesuffix(".py") for name in names]
    for name in names:
        if name != "all" and name not in DRIVERS:
            raise unknown_name("driver", name, [*DRIVERS, "all"])
    chosen = DRIVERS if "all" in names or not names else dict.fromkeys(names)
    folder = find_work_folder(work)
    return [
        Driver(name, folder / DRIVERS[name].name if folder else DRIVERS[name].folder, not folder)
        for name in chosen
    ]

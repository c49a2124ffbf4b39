"""`mlclass check`."""

import time
from argparse import ArgumentParser, Namespace
from contextlib import closing, suppress
from pathlib import Path

from mlclass.cli.console import one_line
from mlclass.cli.options import add_time_limit, add_work
from mlclass.course import EXERCISES
from mlclass.grader.child import Child
from mlclass.work.folder import require_work_folder

POLL = 0.3  # seconds; file events are not delivered on WSL and network drives


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="exercise or function (default: all)"
    )
    add_work(parser)
    parser.add_argument("--watch", action="store_true", help="check again whenever a file is saved")
    parser.add_argument("--json", metavar="FILE", help="also write results in Gradescope's format")
    add_time_limit(parser)


def main(args: Namespace) -> int:
    if not args.watch:
        return _check_once(args)
    folder = require_work_folder(args.work)
    while True:
        seen = _snapshot(folder)
        _check_once(args)
        print("\nWatching for changes. Ctrl-C stops.", flush=True)
        while _snapshot(folder) == seen:
            time.sleep(POLL)
        time.sleep(POLL)  # an editor may save in several steps
        print(f"\n{' ' + time.strftime('%H:%M:%S') + ' ':=^60}")


def _check_once(args: Namespace) -> int:
    with closing(Child()) as child:
        # Imported only now, so that this process and the child load NumPy at the same time.
        from mlclass.course.catalogue import select_tasks
        from mlclass.grader import report
        from mlclass.grader.examiner import Examiner, WorkFolder
        from mlclass.grader.verdicts import Verdict

        verdicts: dict[str, Verdict] = {}

        def save(problem: str = "") -> None:
            if args.json:
                report.write_gradescope(Path(args.json), list(verdicts.values()), problem)

        try:
            tasks = select_tasks(args.names)
            for exercise, task in tasks:
                for part in task.parts:
                    pending = Verdict(exercise.name, task, part, "failed", "It was not graded.")
                    verdicts[pending.name] = pending
            save("Grading did not finish.")  # stands if this process is killed

            folder = require_work_folder(args.work)
            examiner = Examiner(WorkFolder(folder), child, args.time_limit)
            print(f"Checking your functions in {folder}")
            heading = None
            for exercise, task in tasks:
                if heading != exercise:
                    print(f"\n{(heading := exercise).name}: {exercise.title}")
                for verdict in examiner.grade(exercise, task):
                    verdicts[verdict.name] = verdict
                    print(report.entry(verdict), flush=True)
        except BaseException as error:
            save(f"Grading did not finish: {one_line(error) or type(error).__name__}")
            raise
    save()

    graded = list(verdicts.values())
    print(f"\n{report.closing(graded, folder)}")
    named = [name.removesuffix(".py") for name in args.names]
    return 1 if report.outstanding(graded, named) else 0


def _snapshot(folder: Path) -> dict[Path, bytes]:
    """Contents, not times: on some drives two saves within a second get the same time."""
    contents = {}
    for exercise in EXERCISES:
        for path in (folder / exercise.name).glob("*.py"):
            with suppress(OSError):  # in the middle of being saved
                contents[path] = path.read_bytes()
    return contents

"""The three ways in which `mlclass check` runs: once, on every save, and at the debugger."""

import shutil
import sys
import time
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from mlclass.answers.process import Runner
from mlclass.course.catalogue import find_task, select_tasks
from mlclass.course.tasks import Task
from mlclass.files.writing import check_writable, is_stream, write_file
from mlclass.grader import gradescope, report
from mlclass.grader.examiner import Examiner
from mlclass.grader.verdicts import Verdict
from mlclass.lessons.wrapping import one_line
from mlclass.work.contents import answer_files
from mlclass.work.folder import was_handed_out
from mlclass.work.submission import Submission, find_submission

POLL = 0.3  # seconds; file events are not delivered on WSL and network drives


def once(args: Namespace, runner: Runner) -> int:
    with _Results(args.json).kept() as results:
        submission, tasks = _chosen(args)
        results.expect(tasks)
        print(_heading(submission, tasks, runner))
        _list(_graded(submission, tasks, runner, args, results))
    print(f"\n{report.closing(results.verdicts)}")
    named = [task for task in tasks if any(task.name in name for name in args.names)]
    return 1 if report.outstanding(results.verdicts, named) else 0


def watch(args: Namespace, runner: Runner) -> int:
    """At a terminal, each check takes the place of the last, and fits the window."""
    while True:
        with _Results(args.json).kept() as results:
            submission, tasks = _chosen(args)
            seen = _snapshot(submission.root)
            results.expect(tasks)
            verdicts = list(_graded(submission, tasks, runner, args, results))
        heading = f"{time.strftime('%H:%M:%S')}  Watching for changes. Ctrl-C stops."
        if sys.stdout.isatty():
            rows = shutil.get_terminal_size().lines
            screen = f"{heading}\n\n{report.screenful(verdicts, rows - 3)}"
            print("\n" * (rows - len(screen.splitlines())) + screen, flush=True)
        else:
            print(_heading(submission, tasks, runner))
            _list(verdicts)
            print(f"\n{report.closing(verdicts)}\n\n{heading}", flush=True)
        while _snapshot(submission.root) == seen:
            time.sleep(POLL)
        time.sleep(POLL)  # an editor may save in several steps


def debug(args: Namespace, runner: Runner) -> int:
    if len(args.names) != 1:
        raise ValueError("--debug takes one function, as in `mlclass check computeCost --debug`")
    with _Results(args.json).kept() as results:
        submission, here = find_submission(args.work)
        task = find_task(args.names[0], here, submission.exercises)
        results.expect([task])
        verdicts = list(_graded(submission, [task], runner, args, results))
    print("\n".join(map(report.entry, verdicts)))

    shown = next((verdict for verdict in verdicts if verdict.case is not None), verdicts[0])
    if trial := shown.trial:
        which = "that" if shown.case is not None else "its first"
        print(f"\nMaking {which} call here.")
        case = trial.cases[0] if shown.case is None else shown.case
        trial.answer.debug(case, trial.convention, trial.stand_ins)
    return 1 if report.outstanding(verdicts, [task]) else 0


class _Results:
    """The verdicts so far, and their copy in --json's file, which stands if we are killed."""

    def __init__(self, file: str | None) -> None:
        self._file = Path(file).expanduser() if file else None
        self._verdicts: dict[str, Verdict] = {}

    @property
    def verdicts(self) -> list[Verdict]:
        return list(self._verdicts.values())

    @contextmanager
    def kept(self) -> Iterator["_Results"]:
        if self._file:
            check_writable(self._file, gradescope.is_results)
        try:
            yield self
        except BaseException as error:
            self._save(f"Grading did not finish: {one_line(error) or type(error).__name__}")
            raise
        self._save("")

    def expect(self, tasks: Sequence[Task]) -> None:
        self.add(
            [Verdict(t, part, "failed", "It was not graded.") for t in tasks for part in t.parts]
        )

    def add(self, verdicts: Sequence[Verdict]) -> None:
        self._verdicts.update({verdict.name: verdict for verdict in verdicts})
        if self._file and not is_stream(self._file):
            self._save("Grading did not finish.")

    def _save(self, problem: str) -> None:
        if self._file:
            content = gradescope.results(self.verdicts, problem)
            write_file(self._file, content, gradescope.is_results)


def _chosen(args: Namespace) -> tuple[Submission, list[Task]]:
    """Without names, --watch follows the exercise whose folder it is started in."""
    if args.names:
        select_tasks(args.names)  # a mistyped name is the first thing to be told
    submission, here = find_submission(args.work)
    names = args.names or ([here.name] if here and args.watch else [])
    tasks = submission.expected(select_tasks(names, here, submission.exercises), names)
    folders = submission.contents.work_folders
    handed_out = [t for t in tasks if all(was_handed_out(t.id, folder) for folder in folders)]
    return submission, tasks if args.names else handed_out


def _heading(submission: Submission, tasks: Sequence[Task], runner: Runner) -> str:
    first = f"Checking your functions in {submission.root} ({submission.edition(tasks, runner)})"
    return "\n".join([first, *submission.detours(tasks, runner)])


def _graded(
    submission: Submission,
    tasks: Sequence[Task],
    runner: Runner,
    args: Namespace,
    results: _Results,
) -> Iterator[Verdict]:
    examiner = Examiner(partial(submission.answer, runner=runner), reveal=args.reveal)
    for task in tasks:
        verdicts = examiner.grade(task)
        results.add(verdicts)
        yield from verdicts


def _list(verdicts: Iterable[Verdict]) -> None:
    for lines in report.listing(verdicts):
        print(lines, flush=True)


def _snapshot(root: Path) -> dict[Path, bytes]:
    """Contents, not times: on some drives two saves within a second get the same time."""
    contents = {}
    for path in answer_files(root):
        with suppress(OSError):  # in the middle of being saved
            contents[path] = path.read_bytes()
    return contents

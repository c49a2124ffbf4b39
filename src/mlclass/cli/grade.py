"""`mlclass grade`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from tqdm import tqdm

from mlclass.answers.process import usable_processors
from mlclass.cli.options import add_names, add_time_limit
from mlclass.course.catalogue import select_tasks
from mlclass.files.writing import check_writable, write_file
from mlclass.grader.classroom.feedback import feedback, file_names, is_feedback, summary
from mlclass.grader.classroom.handins import Handin, find_handins
from mlclass.grader.classroom.marks import completed, grade_all
from mlclass.grader.classroom.spreadsheet import as_csv, is_marks
from mlclass.grader.verdicts import total

MAX_JOBS = 256


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "submissions", metavar="SUBMISSIONS", help="a folder, or the zip from Canvas or Moodle"
    )
    add_names(parser, "the exercises that anybody handed in")
    parser.add_argument(
        "--csv",
        metavar="FILE",
        default="marks.csv",
        help="where the marks go (default: %(default)s)",
    )
    parser.add_argument("--feedback", metavar="DIR", help="write each student's verdicts there")
    parser.add_argument(
        "--jobs", metavar="N", type=int, help="how many to grade at once (default: one a processor)"
    )
    add_time_limit(parser)


def main(args: Namespace) -> int:
    jobs = usable_processors() if args.jobs is None else args.jobs
    if args.jobs is not None and not 1 <= jobs <= MAX_JOBS:
        raise ValueError(f"--jobs must be from 1 to {MAX_JOBS}")
    chosen = select_tasks(args.names) if args.names else []
    table = Path(args.csv).expanduser()
    folder = Path(args.feedback).expanduser() if args.feedback else None

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        ours = [path.resolve() for path in (table, folder) if path]
        handins = find_handins(Path(args.submissions).expanduser(), Path(scratch), ours)
        # Find out now, not after the grading, if something cannot be written.
        check_writable(table, is_marks)
        letters = _feedback_files(folder, handins) if folder else []
        graded = grade_all(handins, chosen, args.time_limit, min(jobs, len(handins)))
        progress = tqdm(graded, "Grading", len(handins), unit=" students", disable=None)
        marks, tasks = completed(list(progress), chosen)

    write_file(table, as_csv(marks, tasks), is_marks)
    for path, each in zip(letters, marks, strict=False):
        write_file(path, feedback(each), is_feedback)

    scores = [total(each.verdicts) for each in marks if not each.problem]
    possible = sum(part.points for task in tasks for part in task.parts)
    mean = f", with a mean score of {sum(scores) / len(scores):.1f} of {possible}" if scores else ""
    print(f"Graded {len(scores)} of {len(marks)} submissions{mean}.")
    print(f"The marks are in {table}" + (f", and the feedback in {folder}." if folder else "."))
    for each in marks:
        if each.problem:
            print(f"  Not graded: {each.student}: {each.problem}")
    print(*summary(marks), sep="\n")
    return 0 if len(scores) == len(marks) else 1


def _feedback_files(folder: Path, handins: Sequence[Handin]) -> list[Path]:
    paths = [folder / name for name in file_names([each.student for each in handins])]
    folder.mkdir(parents=True, exist_ok=True)
    for path in paths:
        check_writable(path, is_feedback)
    return paths

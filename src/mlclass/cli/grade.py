"""`mlclass grade`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tqdm import tqdm

from mlclass.cli.options import add_time_limit
from mlclass.files.writing import check_writable, write_file
from mlclass.grader.classroom import (
    as_csv,
    commonest_mistakes,
    find_submissions,
    grade_all,
    is_marks,
)
from mlclass.grader.verdicts import total
from mlclass.lessons.wrapping import fill


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("submissions", metavar="SUBMISSIONS", help="has one folder per student")
    parser.add_argument("--csv", metavar="FILE", required=True, help="where the marks go")
    add_time_limit(parser)


def main(args: Namespace) -> int:
    submissions, table = find_submissions(Path(args.submissions)), Path(args.csv)
    check_writable(table, is_marks)  # find out now, not after the grading, if it cannot be written

    graded = grade_all(submissions, args.time_limit)
    marks = list(tqdm(graded, "Grading", len(submissions), unit=" students", disable=None))
    write_file(table, as_csv(marks), is_marks)

    scores = [total(each.verdicts) for each in marks if each.verdicts]
    mean = f", with a mean score of {sum(scores) / len(scores):.1f}" if scores else ""
    print(f"Graded {len(scores)} of {len(marks)} submissions{mean}. The marks are in {table}.")
    for each in marks:
        if each.problem:
            print(f"  Not graded: {each.student}: {each.problem}")
    if mistakes := commonest_mistakes(marks):
        print("\nThe commonest mistakes, with the number of students who made them:")
        for count, name, cause in mistakes:
            print(fill(f"{name}: {cause}", f"{count:5}  ", " " * 7))
    return 0 if len(scores) == len(marks) else 1

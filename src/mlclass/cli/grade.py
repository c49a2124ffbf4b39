"""`mlclass grade`."""

import textwrap
from argparse import ArgumentParser, Namespace
from pathlib import Path

from tqdm import tqdm

from mlclass.cli.options import add_time_limit
from mlclass.grader.classroom import commonest_mistakes, find_submissions, grade_all, write_csv
from mlclass.grader.verdicts import total


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("submissions", metavar="SUBMISSIONS", help="has one folder per student")
    parser.add_argument("--csv", metavar="FILE", required=True, help="where the marks go")
    add_time_limit(parser)


def main(args: Namespace) -> int:
    submissions, table = find_submissions(Path(args.submissions)), Path(args.csv)
    table.open("ab").close()  # find out now, not after the grading, if it cannot be written

    graded = grade_all(submissions, args.time_limit)
    marks = list(tqdm(graded, "Grading", len(submissions), unit=" students", disable=None))
    write_csv(table, marks)

    scores = [total(each.verdicts) for each in marks if each.verdicts]
    mean = f", with a mean score of {sum(scores) / len(scores):.1f}" if scores else ""
    print(f"Graded {len(scores)} of {len(marks)} submissions{mean}. The marks are in {table}.")
    for each in marks:
        if each.problem:
            print(f"  Not graded: {each.student}: {each.problem}")
    if mistakes := commonest_mistakes(marks):
        print("\nThe commonest mistakes, with the number of students who made them:")
        for count, name, cause in mistakes:
            print(textwrap.fill(f"{count:5}  {name}: {cause}", 98, subsequent_indent=" " * 7))
    return 0

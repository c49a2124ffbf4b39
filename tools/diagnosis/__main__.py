"""Grade a folder of wrong answers in a real work folder, and count what the verdicts name."""

import re
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent
from time import perf_counter
from typing import Any

from mlclass.answers.process import Runner
from mlclass.grader.examiner import Examiner
from mlclass.grader.verdicts import Verdict
from mlclass.work.scaffold import start
from mlclass.work.submission import Submission
from tools.diagnosis.corpus import WrongAnswer, read_answers, read_labels

RESULTS = (
    "true line",
    "true line, among others",
    "true line, from a crash",
    "true cause without a line",
    "unlabelled cause without a line",
    "nothing",
    "false line",
    "false cause",
    "false pass",
)


def result(
    answer: WrongAnswer, verdicts: Sequence[Verdict], labels: Mapping[str, Mapping[str, Any]]
) -> str:
    """Anything false outweighs what is true beside it."""
    failed = [verdict for verdict in verdicts if verdict.status == "failed"]
    causes = [verdict.cause for verdict in failed if verdict.recognised and verdict.cause]
    quoted = [_numbers(verdict.line) for verdict in failed if _numbers(verdict.line)]
    lines = answer.lines | {*labels.get("lines", {}).get(answer.name, ())}

    def is_labelled(label: str) -> bool:
        words = labels.get(label, {}).get(answer.name, "")
        return bool(words) and any(words in verdict.cause for verdict in failed)

    if all(verdict.status == "passed" for verdict in verdicts):
        return "false pass"
    if any(not numbers & lines for numbers in quoted):
        return "false line"
    if is_labelled("false"):
        return "false cause"
    if quoted:
        return "true line" if set().union(*quoted) <= lines else "true line, among others"
    if any(_numbers(verdict.evidence) & lines for verdict in failed):
        return "true line, from a crash"
    if is_labelled("true"):
        return "true cause without a line"
    return "unlabelled cause without a line" if causes else "nothing"


def _numbers(lines: Sequence[str]) -> set[int]:
    return {int(match[1]) for line in lines if (match := re.search(r"\.py, line (\d+):$", line))}


def show(answer: WrongAnswer, verdicts: Sequence[Verdict], *, code: bool) -> None:
    print(f"  true cause, on line {', '.join(map(str, sorted(answer.lines)))}: {answer.cause}")
    if code:
        print(
            indent(answer.marked.rpartition("# Write your code here")[2].partition("\n")[2], "  |")
        )
    for verdict in (each for each in verdicts if each.status == "failed"):
        print(
            f"  {verdict.name}{'' if verdict.recognised else ', not recognised'}: {verdict.cause}"
        )
        crash = verdict.evidence if _numbers(verdict.evidence) else ()
        for line in (*verdict.line, *crash, *verdict.notes):
            print(f"      {line}")


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.diagnosis", description=__doc__)
    parser.add_argument("folder", type=Path, help="holds exN.toml files, and perhaps labels.toml")
    parser.add_argument("names", nargs="*", help="only these exercises or answers: ex1, ex5-3")
    parser.add_argument("--show", action="store_true", help="print true causes beside verdicts")
    parser.add_argument("--code", action="store_true", help="and the code, where no line is true")
    args = parser.parse_args()
    labels, counts, times = read_labels(args.folder), Counter[str](), []

    with TemporaryDirectory() as scratch, Runner() as runner:
        work = Path(scratch).resolve()
        start(work, None, solved=True)
        find = partial(Submission(work, work).answer, runner=runner)
        for answer in read_answers(args.folder):
            if args.names and not {answer.name, answer.task.exercise.name} & {*args.names}:
                continue
            path = work / f"{answer.task.id}.py"
            solution, began = path.read_bytes(), perf_counter()
            path.write_text(answer.text, encoding="utf-8")
            verdicts = Examiner(find, work, reveal=True).grade(answer.task)
            times.append(perf_counter() - began)
            path.write_bytes(solution)
            counts[found := result(answer, verdicts, labels)] += 1
            if args.show:
                print(f"\n{answer.name} {answer.task.name}: {found.upper()} ({times[-1]:.2f} s)")
                show(answer, verdicts, code=args.code and found != "true line")

    if not times:
        parser.error(f"there are no such answers in {args.folder}")
    mean = sum(times) / len(times)
    print(f"\n{len(times)} answers, in {mean:.2f} s each and {max(times):.2f} s at most")
    for name in RESULTS:
        print(f"{counts[name]:5} {counts[name] / len(times):6.1%}  {name}")


if __name__ == "__main__":
    main()

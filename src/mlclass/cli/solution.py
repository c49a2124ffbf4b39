"""`mlclass solution`."""

from argparse import ArgumentParser, Namespace

from mlclass.course.catalogue import find_tasks
from mlclass.course.stubs import student_file
from mlclass.work.submission import surroundings


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("function", metavar="FUNCTION", help="such as sigmoid or ex2/predict")


def main(args: Namespace) -> int:
    tasks = find_tasks(args.function, surroundings(None)[1])
    files = {task.id: student_file(task.exercise, task.name, solved=True) for task in tasks}
    titled = (f"# {name}.py\n" * (len(files) > 1) + text for name, text in files.items())
    print("\n\n".join(titled), end="")
    return 0

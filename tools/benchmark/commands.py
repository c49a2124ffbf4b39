"""Time whole commands in floors: multiples of the time that importing the libraries takes."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from mlclass.course import DRIVERS
from mlclass.work.scaffold import start
from tools.benchmark.timing import print_table, race

FLOOR = "import numpy, scipy.optimize, scipy.io, matplotlib.pyplot"
OCTAVE_ANSWERS = Path(__file__).parents[2] / "tests" / "answers" / "octave"
CLASS_SIZE = 200
SLIPS = [  # each in a file of exercise 2: what is right, and what a student has instead
    ("sigmoid.py", "exp(-z)", "exp(z)"),
    ("costFunction.py", "X.T @", "2 * X.T @"),
    ("predict.py", ">= 0.5", "> 0.5"),
    ("costFunctionReg.py", "theta[1:] ** 2", "theta ** 2"),
]


def python(folder: Path, *arguments: str, status: int = 0) -> Callable[[], object]:
    """A call of a fresh Python, which must end with that status, with bytecode cached as usual."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}

    def call() -> None:
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        if done.returncode != status:
            raise ValueError(f"{' '.join(arguments)}: {done.stdout[-2000:]}{done.stderr}")

    return call


def run(data: Path) -> None:
    with TemporaryDirectory() as scratch:
        top = Path(scratch)
        commands = dict(_commands(top, str(data)))
        floor = python(top, "-c", FLOOR)

        def row(name: str) -> list[str]:
            rounds = [race({"floor": floor, "ours": commands[name]}) for _ in range(2)]
            base, ours = (min(each[key].seconds for each in rounds) for key in ("floor", "ours"))
            return [name, f"{ours:.2f} s", f"{base:.2f} s", f"{ours / base:.2f}"]

        print_table(["Command", "Time", "Floor", "Floors"], map(row, commands))


def _commands(top: Path, data: str) -> Iterator[tuple[str, Callable[[], object]]]:
    def mlclass(*arguments: str, status: int = 0) -> Callable[[], object]:
        return python(top, "-m", "mlclass", *arguments, status=status)

    def anew(*arguments: str) -> Callable[[], object]:
        return lambda: mlclass("start", mkdtemp(dir=top), *arguments)()

    for driver in DRIVERS:
        yield f"`run {driver}`", mlclass("run", driver, "--data", data)
    yield "`start`", anew()
    yield "`start --notebooks`", anew("--notebooks")

    start(top / "work", data, solved=True)
    start(top / "notebooks", data, solved=True, notebooks=True)
    yield "`check`, all eight exercises", mlclass("check", "--work", "work")
    yield "`check`, as notebooks", mlclass("check", "--work", "notebooks")
    if shutil.which("octave-cli"):
        shutil.copytree(OCTAVE_ANSWERS, top / "octave")
        by_hand = (
            "function [C, sigma] = dataset3Params(X, y, Xval, yval)\n  C = 1; sigma = 0.1;\nend"
        )
        (top / "octave" / "ex6" / "dataset3Params.m").write_text(by_hand, encoding="ascii")
        yield "`check`, in Octave", mlclass("check", "--work", "octave")
    yield "`check computeCost`", mlclass("check", "computeCost", "--work", "work")

    for student in range(CLASS_SIZE):
        folder = top / "class" / f"student {student}"
        start(folder, data, solved=True, names=["ex2"])
        if student % 2:
            name, right, wrong = SLIPS[student // 2 % len(SLIPS)]
            text = (folder / "ex2" / name).read_text(encoding="utf-8")
            if right not in text:
                raise ValueError(f"{name} no longer has {right}")
            (folder / "ex2" / name).write_text(text.replace(right, wrong), encoding="utf-8")
    failing = ("check", "costFunction", "--work", "class/student 3")
    yield "`check costFunction`, failing", mlclass(*failing, status=1)
    yield (
        f"`grade`, {CLASS_SIZE} of ex2, half with a slip",
        mlclass("grade", "class", "--feedback", "back"),
    )
    yield "`gradescope`", mlclass("gradescope")
    yield "`--help`", mlclass("--help")

"""Time whole commands in floors: multiples of the time that importing the libraries takes."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from mlclass.course import DRIVERS
from mlclass.work.scaffold import start
from tools.benchmark.timing import print_table, race

FLOOR = "import numpy, scipy.optimize, scipy.io, matplotlib.pyplot"
COURSE_DRIVERS = ["ex1", "ex1_multi", "ex2", "ex2_reg", "ex5", "ex6", "ex6_spam"]


def python(folder: str | Path, *arguments: str) -> Callable[[], object]:
    """A call of a fresh Python, which fails unless that succeeds, with bytecode cached as usual."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    command = [sys.executable, *arguments]
    return lambda: subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, check=True
    )


def run(data: Path) -> None:
    with TemporaryDirectory() as folder:
        start(Path(folder, "work"), str(data), solved=True)
        commands = [
            *((f"run {driver}", ["run", driver, "--data", str(data)], 3) for driver in DRIVERS),
            ("compare, the course's seven", ["compare", *COURSE_DRIVERS, "--data", str(data)], 4),
            ("check", ["check", "--work", "work"], 4),
            ("check computeCost", ["check", "computeCost", "--work", "work"], 0.5),
            ("--help", ["--help"], 0.5),
        ]

        def row(name: str, arguments: list[str], target: float) -> list[str]:
            contestants = {
                "floor": python(folder, "-c", FLOOR),
                "ours": python(folder, "-m", "mlclass", *arguments),
            }
            rounds = [race(contestants) for _ in range(2)]
            floor, ours = (min(each[key].seconds for each in rounds) for key in contestants)
            return [name, f"{ours:.2f} s", f"{floor:.2f} s", f"{ours / floor:.2f}", f"{target:g}"]

        header = ["Command", "Time", "Floor", "Floors", "At most"]
        print_table(header, (row(*command) for command in commands))

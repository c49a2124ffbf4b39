"""Time commands alone, and beside processes that never rest."""

import subprocess
import sys
import timeit
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from mlclass.work.scaffold import start
from tools.benchmark.commands import python
from tools.benchmark.timing import print_table

BUSY = 4
COMMANDS = ["run ex3", "run ex4", "run ex6", "run ex7_pca", "check"]
LOOP = "sum(range(10**8))"  # shows what one thread's share of the CPU is
TRAINING = """
import numpy as np
from ex_svm import gaussianKernel, svmTrain
X = np.random.default_rng(0).normal(size=(10_000, 6))
for C in (1, 3, 10):
    svmTrain(X[:, 1:], X[:, 1] + X[:, 0] / 3 > 0, C, lambda a, b: gaussianKernel(a, b, 1))
"""


def run(data: Path) -> None:
    with TemporaryDirectory() as scratch:
        start(Path(scratch), str(data), solved=True)

        programs = {"A plain loop": ["-c", LOOP], "`svmTrain`, 10,000 x 5": ["-c", TRAINING]}
        programs |= {f"`{command}`": ["-m", "mlclass", *command.split()] for command in COMMANDS}

        def row(name: str) -> list[str]:
            call = python(Path(scratch), *programs[name])
            alone = _median_seconds(call)
            with _busy():
                beside = _median_seconds(call)
            return [name, f"{alone:.2f} s", f"{beside:.2f} s", f"{beside / alone:.1f}"]

        header = ["Program", "Alone", f"Beside {BUSY} busy processes", "Ratio"]
        print_table(header, map(row, programs))


def _median_seconds(call: Callable[[], object]) -> float:
    """The median, since the best time would only show when the scheduler was kindest."""
    return median(timeit.repeat(call, number=1, repeat=3))


@contextmanager
def _busy() -> Iterator[None]:
    processes = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(BUSY)]
    try:
        yield
    finally:
        for process in processes:
            process.kill()
            process.wait()

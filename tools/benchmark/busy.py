"""Time commands alone, and beside processes that never rest."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from mlclass.work.scaffold import start
from tools.benchmark.commands import python
from tools.benchmark.timing import print_table, race

BUSY = 4
COMMANDS = ["run ex3", "run ex4", "run ex6", "run ex7_pca", "check"]


def run(data: Path) -> None:
    with TemporaryDirectory() as scratch:
        start(Path(scratch), str(data), solved=True)

        def row(command: str) -> list[str]:
            contestant = {"": python(Path(scratch), "-m", "mlclass", *command.split())}
            alone = race(contestant)[""].seconds
            with _busy():
                beside = race(contestant)[""].seconds
            return [f"`{command}`", f"{alone:.2f} s", f"{beside:.2f} s", f"{beside / alone:.1f}"]

        header = ["Command", "Alone", f"Beside {BUSY} busy processes", "Ratio"]
        print_table(header, map(row, COMMANDS))


@contextmanager
def _busy() -> Iterator[None]:
    processes = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(BUSY)]
    try:
        yield
    finally:
        for process in processes:
            process.kill()
            process.wait()

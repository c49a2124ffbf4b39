"""Show that processEmail and `mlclass grade` take time in proportion to their input."""

import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ex_svm import getVocabList, porterStemmer, processEmail
from mlclass.work.scaffold import start
from tools.benchmark.commands import python
from tools.benchmark.timing import print_table, race


def run(data: Path) -> None:
    print_table(["processEmail", "1 MB", "10 MB", "Ratio (10 is linear)"], _emails())
    print_table(["grade, solved folders", "Time", "Per submission"], _classes(data))


def _emails() -> Iterator[list[str]]:
    words, rng = getVocabList(), np.random.default_rng(0)
    letters = np.frombuffer(b"abcdefghijklmnopqrstuvwxyz    ", np.uint8)
    texts: dict[str, Callable[[int], str]] = {
        "Common words": lambda size: " ".join(rng.choice(words, size // 4))[:size],
        "Words that never repeat": lambda size: rng.choice(letters, size).tobytes().decode(),
        "One word": lambda size: "a" * size,
    }

    def seconds(text: str) -> float:
        def cold() -> object:
            porterStemmer.cache_clear()
            return processEmail(text, words)

        return race({"": cold})[""].seconds

    for name, make in texts.items():
        small, large = seconds(make(10**6)), seconds(make(10**7))
        yield [name, f"{small:.2f} s", f"{large:.2f} s", f"{large / small:.1f}"]


def _classes(data: Path) -> Iterator[list[str]]:
    for count in (30, 300):
        with TemporaryDirectory() as folder:
            start(Path(folder, "work"), str(data), solved=True)
            for student in range(count):
                shutil.copytree(Path(folder, "work"), Path(folder, "class", f"student {student}"))
            grade = python(folder, "-m", "mlclass", "grade", "class", "--csv", "marks.csv")
            seconds = race({"": grade})[""].seconds
            if Path(folder, "marks.csv").read_text(encoding="utf-8").count('",400,') != count:
                raise ValueError("a solved folder did not get full marks")
        yield [f"{count} submissions", f"{seconds:.0f} s", f"{seconds / count:.2f} s"]

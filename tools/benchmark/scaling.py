"""Show that processEmail takes time in proportion to its input."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from ex_svm import getVocabList, porterStemmer, processEmail
from tools.benchmark.timing import print_table, race


def run(data: Path) -> None:
    print_table(["processEmail", "1 MB", "10 MB", "Ratio (10 is linear)"], _emails())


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

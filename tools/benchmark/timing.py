"""Time contestants side by side, and print the outcome as Markdown."""

import math
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

REPEATS = 5
PATIENCE = 1.0  # seconds: a contestant that has run for this long in all is not repeated
SETTLE = 0.15  # seconds: idle BLAS and OpenMP threads spin for about 0.1 s before they sleep
WARM = 0.02  # seconds: quicker calls are repeated for this long, since the first finds a cold CPU


@dataclass
class Timed:
    """A contestant's best time, and what it returned."""

    seconds: float = math.inf
    result: Any = None


def race(contestants: dict[str, Callable[[], Any]], repeats: int = REPEATS) -> dict[str, Timed]:
    """Run the contestants in turn, several times over, and keep the best time of each."""
    best = {name: Timed() for name in contestants}
    spent = dict.fromkeys(contestants, 0.0)
    for _ in range(repeats):
        for name, contestant in contestants.items():
            if spent[name] >= PATIENCE:
                continue
            time.sleep(SETTLE)
            enough = spent[name] + WARM
            while spent[name] < enough:
                start = time.perf_counter()
                result = contestant()
                seconds = time.perf_counter() - start
                best[name] = Timed(min(seconds, best[name].seconds), result)
                spent[name] += seconds
    return best


def print_table(header: list[str], rows: Iterable[list[str]]) -> None:
    """Print a Markdown table, each row as soon as it is ready."""
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()

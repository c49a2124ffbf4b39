"""`mlclass compare`."""

import json
import os
from argparse import Namespace
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from mlclass.cli.console import complain
from mlclass.files.sources import Source
from mlclass.lessons.lesson import Lesson
from mlclass.lessons.printing import describe
from mlclass.work.drivers import Driver, select_drivers


def compare(args: Namespace) -> int:
    results: dict[str, Any] = {}
    status, banner = 0, ""
    for driver in select_drivers(args.drivers, args.work):
        source = driver.source(args.data)
        if banner != driver.banner(source):
            print(("\n" if banner else "") + (banner := driver.banner(source)))
        results[driver.name], stopped = _compare(driver, source)
        status = max(status, stopped)

    verdicts = Counter(q["verdict"] for result in results.values() for q in result["quantities"])
    unfinished = [name for name, result in results.items() if result["error"]]
    passed = not unfinished and set(verdicts) == {"agrees"}
    summary = f"\n{verdicts['agrees']} agree, {verdicts['differs']} differ"
    if verdicts["no reference"]:
        summary += f", {verdicts['no reference']} have no reference for this data or these settings"
    print(f"{summary}; did not finish: {', '.join(unfinished)}." if unfinished else f"{summary}.")

    if args.json:
        report = json.dumps({"passed": passed, "drivers": results}, indent=2)
        Path(args.json).write_text(report + "\n", encoding="utf-8")
    return 0 if passed else max(status, 1)


def _compare(driver: Driver, source: Source) -> tuple[dict[str, Any], int]:
    """Run one driver unseen and print its record. Return that, and the status if it stopped."""
    print(f"\n{driver.name}")
    lesson = Lesson(driver.name, source)
    with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        stop = driver.play(lesson)
    for quantity in lesson.quantities:
        print(describe(quantity, missing="no reference"))
    if stop:
        complain(stop.message)
    result = {
        "data": source.description,
        "quantities": [quantity.to_json() for quantity in lesson.quantities],
        "error": stop.message.strip() if stop else None,
    }
    return result, stop.status if stop else 0

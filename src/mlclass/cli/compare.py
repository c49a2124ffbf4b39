"""`mlclass compare`."""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path
from typing import Any

from mlclass.cli.console import complain
from mlclass.cli.options import add_data, add_work
from mlclass.cli.run import mention_left_out
from mlclass.files.sources import Source
from mlclass.files.writing import check_writable, write_file
from mlclass.lessons.printing import describe
from mlclass.work.drivers import Driver, select_drivers


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("drivers", nargs="*", metavar="DRIVER", help="(default: all)")
    add_data(parser)
    add_work(parser)
    parser.add_argument("--json", metavar="FILE", type=Path, help="also write the results to FILE")


def main(args: Namespace) -> int:
    drivers, left_out = select_drivers(args.drivers, args.work, args.data)
    if args.json:
        check_writable(args.json, _is_report)

    results: dict[str, Any] = {}
    status, banner = 0, ""
    for driver in drivers:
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
    mention_left_out(left_out, args.data)

    if args.json:
        report = json.dumps({"passed": passed, "drivers": results, "left_out": left_out}, indent=2)
        write_file(args.json, f"{report}\n".encode(), _is_report)
    return 0 if passed else max(status, 1)


def _compare(driver: Driver, source: Source) -> tuple[dict[str, Any], int]:
    """Run one driver unseen and print its record. Return that, and the status if it stopped."""
    print(f"\n{driver.name}")
    quantities, stop = driver.play_silently(source)
    for quantity in quantities:
        print(describe(quantity, missing="no reference"))
    if stop:
        complain(stop.message)
    result = {
        "data": source.description,
        "quantities": [quantity.to_json() for quantity in quantities],
        "error": stop.message.strip() if stop else None,
    }
    return result, stop.status if stop else 0


def _is_report(content: bytes) -> bool:
    try:
        return set(json.loads(content).keys()) - {"left_out"} == {"passed", "drivers"}
    except (ValueError, AttributeError, RecursionError):
        return False

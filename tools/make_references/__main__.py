"""Rebuild the reference values that ship with mlclass.

    python -m tools.make_references COURSE_DATA [EXERCISE...] [--forget]

The drivers are run only to learn each quantity's name, loads and settings. The values come from the
oracles in this folder, and from the recorded results in tests/reference.
"""

import argparse
import json
from typing import Any

from mlclass.course import DOWNLOADS, EXERCISES, Exercise
from mlclass.files.sources import Source, open_source
from mlclass.lessons.references import FOLDER
from mlclass.work.drivers import Driver
from tools.make_references.oracles import expectations

Entry = dict[str, Any]


def entries_for(exercise: Exercise, driver: str, source: Source, *, course: bool) -> list[Entry]:
    quantities, stop = Driver(driver, exercise.folder, ours=True).play_silently(source)
    if stop:
        if not course or all(map(source.has, exercise.data)):
            raise SystemExit(stop.message)
        print(f"{stop.message}; so only its first {len(quantities)} quantities are rebuilt")
    expected = expectations(driver, source, course=course) if quantities else {}

    entries = []
    for quantity in quantities:
        if quantity.name not in expected:
            raise SystemExit(f"the oracle for {driver} has no value for {quantity.name!r}")
        data = {}
        for key, load in quantity.loads.items():
            # Where all that we know of the course's file is its blob id, ours is a rebuilt copy.
            checksum = exercise.data.get(key.split()[0], "") if course else ""
            data[key] = [load.fingerprint, *([checksum] if checksum.startswith("git:") else [])]
        about = {"name": quantity.name, "data": data, "settings": quantity.settings}
        entries.append(about | expected[quantity.name])
    return entries


def rebuild(exercise: Exercise, course: Source, *, forget: bool) -> None:
    path = FOLDER / f"{exercise.name}.json"
    earlier = json.loads(path.read_bytes()) if path.is_file() and not forget else {}
    blocks = []
    for driver in exercise.drivers:
        entries = entries_for(exercise, driver, course, course=True)
        entries += entries_for(exercise, driver, open_source(None), course=False)
        # Work folders have their own copy of the data, which a later release may have replaced.
        seen = {mark for entry in entries for mark in _marks(entry)}
        kept = [entry for entry in earlier.get(driver, []) if not _marks(entry) <= seen]
        lines = dict.fromkeys(json.dumps(entry) for entry in entries + kept)
        blocks.append(f'"{driver}": [\n  ' + ",\n  ".join(lines) + "\n]")
        print(f"{driver}: {len(lines)} references, of which {len(kept)} are kept for earlier data")
    path.write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")


def _marks(entry: Entry) -> set[str]:
    return {mark for marks in entry["data"].values() for mark in marks}


def main() -> None:
    by_name = {exercise.name: exercise for exercise in EXERCISES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("course_data", help="the folder with the course's files, or `course`")
    parser.add_argument("exercises", nargs="*", help="(default: all)")
    parser.add_argument(
        "--forget", action="store_true", help="drop the references for earlier, unreleased data"
    )
    args = parser.parse_args()
    if not set(args.exercises) <= set(by_name):
        parser.error(f"the exercises are {', '.join(by_name)}")
    for name in args.exercises or by_name:
        rebuild(by_name[name], open_source(args.course_data, DOWNLOADS), forget=args.forget)


if __name__ == "__main__":
    main()

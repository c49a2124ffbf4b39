"""Time mlclass beside its peers, check that the answers agree, and print the ratios as Markdown."""

import argparse
import random
from importlib import import_module

from mlclass.course import DOWNLOADS
from mlclass.files.sources import open_source

SECTIONS = ("svm", "l1", "commands", "busy", "formulas", "scaling", "files")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.benchmark", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--data", help="a folder with the data files (default: the bundled ones)")
    parser.add_argument(
        "--seed", type=int, help="for the problems of svm and l1 (default: a new one)"
    )
    args = parser.parse_args()
    if unknown := set(args.sections) - set(SECTIONS):
        parser.error(f"there is no section {min(unknown)}")
    seed = random.randrange(10**6) if args.seed is None else args.seed
    source = open_source(args.data, DOWNLOADS)
    for name in source.downloads:
        source.find(name)  # the sections read the folder, so the course's files must be in it
    for section in args.sections or SECTIONS:
        print(f"## {section}\n", flush=True)
        seeded = {"seed": seed} if section in ("svm", "l1") else {}
        import_module(f"tools.benchmark.{section}").run(source.folder, **seeded)


if __name__ == "__main__":
    main()

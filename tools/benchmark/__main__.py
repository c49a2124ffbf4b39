"""Time mlclass beside its peers, check that the answers agree, and print the ratios as Markdown."""

import argparse
from importlib import import_module

from mlclass.course import DOWNLOADS
from mlclass.files.sources import open_source

SECTIONS = ("svm", "l1", "commands", "formulas", "scaling", "files")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.benchmark", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--data", help="a folder with the data files (default: the bundled ones)")
    args = parser.parse_args()
    if unknown := set(args.sections) - set(SECTIONS):
        parser.error(f"there is no section {min(unknown)}")
    for section in args.sections or SECTIONS:
        print(f"## {section}\n", flush=True)
        import_module(f"tools.benchmark.{section}").run(open_source(args.data, DOWNLOADS).folder)


if __name__ == "__main__":
    main()

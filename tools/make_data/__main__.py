"""Rebuild the bundled data: python -m tools.make_data [--corpus DIR] [--out DIR]."""

import argparse
from pathlib import Path

from tools.make_data import ex1, ex2, ex5, ex6, spam
from tools.make_data.writing import Contents, write


def synthetic_files() -> dict[str, Contents]:
    """Return what each synthetic file holds, by file name."""
    return {
        "ex1data1.txt": ex1.profits(),
        "ex1data2.txt": ex1.houses(),
        "ex2data1.txt": ex2.admissions(),
        "ex2data2.txt": ex2.chips(),
        "ex5data1.mat": ex5.dam(),
        "ex6data1.mat": ex6.clusters_with_outlier(),
        "ex6data2.mat": ex6.winding_bands(),
        "ex6data3.mat": ex6.overlapping_classes(),
    }


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.make_data", description="Rebuild the bundled data sets."
    )
    parser.add_argument(
        "--corpus",
        type=Path,
        metavar="DIR",
        help=f"the unpacked npm package {spam.PACKAGE}; without it the spam files are left alone",
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        default=Path(__file__).parents[2] / "data",
        help="where to write (default: the project's data folder)",
    )
    options = parser.parse_args(arguments)
    try:
        files = spam.spam_files(options.corpus) if options.corpus else {}
        files |= synthetic_files()
        options.out.mkdir(parents=True, exist_ok=True)
        for name, contents in files.items():
            write(options.out / name, contents)
            print(f"wrote {options.out / name}")
    except (OSError, ValueError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()

"""Write the course's three file formats, so that equal contents give equal bytes."""

from pathlib import Path

import numpy as np

from mlclass import Array

Contents = Array | dict[str, Array] | list[str]

# Enough for ex1's profits, which are printed in dollars with six decimals but stored in $10,000s.
DECIMALS = 10

# A .mat file opens with 116 bytes of free text, where SciPy puts the platform and the time.
MAT_HEADER = b"MATLAB 5.0 MAT-file, written by mlclass".ljust(116)


def write(path: Path, contents: Contents) -> None:
    """Write named arrays as a .mat file, words as a vocabulary and an array as a table."""
    if isinstance(contents, dict):
        _write_mat(path, contents)
        return
    if isinstance(contents, list):
        lines = [f"{number}\t{stem}" for number, stem in enumerate(contents, start=1)]
    else:
        lines = [
            ",".join(np.format_float_positional(value, DECIMALS, trim="-") for value in row)
            for row in contents
        ]
    path.write_text("\n".join(lines) + "\n", encoding="ascii", newline="\n")


def _write_mat(path: Path, variables: dict[str, Array]) -> None:
    from scipy.io import savemat

    doubles = {name: array.astype(float).round(DECIMALS) for name, array in variables.items()}
    savemat(path, doubles, do_compression=True, oned_as="column")
    path.write_bytes(MAT_HEADER + path.read_bytes()[len(MAT_HEADER) :])

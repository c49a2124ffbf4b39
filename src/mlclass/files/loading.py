"""Octave's `load`: a table or a .mat file as float arrays."""

from pathlib import Path
from typing import Any

import numpy as np

from mlclass.files.text import read_text


def load(path: str | Path) -> Any:
    """Return a 2-D float array for a table, or a dict of them for a .mat file."""
    path = Path(path)
    if path.suffix.lower() == ".mat":
        from scipy.io import loadmat

        variables = loadmat(str(path))
        return {k: np.asarray(v, float) for k, v in variables.items() if not k.startswith("__")}
    return np.loadtxt(read_text(path).replace(",", " ").splitlines(), ndmin=2)

"""Octave's `load`: tell what a file is from its content, and hand it to the right reader."""

from pathlib import Path
from typing import Any

from mlclass.files.limits import read_bytes
from mlclass.files.matfiles import is_matfile, read_matfile
from mlclass.files.octave_text import is_octave_text, read_octave_text
from mlclass.files.tables import read_table
from mlclass.files.text import decode, refuse_stand_in

RESAVE = "load it in Octave or MATLAB and save it again with: save -v7 data.mat"
EXPORT = "save the sheet as CSV"

# How the formats that are not read begin, what they are and what to do instead.
OTHER_FORMATS = {
    b"Octave-1-": ("in Octave's -binary format", RESAVE),
    b"\x89HDF": ("in HDF5 format", RESAVE),
    b"MATLAB 7.3": ("in MATLAB's -v7.3 format", RESAVE),
    b"\x1f\x8b": ("compressed with gzip", f"unpack it, or {RESAVE}"),
    b"PK\x03\x04": ("a workbook or a zip archive", f"{EXPORT}, or unpack the archive"),
    b"\xd0\xcf\x11\xe0": ("an Excel workbook", EXPORT),
}


def load(path: str | Path) -> Any:
    """Return a 2-D float array for a table, or a dict of float arrays, by name, for a .mat file.

    A file that cannot be read with certainty raises ValueError. docs/files.md lists the forms.
    """
    path = Path(path).expanduser()
    raw = read_bytes(path)
    for start, (what, advice) in OTHER_FORMATS.items():
        if raw.startswith(start):
            raise ValueError(f"{path} is {what}, which cannot be read; {advice}")
    if is_matfile(raw):
        return read_matfile(raw, path)
    named_mat = path.suffix.lower() == ".mat"
    try:
        text = decode(raw, path)
    except ValueError:
        if not named_mat:
            raise
        text = ""
    refuse_stand_in(text, path)
    if is_octave_text(text):
        return read_octave_text(text, path)
    if named_mat:
        raise ValueError(
            f"{path} has no named variables: it is empty, damaged or in another format, "
            "such as -ascii; save them with: save -v7 data.mat X y"
        )
    return read_table(text, path)

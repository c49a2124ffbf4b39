"""A file is written whole or not at all, and never over other work."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from mlclass.files.writing import check_writable, write_file

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links, modes and /dev/stdout")


def is_report(content):
    return content.startswith(b"report")


@pytest.mark.parametrize("earlier", [None, b"", b"report 1"])
def test_a_new_an_empty_or_our_own_file_is_written(tmp_path, earlier):
    path = tmp_path / "out"
    if earlier is not None:
        path.write_bytes(earlier)
    write_file(path, b"report 2", is_report)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"report 2"]


@pytest.mark.parametrize(
    "attempt", [check_writable, lambda p, ours: write_file(p, b"report", ours)]
)
def test_other_work_is_refused(tmp_path, attempt):
    (tmp_path / "mine.py").write_bytes(b"J = 1")
    with pytest.raises(FileExistsError, match=r"mine\.py holds something other"):
        attempt(tmp_path / "mine.py", is_report)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"J = 1"]


@pytest.mark.parametrize("error", [KeyboardInterrupt, OSError(28, "No space left on device")])
@pytest.mark.parametrize("earlier", [[], [b"report 1"]])
def test_an_interrupted_write_leaves_things_as_they_were(tmp_path, monkeypatch, error, earlier):
    def half(path, content):
        with path.open("wb") as file:
            file.write(content[:3])
        raise error

    for content in earlier:
        (tmp_path / "out").write_bytes(content)
    monkeypatch.setattr(Path, "write_bytes", half)
    with pytest.raises((KeyboardInterrupt, OSError)):
        write_file(tmp_path / "out", b"report 2", is_report)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == earlier


def test_a_check_leaves_nothing_and_an_error_names_the_file(tmp_path):
    check_writable(tmp_path / "out", is_report)
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(FileNotFoundError) as caught:
        check_writable(tmp_path / "no" / "out", is_report)
    assert caught.value.filename == str(tmp_path / "no" / "out")


@posix
def test_a_link_and_a_mode_are_kept(tmp_path):
    (tmp_path / "real").write_bytes(b"report 1")
    (tmp_path / "real").chmod(0o600)
    (tmp_path / "link").symlink_to("real")
    write_file(tmp_path / "link", b"report 2", is_report)
    assert (tmp_path / "real").read_bytes() == b"report 2"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600


@posix
def test_standard_output_works_even_when_it_leads_to_a_file(tmp_path):
    code = (
        "from pathlib import Path; from mlclass.files.writing import write_file; print('a');"
        f"write_file(Path('/dev/stdout'), b'b'); write_file(Path({os.devnull!r}), b'c')"
    )
    with (tmp_path / "out").open("wb") as file:
        subprocess.run([sys.executable, "-c", code], stdout=file, check=True)
    assert (tmp_path / "out").read_bytes() == b"a\nb"

import hashlib
import io
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pooch
import pytest

from mlclass.files import course, sources
from mlclass.files.sources import open_source

FILES = {"/Exercise1/Data/ex1data1.txt": b"1,2\n" * 999, "/Exercise6/Data/vocab.txt": b"1\taa\n"}
FIRST, SECOND = FILES


def put(folder, name, text="1,2\n"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "ascii")
    return path.resolve()


def test_the_bundled_data_is_the_default():
    source = open_source(None)
    assert source.kind == "bundled"
    assert source.find("ex1data1.txt").parent == source.folder


def test_importing_loads_no_slow_library():
    code = "import sys, mlclass.files.sources; sys.exit(bool({'numpy', 'pooch'} & {*sys.modules}))"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_an_unpacked_course_folder(tmp_path):
    path = put(tmp_path, "machine-learning-ex1/ex1/ex1data1.TXT")
    put(tmp_path, "old/copy/of/ex1data1.txt")
    source = open_source(str(tmp_path))
    assert (source.kind, source.description) == ("folder", f"the files in {tmp_path}")
    assert source.find("ex1data1.txt") == path


def test_two_files_of_one_name_that_differ(tmp_path):
    one, other = put(tmp_path, "ex1data1.txt"), put(tmp_path, "b/ex1data1.txt", "1,3\n")
    with pytest.raises(ValueError, match="differ") as error:
        open_source(tmp_path).find("ex1data1.txt")
    assert str(one) in str(error.value) and str(other) in str(error.value)


def test_a_folder_never_gives_bundled_or_hidden_files(tmp_path):
    put(tmp_path, ".backup/ex1data1.txt")
    put(tmp_path, "venv/lib/site-packages/mlclass/data/ex1data1.txt")
    with pytest.raises(FileNotFoundError, match=r"there is no ex1data1\.txt in"):
        open_source(tmp_path).find("ex1data1.txt")


def test_the_search_is_bounded_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MAX_ENTRIES", 3)
    put(tmp_path, "a/b/c/far.txt")
    near = put(tmp_path, "near.txt")
    assert open_source(tmp_path).find("near.txt") == near
    with pytest.raises(FileNotFoundError, match="search ends after 3"):
        open_source(tmp_path).find("far.txt")


def test_what_is_no_folder(tmp_path):
    with pytest.raises(FileNotFoundError, match="there is no folder"):
        open_source(tmp_path / "absent")
    with pytest.raises(NotADirectoryError, match="name the folder"):
        open_source(put(tmp_path, "ex1data1.txt"))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.path not in self.server.files:
            return self.send_error(404)
        content = self.server.files[self.path]
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[: self.server.cut])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A server on this computer that stands in for the course's, and an empty cache."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.cut = dict(FILES), [], None
        server.cache = tmp_path / "my cache é" / "course"
        monkeypatch.setenv("MLCLASS_COURSE_URL", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("MLCLASS_CACHE", str(server.cache.parent))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def two_files(monkeypatch):
    checksums = {Path(url).name: hashlib.sha256(data).hexdigest() for url, data in FILES.items()}
    monkeypatch.setattr(course, "SHA256", checksums)


def test_everything_is_downloaded_once_and_quietly(server, two_files, capfd, monkeypatch):
    log = io.StringIO()
    monkeypatch.setattr(pooch.get_logger().handlers[0], "stream", log)
    assert open_source("course").kind == "course"
    assert open_source("course").find("vocab.txt").read_bytes() == FILES[SECOND]
    assert server.asked == [FIRST, SECOND]
    assert (*capfd.readouterr(), log.getvalue()) == ("", "", "")


def test_a_terminal_shows_progress(server, two_files, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stderr", Terminal())
    open_source("course")
    assert "0/2" in sys.stderr.getvalue()


def test_a_changed_file_is_fetched_again(server, two_files):
    open_source("course").find("vocab.txt").write_bytes(b"edited")
    assert open_source("course").find("vocab.txt").read_bytes() == FILES[SECOND]
    assert server.asked == [FIRST, SECOND, SECOND]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"files": {}}, "error 404"),
        ({"files": {FIRST: b"<html>Sign in"}}, "wrong checksum"),
        ({"cut": 100}, "connection failed|wrong checksum"),
    ],
)
def test_a_failed_download_leaves_nothing_and_can_be_repeated(server, two_files, fault, cause):
    vars(server).update(fault)
    with pytest.raises((OSError, ValueError), match=f"^.*({cause}).*try again.*--data DIR.*$"):
        open_source("course")
    assert not list(server.cache.iterdir())
    server.files, server.cut = FILES, None
    assert open_source("course").find("ex1data1.txt").read_bytes() == FILES[FIRST]


def test_a_server_that_does_not_answer(server, two_files, monkeypatch):
    server.shutdown()
    monkeypatch.setattr(course, "TIMEOUT", 0.05)
    with pytest.raises(ConnectionError, match="check your connection"):
        open_source("course")


def test_ctrl_c_leaves_no_partial_file(server, two_files, monkeypatch):
    def interrupted(self, url, target, *_):
        Path(target).write_bytes(b"1,")
        raise KeyboardInterrupt

    monkeypatch.setattr(pooch.HTTPDownloader, "__call__", interrupted)
    with pytest.raises(KeyboardInterrupt):
        open_source("course")
    assert not list(server.cache.iterdir())


def test_a_cache_that_cannot_be_written(server, two_files):
    server.cache.parent.write_bytes(b"a file in the way")
    with pytest.raises(OSError, match="set MLCLASS_CACHE"):
        open_source("course")


def test_the_real_files_have_the_checksums_and_addresses(server, course_data):
    patterns = {1: ["ex1*"], 2: ["ex2*"], 5: ["ex5*"], 6: ["ex6*", "email*", "spam*", "vocab*"]}
    server.files = {
        f"/Exercise{number}/Data/{path.name}": path.read_bytes()
        for number in patterns
        for pattern in patterns[number]
        for path in course_data.glob(pattern)
    }
    assert len(list(open_source("course").folder.iterdir())) == len(server.files) == 15

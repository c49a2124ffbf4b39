import hashlib
import io
import os
import shutil
import ssl
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec

import pytest

from mlclass.course import DOWNLOADS
from mlclass.files import download, sources
from mlclass.files.download import Download
from mlclass.files.sources import is_skipped, open_source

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


def test_a_folder_says_what_it_has(tmp_path):
    put(tmp_path, "ex1/EX1data1.txt")
    assert open_source(tmp_path).has("ex1data1.txt")
    assert not open_source(tmp_path).has("ex1data2.txt")


def test_which_folders_are_skipped():
    assert all(map(is_skipped, [".venv", "__pycache__", "site-packages"]))
    assert not is_skipped("ex1")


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
    pytest.importorskip("pooch")
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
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
def course(server):
    """The course's source, with one file known by its SHA-256 and one as git knows it."""
    downloads = {
        "ex1data1.txt": Download(FIRST[1:], hashlib.sha256(FILES[FIRST]).hexdigest()),
        "vocab.txt": Download(
            SECOND[1:], "git:665d84d2524ba7e89ab628148b90101068f750a5"
        ),  # from git hash-object
    }
    return open_source("course", downloads)


def test_only_what_is_asked_for_is_downloaded_once_and_quietly(server, course, capfd):
    assert course.has("vocab.txt") and not course.has("other.txt")
    assert server.asked == []
    assert course.find("vocab.txt").read_bytes() == FILES[SECOND]
    assert course.find("vocab.txt").parent == course.folder == server.cache
    assert server.asked == [SECOND]
    assert capfd.readouterr() == ("", "")


def test_an_undeclared_file_in_the_cache_is_not_the_courses(server, course):
    put(server.cache, "other.txt")
    with pytest.raises(FileNotFoundError, match="in the course's own files"):
        course.find("other.txt")


def test_a_terminal_shows_progress(course, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stderr", Terminal())
    course.find("vocab.txt")
    assert "Downloading vocab.txt" in sys.stderr.getvalue()


@pytest.mark.parametrize(("name", "url"), [("ex1data1.txt", FIRST), ("vocab.txt", SECOND)])
def test_a_changed_file_is_fetched_again(server, course, name, url):
    course.find(name).write_bytes(b"edited")
    assert course.find(name).read_bytes() == FILES[url]
    assert server.asked == [url, url]


@pytest.mark.parametrize(("name", "url"), [("ex1data1.txt", FIRST), ("vocab.txt", SECOND)])
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"files": {}}, "404.*Not Found"),
        ({"files": dict.fromkeys(FILES, b"<html>Sign in")}, "wrong checksum"),
        ({"cut": 3}, "broke off|wrong checksum"),
    ],
)
def test_a_failed_download_leaves_nothing(server, course, fault, cause, name, url):
    vars(server).update(fault)
    with pytest.raises((OSError, ValueError), match=f"^.*({cause}).*try again.*--data DIR.*$"):
        course.find(name)
    assert not list(server.cache.glob("*"))
    server.files, server.cut = FILES, None
    assert course.find(name).read_bytes() == FILES[url]


def test_a_server_that_does_not_answer(server, course, monkeypatch):
    server.shutdown()
    monkeypatch.setattr(download, "TIMEOUT", 0.05)
    with pytest.raises(ConnectionError, match=r"timed out.*check your connection"):
        course.find("vocab.txt")


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_an_untrusted_certificate_is_named_and_the_remedy_works(course, tmp_path, monkeypatch):
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    rest = "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
    subprocess.run(f"{request} {rest}".split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "certificate.pem", tmp_path / "key.pem")
    with HTTPServer(("127.0.0.1", 0), Handler) as secure:
        secure.files, secure.asked, secure.cut = FILES, [], None
        secure.socket = context.wrap_socket(secure.socket, server_side=True)
        monkeypatch.setenv("MLCLASS_COURSE_URL", f"https://127.0.0.1:{secure.server_port}")
        threading.Thread(target=secure.serve_forever, args=[0.01], daemon=True).start()
        try:
            with pytest.raises(ConnectionError, match=r"self.signed cert.*REQUESTS_CA_BUNDLE"):
                course.find("vocab.txt")
            monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "certificate.pem"))
            assert course.find("vocab.txt").read_bytes() == FILES[SECOND]
        finally:
            secure.shutdown()


@pytest.mark.parametrize(
    ("scheme", "cause"), [("socks5", "pip install pysocks"), ("http", "501.*the proxy failed")]
)
def test_a_proxy_that_cannot_be_used_is_named(server, course, monkeypatch, scheme, cause):
    if scheme == "socks5" and find_spec("socks"):
        pytest.skip("PySocks is installed")
    here = f"127.0.0.1:{server.server_port}"
    monkeypatch.delenv("no_proxy")
    monkeypatch.setenv("https_proxy", f"{scheme}://{here}")
    monkeypatch.setenv("MLCLASS_COURSE_URL", f"https://{here}")
    with pytest.raises(ConnectionError, match=cause):
        course.find("vocab.txt")


def test_ctrl_c_leaves_no_partial_file(server, course, monkeypatch):
    def interrupted(self, url, target, *_):
        target.write(b"1,")
        raise KeyboardInterrupt

    monkeypatch.setattr("pooch.HTTPDownloader.__call__", interrupted)
    with pytest.raises(KeyboardInterrupt):
        course.find("vocab.txt")
    assert not list(server.cache.glob("*"))


def test_a_cache_that_cannot_be_written(server, course):
    server.cache.parent.write_bytes(b"a file in the way")
    with pytest.raises(OSError, match="set MLCLASS_CACHE"):
        course.find("vocab.txt")


def test_the_real_files_have_the_checksums_and_addresses(server, course_data):
    patterns = {number: [f"ex{number}*"] for number in range(1, 9)}
    patterns[6] += ["email*", "spam*", "vocab*"]
    patterns[7] += ["bird*"]
    patterns[8] += ["movie*"]
    server.files = {
        f"/Exercise{number}/Data/{path.name}": path.read_bytes()
        for number in patterns
        for pattern in patterns[number]
        for path in course_data.glob(pattern)
    }
    names = [name for name in DOWNLOADS if (course_data / name).is_file()]
    assert len(names) >= 15
    for name in names:
        fetched = open_source("course", DOWNLOADS).find(name)
        assert fetched.read_bytes() == (course_data / name).read_bytes()


def test_a_copy_of_the_bundled_data_serves_exercise_4_too(tmp_path):
    put(tmp_path, "ex3data1.mat")
    assert not open_source(tmp_path).has("ex4data1.mat")
    put(tmp_path, "NOTICE.txt")
    assert open_source(tmp_path).find("ex4data1.mat").name == "ex3data1.mat"

import io
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
import scipy.io
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from mlclass import load
from mlclass.files.matfiles import read_matfile
from mlclass.files.octave_text import read_octave_text

SAVED = Path(__file__).parent / "octave-saved"
X = [[1, 2.5], [2, 1.5], [3, 3.25], [4, 0.5], [5, -1.75], [6, 0.1]]
Y = [[0], [0], [1], [0], [1], [1]]
KINDS = ["int32_y", "logical_y", "sparse_X"]
TYPES = {  # as make_types.m defines them
    "scalar": [[2.5]],
    "truth": [[1]],
    "small": [[-3]],
    "singles": [[1.5, 2], [3, 4]],
    "bytes": [[1, 2, 3], [4, 5, 6]],
    "truths": [[1, 0], [0, 0]],
    "odd": [[1, 3, 5, 7, 9]],
    "tenths": [[0, 0.1, 0.2, 0.3]],
    "down": [[5, 4, 3, 2, 1]],
    "found": [[2, 3]],
    "identity": np.eye(3),
    "diagonal": [[2, 0, 0], [0, 2, 0]],
    "shuffle": np.eye(3)[:, [1, 2, 0]],
    "nothing": np.zeros((0, 0)),
    "no_rows": np.zeros((0, 3)),
    "no_columns": np.zeros((3, 0)),
    "special": [[np.nan, np.inf, -np.inf, np.nan]],
    "few": [[0, 2], [3, 0], [0, 0]],
    "few_truths": [[0, 1], [1, 1]],
    "none": np.zeros((2, 3)),
    "shared": [[1, 2]],
}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="data.mat"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def assert_holds(variables, expected):
    assert variables.keys() == expected.keys()
    for name, value in expected.items():
        assert type(variables[name]) is np.ndarray
        np.testing.assert_array_equal(variables[name], np.array(value, float), name, strict=True)


def written(variables, **options):
    stream = io.BytesIO()
    scipy.io.savemat(stream, variables, **options)
    return stream.getvalue()


def compressed(v6):
    packed = zlib.compress(v6[128:])
    return v6[:128] + struct.pack("<2I", 15, len(packed)) + packed


@pytest.mark.parametrize(
    "name",
    ["v4", "v6", "v7", "default_text", *(f"{a}_{b}" for a in ("text", "v7") for b in KINDS)],
)
def test_formats_are_known_by_content(saved, name):
    path = SAVED / f"{name}.mat"
    assert_holds(load(str(path)), {"X": X, "y": Y})
    assert_holds(load(saved(path.read_bytes(), "data.txt")), {"X": X, "y": Y})


@pytest.mark.parametrize("form", ["text", "v6", "v7"])
def test_every_real_type_comes_back_as_dense_floats(form):
    assert_holds(load(SAVED / f"types_{form}.mat"), TYPES)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_octave_text_after_notepad(saved, encoding):
    text = (SAVED / "default_text.mat").read_text("ascii").strip().replace("\n", " \r\n")
    assert_holds(load(saved(text.encode(encoding))), {"X": X, "y": Y})


def test_a_table_may_have_a_comment_about_its_name(saved):
    assert load(saved("# name: houses\n1,2\n", "houses.txt")).tolist() == [[1, 2]]


@pytest.mark.parametrize("form", ["text", "v7"])
@pytest.mark.parametrize("kind", ["cell", "complex", "struct", "text"])
def test_another_type_is_named_when_it_is_asked_for(kind, form):
    variables = load(SAVED / f"other_{kind}_{form}.mat")
    assert_holds(variables, {"scalar": [[2.5]]})
    with pytest.raises(KeyError, match=rf"'odd_one' \(({kind}|string).*save -v7"):
        variables["odd_one"]
    with pytest.raises(ValueError, match=r"no variable X, only scalar$"):
        variables["X"]


@pytest.mark.parametrize("form", ["text", "v6", "v7"])
def test_a_workspace_gives_its_own_numbers_and_none_from_within_others(form):
    cube = np.arange(1, 25).reshape((2, 3, 4), order="F")
    expected = {"X": [[1, 2], [3, 4]], "y": [[0], [1]], "cube": cube, "bytes": cube, "last": [[9]]}
    assert_holds(load(SAVED / f"workspace_{form}.mat"), expected)


def test_a_workspace_that_ends_within_a_struct(saved):
    text = (SAVED / "workspace_text.mat").read_bytes()
    with pytest.raises(ValueError, match=r"damaged.*'record'"):
        load(saved(text[: text.index(b"# name: inner")]))


@pytest.mark.parametrize("options", [{"format": "4"}, {}])
def test_text_beside_numbers_and_alone(saved, options):
    assert_holds(load(saved(written({"note": "hi", "X": X}, **options))), {"X": X})
    with pytest.raises(ValueError, match=r"'note' \(text\)"):
        load(saved(written({"note": "hi"}, **options)))


@pytest.mark.parametrize("form", ["text", "v4", "v7"])
def test_the_last_value_that_was_appended_counts(form):
    assert_holds(load(SAVED / f"appended_{form}.mat"), {"X": [[5, 6, 7]], "was_text": [[8]]})


@pytest.mark.parametrize("name", ["ex5data1.mat", "ex1data1.txt"])
@pytest.mark.parametrize(
    ("content", "what"),
    [
        ('\n\n<!DOCTYPE html>\n<html lang="en">\n1,2', "a web page"),
        ("\ufeff<!-- saved from url -->\r\n<HTML>", "a web page"),
        ("404: Not Found", "error message"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 1321\n", "LFS pointer"),
    ],
)
def test_what_was_downloaded_in_place_of_the_file(saved, name, content, what):
    with pytest.raises(ValueError, match=f"{what}.*download the raw file"):
        load(saved(content, name))


@pytest.mark.parametrize("name", ["binary.mat", "hdf5.mat", "zipped.mat", "ascii_matrix.txt"])
def test_other_formats_are_refused(saved, name):
    with pytest.raises(ValueError, match="save -v7"):
        load(saved((SAVED / name).read_bytes()))


@pytest.mark.parametrize(
    "name",
    [
        "ex3weights",
        "ex5data1",
        "ex6data1",
        "ex6data2",
        "ex6data3",
        "spamTrain",
        "spamTest",
        "ex7data1",
        "ex7data2",
        "bird_small",
        "ex8data1",
        "ex8data2",
        "ex8_movies",
        "ex8_movieParams",
    ],
)
def test_the_course_files(course_data, name):
    path = course_data / f"{name}.mat"
    expected = scipy.io.loadmat(path)
    assert_holds(load(path), {k: v for k, v in expected.items() if not k.startswith("__")})


@pytest.mark.parametrize("options", [{"format": "4"}, {}, {"do_compression": True}])
def test_a_file_cut_anywhere_is_refused(saved, options):
    whole = written({"X": X}, **options)
    for length in range(len(whole)):
        with pytest.raises(ValueError, match=r"^.*data\.mat .*damaged.*$"):
            load(saved(whole[:length]))


@pytest.mark.parametrize("form", ["4", "5"])
@pytest.mark.parametrize("matrix", [np.eye(2), scipy.sparse.csc_matrix(np.eye(2))])
def test_no_wrong_byte_crashes(form, matrix):
    whole, refused = written({"X": matrix}, format=form), 0
    for at in range(128 if form == "5" else 4, len(whole)):
        for byte in (0, 8, 14, 255):
            try:
                variables = read_matfile(whole[:at] + bytes([byte]) + whole[at + 1 :], Path("f"))
            except ValueError as error:
                assert str(error).startswith("f") and "\n" not in str(error)
                refused += 1
            else:
                assert all(value.ndim == 2 for value in variables.values())
    assert refused


def test_a_wrong_byte_in_compressed_numbers_is_noticed(saved):
    content = bytearray(written({"X": np.random.default_rng(0).random(999)}, do_compression=True))
    content[-2000] ^= 1
    with pytest.raises(ValueError, match="damaged"):
        load(saved(content))


def huge_files():
    small, huge = struct.pack("<2i", 3, 7), struct.pack("<2i", 10**6, 10**6)
    v4, v6 = (written({"X": np.ones((3, 7))}, format=form).replace(small, huge) for form in "45")
    sparse = {"X": scipy.sparse.csc_matrix((10**9, 10))}
    yield from [v4, v6, compressed(v6), written(sparse), written(sparse, format="4")]
    for rest in [
        "matrix\n# rows: 1000000\n# columns: 1000000\n1 2",
        "int8 matrix\n# ndims: 2\n1000000 1000000\n1",
        "sparse matrix\n# nnz: 1\n# rows: 1000000\n# columns: 1000000\n1 1 1",
        "diagonal matrix\n# rows: 1\n# columns: 1000000000000\n1",
        "double_range\n# base, limit, increment\n1 1e12 1",
    ]:
        yield f"# name: X\n# type: {rest}\n"


@pytest.mark.parametrize("content", list(huge_files()), ids=range(10))
def test_a_small_file_that_declares_a_huge_matrix(saved, content):
    assert len(content) < 1000
    with pytest.raises(ValueError, match="limit of 100,000,000"):
        load(saved(content))


def test_compressed_content_far_beyond_its_declared_size(saved):
    with pytest.raises(ValueError, match="damaged"):
        load(saved(compressed(written({"X": X}) + bytes(10**7))))


@pytest.mark.parametrize(
    "rest",
    [
        "scalar",
        "matrix\n# rows: 2\n# columns: 2\n1 2",
        "matrix\n# rows: 2\n# columns: 2\n1 2 3\n4",
        "matrix\n# rows: 1\n# columns: 2\n1 2,5",
        "matrix\n# rows: -1\n# columns: 2\n1 2",
        "matrix\n# rows: 1\n1 2",
        "sparse matrix\n# nnz: 1\n# rows: 2\n# columns: 2\n0 1 5",
        "sparse matrix\n# nnz: 2\n# rows: 2\n# columns: 2\n1 1 5",
        "range\n# base, limit, increment\n1 Inf 1",
        "scalar\n1\n\n# name: y",
    ],
)
def test_damaged_octave_text(saved, rest):
    with pytest.raises(ValueError, match=r"damaged.*'X'"):
        load(saved(f"# name: X\n# type: {rest}\n"))


@given(arrays(float, array_shapes(min_dims=2, max_dims=2)))
def test_any_matrix_comes_back_from_each_text_layout(matrix):
    size = "# rows: {}\n# columns: {}\n".format(*matrix.shape)
    entries = [f"{i + 1} {j + 1} {matrix[i, j]:.17g}" for i, j in np.argwhere(matrix)]
    layouts = [
        f"matrix\n{size}" + "\n".join(" ".join(map(repr, row)) for row in matrix.tolist()),
        "matrix\n# ndims: 2\n{} {}\n".format(*matrix.shape) + "\n".join(map(str, matrix.T.flat)),
        f"sparse matrix\n# nnz: {len(entries)}\n{size}" + "\n".join(entries),
    ]
    text = "".join(f"# name: v{n}\n# type: {rest}\n\n\n" for n, rest in enumerate(layouts))
    assert_holds(read_octave_text(text, Path("f")), {"v0": matrix, "v1": matrix, "v2": matrix})


@given(st.data())
def test_octave_text_that_lost_a_line_of_numbers_is_refused(data):
    lines = (SAVED / "types_text.mat").read_text("ascii").split("\n")
    filled = [at for at, line in enumerate(lines) if line.strip() and line[0] != "#"]
    del lines[data.draw(st.sampled_from(filled))]
    with pytest.raises(ValueError, match="damaged"):
        read_octave_text("\n".join(lines), Path("f"))

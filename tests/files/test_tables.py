import os
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlclass import load
from mlclass.files.tables import read_table

SAVED = Path(__file__).parent / "octave-saved"
TABLE = [[6.5, -17.25, 0], [2104, 0.125, 1]]


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / "données 1.txt"
        path.write_bytes(text.encode(encoding))
        return path

    return save


@pytest.mark.parametrize(
    "text",
    [
        "6.5,-17.25,0\n2104,0.125,1",
        "6.5, -17.25 ,\t0\r\n2104, .125, +1\r\n\r\n",
        "6,5;-17,25;0\r2104;0,125;1\r;;\r;;\r",
        "6,5\t-17,25\t0\t\n \n2104\t1,25E-1\t1\t\n",
        "  6.5   -17.25 0\n2104\t0.125\t1\n",
        "6,5 −17,25 0\n2104 0,125 1\n",
        '"6,5","-17,25",0\n2104,"0,125",1\n',
        '"a, b";"c";"d"\n"6.5"; "-17.25";"0";""\n"2104";"0.125";"1";""\n"";"";"";""\n',
        "sep=;\nx1;x2;y\n6.5;-17.25;0\n2104;0.125;1\n\x1a",
        "Houses, 2024,,\nRows,2\nExported,2024-01-05\n,,\nx,y,z\nm²,%,-\n6.5,-17.25,0\n2104,.125,1",
        "Exam 1 Exam 2 Admitted\n------ ------ ---\n6.5 -17.25 0\n2104 0.125 1\n",
        "1st exam,2nd exam,pass\n6.5,-17.25,0\n2104,0.125,1\n",
        "2024 results\n6.5,-17.25,0\n2104,0.125,1\n",
        "#,x,y\n6.5,-17.25,0\n2104,0.125,1\n",
        '% 1,2\n####\n6.5,-17.25,0 % 5" tall\n#3,4,5\n  %\n%-- x\n2104,0.125,1# last\n## end',
        "6.5 -17.25 0;\n2104 0.125 1;\n",
    ],
)
def test_each_form_gives_the_same_numbers(saved, text):
    for end in ["\n", "\r\n", "\r"]:
        assert load(saved(text.replace("\n", end))).tolist() == TABLE


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        *(("Größe;Preis €;ok", name) for name in ["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
        ("", "utf-8-sig"),
        ("", "utf-16"),
        ("Größe;für;ok", "mac-roman"),
        ("Площадь;Цена;да", "cp1251"),
        ("Šťastný;ť;ano", "cp1250"),
        ("面積;価格;可", "cp932"),
    ],
)
def test_encodings(saved, header, encoding):
    text = f"{header}\r\n6,5;-17,25;0\r\n2104;0,125;1\r\n".lstrip()
    assert load(saved(text, encoding)).tolist() == TABLE


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("7", [[7]]),
        ("e1,e2\n1e1,2", [[10, 2]]),
        ("Size,# rooms\n852,2", [[852, 2]]),
        ("1;2", [[1, 2]]),
        ("1,5\n2,25", [[1, 5], [2, 25]]),
        ("My first data\n1,5\n2,25", [[1, 5], [2, 25]]),
        ('price\n"1,5"\n"2,25"', [[1.5], [2.25]]),
        ("1.234\n5.678", [[1.234], [5.678]]),
        ("1.234,5\n", [[1.234, 5]]),
        ("2104,3,399900\n1,234,567", [[2104, 3, 399900], [1, 234, 567]]),
        ("1,234;0,567", [[1.234, 0.567]]),
        ("1.234\t2.5", [[1.234, 2.5]]),
        ("2.1040;399.900", [[2.104, 399.9]]),
        ("1234,567;1", [[1234.567, 1]]),
    ],
)
def test_numbers_that_the_file_itself_settles(saved, text, expected):
    assert load(saved(text)).tolist() == expected


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("1,2,3\n4,,6", 2, 2, "empty"),
        ("1,2,3\n4,5,", 2, 3, "empty"),
        (",2,3\n4,5,6", 1, 1, "empty"),
        ("1\t\t3\n\t5\t6", 1, 2, "empty"),
        ("a,b,c\n1,2,\n4,5,", 2, 3, "empty"),
        ("# note\nx,y\n\n1,2\n3,4,5\n6,7", 5, 3, "has 3 cells but others have 2"),
        ("1\n2,3\n4,5", 1, 2, "has 1 cell but others have 2"),
        ("1,2\n3;4\n5,6", 2, 1, "'3;4' is not a number"),
        ("1,2\nx,y\n3,4", 2, 1, "'x' is not a number"),
        ("6.1o1,17.5\n5.5,9.1", 1, 1, "'6.1o1' is not a number"),
        ("x,y\nabc,17.5\n5.5,9.1", 2, 1, "put # in front"),
        ("6.1 17.5\n5.5,9.1\n8.5,13.6", 1, 1, "not a number"),
        ("about 1.5\n2.5", 1, 1, "not a number"),
        ("l.5\n2.5", 1, 1, "not a number"),
        ("$5,$6\n7,8", 1, 1, "not a number"),
        ("5 kg,6 kg\n7,8", 1, 1, "not a number"),
        ("n/a,n/a\n7,8", 1, 1, "not a number"),
        ("x,y\n1.5,yes\n2.5,no", 2, 2, "'yes' is not a number"),
        ("1,2\nNaN,4", 2, 1, "not a number"),
        ("1,inf\n3,4", 1, 2, "not a number"),
        ("1,2\n3,1e999", 2, 2, "too large"),
        ("1,2\n#DIV/0!,4", 2, 1, "not a number"),
        ("#N/A,2\n3,4", 1, 1, "not a number"),
        ("1;2\n#####;4", 2, 1, "not a number"),
        ("1,12%\n3,14%", 1, 2, "'12%' is not a number"),
        ("1;12 %\n3;14 %", 1, 2, "'12 %' is not a number"),
        ('1,2\n3,"4\n5",6', 2, 2, "not a number"),
        ('1;2\n3;"4;"', 2, 2, "not a number"),
        ("852;2\n2,104;3", 2, 1, "ambiguous"),
        ("852;2\n2.104;3", 2, 1, "ambiguous"),
        ("3\t399.900", 1, 2, "ambiguous"),
        ('3,"399,900"', 1, 2, "ambiguous"),
        ("1.234.567;2", 1, 1, "thousands"),
        ("1.234,5;2,5", 1, 1, "thousands"),
        ('"1,234.5",2.5', 1, 1, "thousands"),
        ("2\xa0104 3\n1\xa0600 3", 1, 1, "thousands"),
        ("1,5;2,5\n3,5;4.5", 2, 2, "decimal mark is the comma"),
        ("price\n1,5\n2,25", 2, 1, "decimal commas"),
        ("x,y\n1,5,2,25", 2, 1, "decimal commas"),
        ("1,5\n2,05", 2, 2, "decimal commas"),
        pytest.param("x,y\n" + "1,2\n" * 60_000 + "1,b\n", 60_002, 2, "'b'", id="far down"),
        pytest.param("1,2\n" * 25_001 + "1,2,3\n" * 9, 25_002, 3, "3 cells", id="second block"),
    ],
)
def test_a_fault_is_located(saved, text, line, column, cause, end):
    path = saved(text.replace("\n", end))
    where = re.escape(f"{path}, line {line}, column {column}: ")
    with pytest.raises(ValueError, match=f"^{where}.*{re.escape(cause)}.*$"):
        load(path)


@pytest.mark.parametrize("text", ["", "\n \n", "x,y\n", "# 1,2\n;;\n"])
def test_a_file_without_numbers(saved, text):
    with pytest.raises(ValueError, match="no rows of numbers"):
        load(saved(text))


def test_what_is_no_table_at_all(saved, tmp_path):
    with pytest.raises(ValueError, match="save the sheet as CSV"):
        load(saved("PK\x03\x04..."))
    with pytest.raises(ValueError, match="not plain text"):
        load(saved("1,2\n", "utf-16-le"))
    with pytest.raises(FileNotFoundError, match="there is no file"):
        load(tmp_path / "absent.txt")
    with pytest.raises(IsADirectoryError):
        load(tmp_path)


def test_a_file_over_the_limit_is_refused(saved, monkeypatch):
    path = saved("1,2")
    status = list(path.stat())
    status[6] = 250_000_001
    monkeypatch.setattr(Path, "stat", lambda *_, **__: os.stat_result(status))
    with pytest.raises(ValueError, match="limit of 250 MB"):
        load(path)


@pytest.mark.parametrize("name", ["ascii_matrix.txt", "ascii_double_matrix.txt", "csvwrite.csv"])
def test_tables_that_octave_wrote(name):
    assert load(SAVED / name)[3:].tolist() == [[4, 0.5, 0], [5, -1.75, 1], [6, 0.1, 1]]


def test_two_matrices_saved_as_one_ascii_file():
    with pytest.raises(ValueError, match="line 7, column 2"):
        load(SAVED / "ascii_X_y.txt")


@pytest.mark.parametrize("name", ["ex1data1", "ex1data2", "ex2data1", "ex2data2"])
def test_the_course_tables(course_data, name):
    path = course_data / f"{name}.txt"
    assert np.array_equal(load(path), np.loadtxt(path, delimiter=","))


@st.composite
def tables(draw):
    """Numbers, their cells and a delimiter. The last cell shows which the decimal mark is."""
    width = draw(st.integers(2, 4))
    number = st.integers(-9999, 9999) | st.floats(allow_nan=False, allow_infinity=False)
    rows = draw(st.lists(st.lists(number, min_size=width, max_size=width), min_size=3, max_size=6))
    rows[-1][-1] = 0.5
    delimiter, mark = (
        draw(st.sampled_from([",", ", ", ";", "\t", "  "])),
        draw(st.sampled_from(".,")),
    )
    quote = '"' if mark in delimiter else draw(st.sampled_from(["", '"']))
    return (
        rows,
        [[f"{quote}{x!r}{quote}".replace(".", mark) for x in row] for row in rows],
        delimiter,
    )


@settings(max_examples=200)
@given(tables(), st.lists(st.sampled_from(["", "# 1,2", "% c", "My data", "x1;x2"]), max_size=3))
def test_any_table_comes_back_exactly(table, above):
    rows, cells, delimiter = table
    text = "\n".join(above + [delimiter.join(row) for row in cells])
    assert read_table(text, Path("t")).tolist() == rows


@settings(max_examples=200)
@given(tables(), st.sampled_from(["x", "1o", "1..2", "--1", "NaN", "#REF!", "5%"]), st.data())
def test_any_spoilt_cell_is_found(table, typo, data):
    _, cells, delimiter = table
    line = data.draw(st.integers(0, len(cells) - 2))
    column = data.draw(st.integers(0, len(cells[0]) - 1))
    cells[line][column] = typo
    with pytest.raises(ValueError, match=f"^t, line {line + 1}, column {column + 1}: "):
        read_table("\n".join(delimiter.join(row) for row in cells), Path("t"))


@settings(max_examples=300)
@given(st.text('012.,;\t \r\n"-e#%x\xa0\x0c', max_size=20))
def test_any_text_gives_finite_numbers_or_one_line(text):
    try:
        table = read_table(text, Path("t"))
    except ValueError as error:
        assert re.fullmatch(r"t(, line \d+, column \d+: .+| has no rows of numbers)", str(error))
    else:
        assert table.ndim == 2 and table.size and np.isfinite(table).all()

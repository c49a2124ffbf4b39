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
        ("My first data\nx,y\n1,5\n2,25", [[1, 5], [2, 25]]),
        ("My first data\n1,2.5\n2,3.5", [[1, 2.5], [2, 3.5]]),
        ("sep=,\n1,5\n2,25", [[1, 5], [2, 25]]),
        ("Size,# rooms,price\n2104,3,399900", [[2104, 3, 399900]]),
        ("x y\n100 200\n300 400", [[100, 200], [300, 400]]),
        ("size rooms price\n2104 3 400\n1600 3 330", [[2104, 3, 400], [1600, 3, 330]]),
        ("RI,Na,missing\n1.5,13.6,0", [[1.5, 13.6, 0]]),
        ("x,y\n-,$\n1.5,2", [[1.5, 2]]),
        ('Houses\n""\nprice\n1.5', [[1.5]]),
        ("#X,Y\n1.5,2", [[1.5, 2]]),
        ('"1","5"\n"2","6"', [[1, 5], [2, 6]]),
        ("Report 2024\nprice\n1.5", [[1.5]]),
        ("#x,y\n#note\n1,2 #first\n#TODO: more\n#NOTE this one\n3,4", [[1, 2], [3, 4]]),
        ("a,b\n0,1\n2,3", [[0, 1], [2, 3]]),
        ("0\n1\n1\n0", [[0], [1], [1], [0]]),
        ("x,y\n,kg\n1,5.5\n2,6.5", [[1, 5.5], [2, 6.5]]),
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
        ("1,2\n3,4\n?,?\n5,6", 3, 1, "not a number"),
        *(
            (f"1;2\n{error};3\n4;5", 2, 1, "not a number")
            for error in ["#N/B", "#NÚM!", "#Н/Д", "#YOK", "#名前?", "#Fehler", "#DELING.DOOR.0!"]
        ),
        ("1;2;#N/B\n3;4;#N/B", 1, 3, "not a number"),
        ("1 2\n#ARVO! 3\n4 5", 2, 1, "not a number"),
        ("1  2\n#N/A  missing\n4  5", 2, 1, "not a number"),
        ("1.5\n#####\n2.5", 2, 1, "not a number"),
        ("1,2\n3,1.#INF", 2, 2, "not a number"),
        ("x,y,z\n1.5,2,unknown\nmissing,missing,missing\n1,2,3", 2, 3, "not a number"),
        ("1.5,2,oops\na,b,c\n1,2,3", 1, 3, "not a number"),
        ("x,y,z\noops,2\na,b,c\n1,2,3", 2, 1, "not a number"),
        *((f"x,y\n{word},{word}\n1,2", 2, 1, "not a number") for word in ["?", "-", "fehlt"]),
        ("x,y\n1.5 unknown\n1,2", 2, 1, "not a number"),
        ('x,y\n"",""\n1,2', 2, 1, "empty"),
        ("1;2\n#غير متاح;3\n4;5", 2, 1, "not a number"),
        ('1,2\n3,4\n"\n', 3, 1, "not a number"),
        ('1,2\n3,"4', 2, 2, "not a number"),
        ("price\n1.234,5\n2.345,6", 2, 1, "ambiguous"),
        ("price\nmissing\n1.5", 2, 1, "not a number"),
        ('a\n1.5\n""\n3.0', 3, 1, "empty"),
        ('a\n""\n1.5\n3.0', 2, 1, "empty"),
        ('a\n1.5\n3.0\n""\n', 4, 1, "empty"),
        ('1,2\n"",""\n3,4', 2, 1, "empty"),
        ('1,2\n3,4"5"', 2, 2, "not a number"),
        ("1 2\n3\xa0400\n5 6", 2, 1, "thousands"),
        ("0,1\n6.1,17.5\n5.5,9.1", 1, 1, "ambiguous"),
        ("0;1;2\n2104;3;399900", 1, 1, "ambiguous"),
        ("0\n6.1\n5.5", 1, 1, "ambiguous"),
        ("2019,2020\n6.1,17.5", 1, 1, "ambiguous"),
        ('"2019","2020"\n6.1,17.5', 1, 1, "ambiguous"),
        ('Sales\n"10","50"\n6.1,17.5', 2, 1, "ambiguous"),
        (",pop,profit\n7,6.1,17.5\n3,5.5,9.1", 2, 1, "index=False"),
        ('"pop" "profit"\n"1" 6.1 17.5\n"2" 5.5 9.1', 2, 1, "numbers the rows"),
        ("House price\n1,5\n2,25", 2, 1, "ambiguous"),
        ("price\n399 900\n329 900", 2, 1, "ambiguous"),
        ("House price\n399 900,5\n329 900", 2, 1, "ambiguous"),
        ("price\n1,234.5\n2,345.5", 2, 1, "ambiguous"),
        ("size,price\n2104,399,900\n1600,329,900", 2, 1, "ambiguous"),
        ("399 900\n329 000", 2, 2, "ambiguous"),
        ("x,y,class\n1.5,2,benign\n2.5,3,very malignant", 2, 3, "the column holds text"),
        ("class x\nbenign 1.5\nmalignant 2.5", 2, 1, "the column holds text"),
        pytest.param("x,y\n" + "1,2\n" * 60_000 + "1,b\n", 60_002, 2, "'b'", id="far down"),
        pytest.param('"1","2"\n' * 30_000 + '"3","4\n"', 30_001, 2, "not a", id="quoted blocks"),
        pytest.param("1,2\n" * 25_001 + "1,2,3\n" * 9, 25_002, 3, "3 cells", id="second block"),
    ],
)
def test_a_fault_is_located(saved, text, line, column, cause, end):
    path = saved(text.replace("\n", end))
    where = re.escape(f"{path}, line {line}, column {column}: ")
    with pytest.raises(ValueError, match=f"^{where}.*{re.escape(cause)}.*$"):
        load(path)


@pytest.mark.parametrize(
    "text",
    [
        ",pop,profit\n0,6.1,17.5\n1,5.5,9.1\n",
        "\tpop\tprofit\n0\t6.1\t17.5\n1\t5.5\t9.1\n",
        "Unnamed: 0,pop,profit\n0,6.1,17.5\n1,5.5,9.1\n",
        ",0,1\n0,6.1,17.5\n1,5.5,9.1\n",
        '"","pop","profit"\n"1",6.1,17.5\n"2",5.5,9.1\n',
        '"";"pop";"profit"\r\n"1";6,1;17,5\r\n"2";5,5;9,1\r\n',
    ],
)
def test_the_row_numbers_of_pandas_and_r_are_no_feature(saved, text):
    assert load(saved(text)).tolist() == [[6.1, 17.5], [5.5, 9.1]]


@pytest.mark.parametrize("text", ["", "\n \n", "x,y\n", "# 1,2\n;;\n", 'x,y\n,""'])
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
def tables(draw, narrowest=2):
    """Numbers, their cells and a delimiter. Two corners show the first row and the mark."""
    width = draw(st.integers(narrowest, 4))
    number = st.integers(-9999, 9999) | st.floats(allow_nan=False, allow_infinity=False)
    rows = draw(st.lists(st.lists(number, min_size=width, max_size=width), min_size=3, max_size=6))
    rows[0][0], rows[-1][-1] = -7.5, 0.5
    delimiter, mark = (
        draw(st.sampled_from([",", ", ", ";", "\t", "  "])),
        draw(st.sampled_from(".,")),
    )
    quote = '"' if mark in delimiter or width == 1 else draw(st.sampled_from(["", '"']))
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


JUNK = st.one_of(
    st.sampled_from(["?", "-", "---", "missing", "x", "NaN", "Total", "1o", "5%", "€5", '1"2"']),
    st.builds("#{}{}".format, st.text("ANÚÄДΔ名", min_size=1), st.sampled_from(["", "!", "/0!"])),
    st.text("abEXé€$*=<_Ж名", min_size=1, max_size=4),
)


@settings(max_examples=200)
@given(
    tables(narrowest=1),
    st.sampled_from(["", "My data"]),
    st.sampled_from(["\n", "\r\n"]),
    st.data(),
)
def test_a_junk_row_anywhere_below_the_first_is_refused(table, title, end, data):
    _, cells, delimiter = table
    junk = data.draw(st.lists(JUNK | st.just("3"), max_size=4))
    junk.insert(data.draw(st.integers(0, len(junk))), data.draw(JUNK))
    line = data.draw(st.integers(1, len(cells)))
    cells.insert(line, junk)
    with pytest.raises(ValueError, match=f"^t, line {line + 2}, "):
        read_table(end.join([title, *map(delimiter.join, cells)]), Path("t"))


@settings(max_examples=300)
@given(st.text('012.,;\t \r\n"-e#%x\xa0\x0c', max_size=20))
def test_any_text_gives_finite_numbers_or_one_line(text):
    try:
        table = read_table(text, Path("t"))
    except ValueError as error:
        assert re.fullmatch(r"t(, line \d+, column \d+: .+| has no rows of numbers)", str(error))
    else:
        assert table.ndim == 2 and table.size and np.isfinite(table).all()


@pytest.mark.parametrize("row", ["True,False", "yes,no"])
def test_truth_values_below_a_header_are_no_second_header(tmp_path, row):
    (tmp_path / "table.csv").write_text(f"x,y\n{row}\n1,0\n0,1\n")
    with pytest.raises(ValueError, match="line 2"):
        load(tmp_path / "table.csv")

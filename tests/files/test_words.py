"""The readers of emails, the vocabulary and the list of movies."""

from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlclass import read_email, read_vocabulary
from mlclass.files.movies import read_movies

BODY = "Café crème: it’s only €5 a day, " + "really " * 20 + "!\n"


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("words")

    def save(content, name="file.txt"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder / name

    return save


def message(body=BODY, **options):
    mail = EmailMessage()
    mail["Subject"] = "Hello"
    mail.set_content(body, **options)
    return mail


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["", "a", "é", "€5", "it’s", "$$$!!", "To: x\r\n\r\nA=20b", BODY])
def test_a_text_email_stands_as_it_is(saved, text, encoding):
    assert read_email(saved(text.encode(encoding))) == text


@given(st.text(st.characters(categories=["L", "M", "N", "S"]) | st.sampled_from(" \r\n.-")))
def test_any_utf8_text_comes_back(saved, text):
    assert read_email(saved(text)) == text


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "cp932", "gbk"])
def test_other_code_pages_keep_their_english_words(saved, encoding):
    assert read_email(saved("Привет buy now".encode(encoding))).endswith(" buy now")


@pytest.mark.parametrize(("name", "header"), [("a.txt", ""), ("a.eml", "To: x\n\n")])
def test_empty_emails_and_very_long_lines(saved, name, header):
    assert read_email(saved("", name)) == ""
    assert len(read_email(saved(header + " spam" * 2_000_000, name))) == 10_000_000


@pytest.mark.parametrize("charset", ["utf-8", "windows-1252"])
@pytest.mark.parametrize("cte", ["base64", "quoted-printable", "8bit"])
def test_an_eml_gives_its_decoded_body(saved, charset, cte):
    content = message(charset=charset, cte=cte).as_bytes().replace(b"\n", b"\r\n")
    assert read_email(saved(content, "mail.EML")) == BODY


@pytest.mark.parametrize("gap", "\t\xa0\u202f\u3000\f\u2028—–…")
def test_any_blank_or_dash_ends_a_word(saved, gap):
    assert read_email(saved(f"free{gap}money")) == "free money"
    mail = message(f"free{gap}money", cte="base64")
    assert read_email(saved(mail.as_bytes(), "mail.eml")).split(" ")[0] == "free"


@pytest.mark.parametrize("subtype", ["plain", "html"])
def test_text_after_an_inline_picture(saved, subtype):
    mail = message("before")
    mail.add_attachment(b"PNG", "image", "png", disposition="inline")
    mail.add_attachment("after", subtype, disposition="inline")
    mail.add_attachment("attached", filename="notes.txt")
    assert read_email(saved(mail.as_bytes(), "mail.eml")).split() == ["before", "after"]


@pytest.mark.parametrize(("charset", "codec"), [("Shift_JIS", "cp932"), ("big5", "big5")])
def test_8_bit_text_whose_second_bytes_are_ascii_letters(saved, charset, codec):
    text = "無料金 free" + "①髙" * (codec == "cp932")
    head = f"Content-Type: text/plain; charset={charset}\nContent-Transfer-Encoding: 8bit\n\n"
    for encoding in [codec, "utf-8-sig", "utf-16"]:
        assert read_email(saved((head + text).encode(encoding), "mail.eml")) == text


@pytest.mark.parametrize(
    ("charset", "cte"), [("koi8-r", "base64"), ("koi8-r", "8bit"), ("iso-2022-jp", "7bit")]
)
def test_an_eml_is_decoded_as_it_declares(saved, charset, cte):
    mail = message("Привет\n", charset=charset, cte=cte)
    assert read_email(saved(mail.as_bytes(), "mail.eml")) == "Привет\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_eml_after_notepad(saved, encoding):
    text = message(cte="quoted-printable").as_string().replace("\n", " \r\n")
    assert read_email(saved(text.encode(encoding), "a.eml")) == BODY


@pytest.mark.parametrize(("plain", "expected"), [(BODY, BODY), ("", "<b>rich</b>\n")])
def test_plain_text_comes_before_html_and_attachments_are_left_out(saved, plain, expected):
    mail = message(plain)
    mail.add_alternative("<b>rich</b>", subtype="html")
    mail.add_attachment("attached", filename="notes.txt")
    assert read_email(saved(mail.as_bytes(), "mail.eml")) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Content-Type: image/png\n\nabcd", "attachments only"),
        ("Content-Type: text/plain; charset=odd\n\nhi", "unknown encoding: odd"),
        (b"\xd0\xcf\x11\xe0\0\0", "not plain text"),
    ],
)
def test_an_email_that_cannot_be_read(saved, content, cause):
    with pytest.raises(ValueError, match=rf"mail\.eml .*{cause}"):
        read_email(saved(content, "mail.eml"))


@given(
    st.lists(st.text("abe019", min_size=1, max_size=5), min_size=1, unique=True),
    st.sampled_from(["{}\t{}", "  {}   {} ", "{},{},", '"{}";"{}"', "{}.\t{}", "{:E}\t{}"]),
    st.sampled_from(["", "number\tword\n", "# 2 words\nMy list of words\n\n"]),
    st.sampled_from(["\n", "\r\n", "\r", "\n;\n"]),
    st.sampled_from(["ascii", "utf-8-sig", "utf-16"]),
)
def test_any_vocabulary_comes_back(saved, words, form, above, end, encoding):
    text = above + end.join(form.format(n, word) for n, word in enumerate(words, 1))
    assert read_vocabulary(saved(text.encode(encoding))) == words


def test_a_word_that_a_spreadsheet_took_for_a_truth_value(saved):
    assert read_vocabulary(saved("1\ttrip\n2\tTRUE\n")) == ["trip", "true"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0\taa\n1\tab", "line 1: expected word number 1, but found 0"),
        ("1\taa\n3\tab", "line 2: expected word number 2, but found 3"),
        ("l\taa\n2\tab", "line 2: expected word number 1, but found 2"),
        ("1\taa\n2\n3\tac", "line 2: expected 2 and one word"),
        ("1\taa bb", "line 1: expected 1 and one word"),
        ("1\taa\n2\taa", "line 2: 'aa' is already on line 1"),
        ("1\taa\n2\t#NAME?", "line 2: .* is no stem"),
        ("aa\nab\n", "has no words"),
        ("", "has no words"),
    ],
)
def test_a_faulty_vocabulary(saved, text, cause):
    with pytest.raises(ValueError, match=cause):
        read_vocabulary(saved(text))


TITLES = ["Misérables, Les (1995)", "12 Angry Men (1957)", '"Up" Again; 2', "unknown", "unknown"]


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("form", ["{} {} \n", "{}\t{}\r\n", '{},"{}"\r\n'])
def test_a_list_of_movies(saved, form, encoding):
    titles = [title.replace('"', '""') for title in TITLES] if '"' in form else TITLES
    text = "".join(form.format(number, title) for number, title in enumerate(titles, 1))
    assert read_movies(saved(f"id title\n{text}".encode(encoding))) == TITLES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 Up\n3 Heat", "line 2: expected title number 2, but found 3"),
        ("1 Up\n2\n", "line 2: expected 2 and one title"),
        ("1 Up\nHeat\n", "line 2: expected 2 and one title"),
        ("Up\nHeat", "has no titles"),
        ("<!doctype html>\n1 Up", "a web page"),
    ],
)
def test_a_faulty_list_of_movies(saved, text, cause):
    with pytest.raises(ValueError, match=cause):
        read_movies(saved(text))


def test_the_course_movies(course_data):
    lines = (course_data / "movie_ids.txt").read_text("latin-1").splitlines()
    assert len(lines) == 1682
    assert read_movies(course_data / "movie_ids.txt") == [x.split(" ", 1)[1].strip() for x in lines]


def test_the_course_vocabulary_and_emails(course_data):
    path = course_data / "vocab.txt"
    assert read_vocabulary(path) == path.read_text("ascii").split()[1::2]
    for name in ["emailSample1", "emailSample2", "spamSample1", "spamSample2"]:
        path = course_data / f"{name}.txt"
        assert read_email(path).encode() == path.read_bytes()

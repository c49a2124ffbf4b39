"""Fill in a stub as a student would."""

import re
from textwrap import dedent, indent

from mlclass.course.catalogue import find_task
from mlclass.course.stubs import student_file


def path_of(folder, name):
    return folder / find_task(name)[0].name / f"{name}.py"


def write_answer(folder, name, body):
    stub = student_file(find_task(name)[0], name, solved=False)
    code = indent(dedent(body).strip("\n"), "    ")
    text = re.sub(r"^    raise NotImplementedError.*", lambda _: code, stub, flags=re.MULTILINE)
    path_of(folder, name).write_text(text, encoding="utf-8")


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")

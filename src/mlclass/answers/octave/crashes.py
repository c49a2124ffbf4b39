"""Turn what Octave says about an error into a `Crash` on a line of the student's own file."""

import re

from mlclass.answers.crash import MEMORY, SIGNATURE, Crash
from mlclass.answers.octave.staging import Stage, readable
from mlclass.answers.octave.tokens import signature, statements, tokenise

PARSE = "parse error"
NO_FUNCTION = "NoFunction"
_PARSE = re.compile(r"parse error(?: near line (\d+) of file [^\n]*?(\w+)\.m)?:?\s*([^\n]*)")


def unreadable(stage: Stage) -> Crash | None:
    """Why the answer's file cannot be called at all, if that shows without running it."""
    name = stage.task.name
    text = stage.own[name]
    code = [token for token in tokenise(text) if token.kind != "stop"]
    has_nul = "\0" in "".join(token.text for token in code).rstrip("\0")  # Octave skips such code
    if code and code[0].text == "function" and not has_nul:
        return None
    crash = Crash(NO_FUNCTION, f"{name}.m does not begin with a function", fatal=True, loading=True)
    return _placed(_with_nul(crash, text), stage, name, code[0].line if code else 1)


def located(crash: Crash, stage: Stage) -> Crash:
    """From the worker's crash, whose file is only the name of a function."""
    name, line, message = crash.file, crash.line, readable(crash.message)
    if parse := _PARSE.match(message):
        crash = crash._replace(kind=PARSE, message=parse[3], fatal=not name, loading=not name)
        if parse[2] in stage.own:
            name, line = parse[2], int(parse[1])
            crash = _with_nul(crash, stage.own[name])
        return _placed(crash, stage, name, line)

    message = re.sub(r" near line -?\d+,? column -?\d+", "", message)
    message = re.sub(r"\S*mlclass-\w+[/\\]oct-\w+[/\\]", "", message)  # the scratch folder
    crash = crash._replace(message=" ".join(message.split())[:400])
    if message.startswith("out of memory"):
        crash = crash._replace(kind=MEMORY, fatal=True)
    undefined = re.fullmatch(r"'(\w+)' undefined", message)
    if undefined and name in stage.own and (wipe := _wipe(stage.own[name], undefined[1], line)):
        line = wipe
    if not name and "called with too many inputs" in message:
        name = stage.task.name
        crash, line = crash._replace(kind=SIGNATURE), next(statements(stage.own[name]))[0].line
    return _placed(crash, stage, name, line)


def _wipe(text: str, name: str, used: int) -> int | None:
    """The line of a `clear` that takes away this argument before it is used."""
    _, parameters = signature(text) or ([], [])
    wipes = (first.line for first, *_ in statements(text) if first.text in ("clear", "clearvars"))
    return next((line for line in wipes if line <= used and name in parameters), None)


def _with_nul(crash: Crash, text: str) -> Crash:
    return crash._replace(kind=PARSE, message="it holds NUL bytes") if "\0" in text else crash


def _placed(crash: Crash, stage: Stage, name: str, line: int) -> Crash:
    if name not in stage.own:
        return crash._replace(file="", line=0)
    text = stage.own[name]
    if crash.kind == PARSE and "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
    lines = text.rstrip().split("\n")
    line = min(max(line, 1), len(lines))  # what is left open is found past the end
    code = "".join(
        filter(str.isprintable, readable(lines[line - 1]).expandtabs(1).replace("\xa0", "\ufffd"))
    )
    return crash._replace(file=str(stage.paths[name]), line=line, code=code.strip()[:200])

"""Make one call at the terminal, where the student can look round with Octave's `keyboard`."""

import os
import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from mlclass.answers.crash import WANTS_INPUT, Crash
from mlclass.answers.octave.confinement import GUARDS, handled, localised
from mlclass.answers.octave.program import OPTIONS, find_octave
from mlclass.answers.octave.staging import Stage
from mlclass.files.writing import write_file
from mlclass.lessons.wrapping import fill

_HOW = (
    "Octave runs a copy of your files, and stops at an error or at `keyboard`. Type a variable's "
    "name to see its value, `dbup` for the caller, `dbcont` to go on, `exit` to leave."
)
# debug_on_error works only at Octave's own prompt, and outside that dbquit aborts Octave.
_STOP = (
    "printf('error: %s\\n', mlclass_error.message); "
    "try, __db_next_breakpoint_quiet__(); end; keyboard; exit;"
)
_LEAVE = b"function dbquit(varargin)\n  exit\nend\n"


def at_terminal(stage: Stage, call: Sequence[str], crash: Crash | None) -> None:
    """`crash` is where that call is known to fail, if it does."""
    own = {name: localised(text) for name, text in stage.own.items()}
    if crash and not crash.fatal and (name := Path(crash.file).stem) in own:
        own[name] = handled(own[name], crash.line, _STOP)
    guards = {name: body for name, body in GUARDS.items() if WANTS_INPUT not in body}
    files = stage.files(own, guards)
    files |= {path.name: path.read_bytes() for path in stage.data()}
    files["dbquit.m"] = _LEAVE
    script = ["crash_dumps_octave_core(false);", "warning('off', 'all');", "cd copy", *call, ""]

    print(f"{fill(_HOW)}\n", flush=True)
    with TemporaryDirectory(prefix="mlclass-", ignore_cleanup_errors=True) as scratch:
        Path(scratch, "copy").mkdir()
        for name, content in files.items():
            write_file(Path(scratch, "copy", name), content)
        write_file(Path(scratch, "call.m"), "\n".join(script).encode())
        command = [find_octave(), *OPTIONS, "call.m"]
        with subprocess.Popen(command, bufsize=0, stdin=subprocess.PIPE, cwd=scratch) as octave:
            threading.Thread(target=_pass_on_typing, args=(octave.stdin,), daemon=True).start()
            octave.wait()


def _pass_on_typing(pipe: IO[bytes]) -> None:
    """At the end of its input, as after Ctrl-D, `keyboard` would go on prompting for ever."""
    with suppress(OSError, ValueError):  # Octave has finished
        with suppress(OSError):  # or there is nothing to read from
            while typed := os.read(0, 4096):
                pipe.write(typed)
        pipe.write(b"\nexit\n")

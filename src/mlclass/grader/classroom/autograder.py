"""An autograder for Gradescope: its two scripts, and this very mlclass."""

import io
import shlex
import zipfile
from collections.abc import Iterator, Sequence
from importlib.metadata import requires
from pathlib import Path

import mlclass
from mlclass.course import EXERCISES
from mlclass.files.sources import open_source

COMMENT = b"Written by mlclass gradescope"

# Gradescope unpacks the archive into /autograder/source, and copies run_autograder one level up.
_BEGINNING = """\
#!/usr/bin/env bash
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
for source in "$here" "$here/source" /autograder/source; do
  if [ -d "$source/packages/mlclass" ]; then break; fi
done
top=$(dirname "$source")
"""

SETUP = f"""{_BEGINNING}
missing=()
python3 -m pip --version >/dev/null 2>&1 || missing+=(python3-pip)
command -v octave-cli >/dev/null || missing+=(octave)  # for answers in Octave
if [ ${{#missing[@]}} -gt 0 ]; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${{missing[@]}}"
fi

# The default image has Python 3.10. uv fetches a newer one unless there is one already.
python3 -m pip install --quiet --upgrade --target "$top/uv" uv
export UV_PYTHON_INSTALL_DIR="$top/python"
"$top/uv/bin/uv" venv --no-project --allow-existing --python '>=3.11' "$top/env"
"$top/uv/bin/uv" pip install --compile-bytecode --python "$top/env" -r "$source/requirements.txt"
"$top/env/bin/python" -m compileall -q "$source/packages"
PYTHONPATH="$source/packages" "$top/env/bin/python" -P -m mlclass --help >/dev/null
"""

RUN = f"""{_BEGINNING}
export PYTHONPATH="$source/packages"
export MLCLASS_MEMORY_MB=550  # of the container's 768; the grader itself needs the rest
mkdir -p "$top/results"
cd "$top/submission"
# A part that fails is no failure of the autograder, and the results say what went wrong.
"$top/env/bin/python" -P -m mlclass check NAMES --json "$top/results/results.json" ||
  [ -s "$top/results/results.json" ]
"""


def autograder(names: Sequence[str]) -> bytes:
    """The zip file for the named exercises and tasks."""
    needed = (each for each in requires("mlclass") or () if "extra ==" not in each)
    texts = {
        "setup.sh": SETUP,
        "run_autograder": RUN.replace("NAMES", shlex.join(names)),
        "requirements.txt": "".join(f"{each}\n" for each in needed),
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = COMMENT
        for name, content in [*((n, text.encode()) for n, text in texts.items()), *_packages()]:
            info = zipfile.ZipInfo(name)
            info.create_system = 3  # Unix, whose permissions these are
            info.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def is_autograder(content: bytes) -> bool:
    return content.startswith(b"PK") and content.endswith(COMMENT)


def _packages() -> Iterator[tuple[str, bytes]]:
    folders = {"mlclass": Path(mlclass.__file__).parent, "mlclass/data": open_source(None).folder}
    folders |= {exercise.package: exercise.folder for exercise in EXERCISES}
    files = {
        f"packages/{name}/{path.relative_to(folder).as_posix()}": path
        for name, folder in folders.items()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not {"__pycache__", "images"} & set(path.relative_to(folder).parts)
    }
    return ((name, path.read_bytes()) for name, path in files.items())

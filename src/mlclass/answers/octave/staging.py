"""Choose the files that an answer is run with.

Octave never enters the answer's folder. It gets copies of the files that the answer names, and of
those that they name, in an empty folder of its own. So whatever is saved lands there, and the old
grader's code and tokens are out of reach.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from mlclass.answers.edits import changed
from mlclass.answers.octave.confinement import LASTING
from mlclass.answers.octave.tokens import signature, statements, tokenise, words
from mlclass.course.stubs import given_names
from mlclass.course.tasks import Task

STAND_INS = Path(__file__).with_name("stand_ins")
MAX_SOURCE = 1_000_000  # bytes of a .m file
MAX_DATA = 20_000_000  # bytes of a file that the code loads
OLD_GRADER = re.compile(r"(?:submit\w*|token)(?:\..*)?|lib", re.IGNORECASE)
# The course's own are slow and random, so with them no mark could be repeated.
ALWAYS_OURS = ("svmTrain", "svmPredict")
_WORK = {"svmTrain": 2500, "getVocabList": 4000, "porterStemmer": 1000}  # as in an Attempt
VOCABULARY = "vocab.txt"  # where any getVocabList finds the words that a task supplies


def source_of(path: Path) -> str:
    """The file with a character for each byte, so that any encoding reaches Octave as it was."""
    with path.open(encoding="latin-1") as file:
        return file.read(MAX_SOURCE).removeprefix("\xef\xbb\xbf") + "\n"


def readable(text: str) -> str:
    """Such text, for people."""
    return text.encode("latin-1", "replace").decode(errors="replace")


@dataclass(frozen=True)
class Stage:
    task: Task
    path: Path
    stand_ins: Collection[str]

    @cached_property
    def paths(self) -> dict[str, Path]:
        """The file of each function that can be reached from the answer, Octave's own aside."""
        paths, waiting = {self.task.name: self.path}, [self.path]
        while waiting:
            for name in sorted(words(source_of(waiting.pop())) - paths.keys()):
                if path := self._file_of(name):
                    paths[name] = path
                    waiting.append(path)
        return paths

    @cached_property
    def own(self) -> dict[str, str]:
        """The source of each of those that is the student's."""
        return {n: source_of(path) for n, path in self.paths.items() if path.parent != STAND_INS}

    @cached_property
    def words(self) -> set[str]:
        return set().union(*map(words, self.own.values()))

    @property
    def lacking(self) -> set[str]:
        """The functions that it calls and that only we have."""
        return self.paths.keys() - self._beside.keys()

    @property
    def changes_octave(self) -> bool:
        return bool(self.words & LASTING)

    def files(self, own: Mapping[str, str], guards: Mapping[str, str]) -> dict[str, bytes]:
        """All that goes into the scratch folder, with these texts for the student's functions."""
        texts = {
            name: f"function varargout = {name}(varargin)\n  {guards[name]}\nend\n"
            for name in sorted(self.words & guards.keys())
        }
        texts |= {name: self._noting(name) for name in self.paths if name not in own} | dict(own)
        files = {f"{name}.m": text.encode("latin-1") for name, text in texts.items()}
        for name in self.task.supplied.values():
            numbered = enumerate(self.task.optional[name], start=1)
            files[VOCABULARY] = "".join(f"{i}\t{word}\n" for i, word in numbered).encode()
        return files

    def data(self) -> list[Path]:
        """The other files of its folder that the code names."""
        return [
            path
            for path in _files_in(self.path.parent)
            if path.suffix in (".mat", ".txt", ".csv", ".dat")
            and any(path.stem in text for text in self._strings)
            and not (self.task.supplied and path.name == VOCABULARY)
            and path.stat().st_size <= MAX_DATA
        ]

    def _file_of(self, name: str) -> Path | None:
        task, theirs, ours = self.task, self._beside.get(name), STAND_INS / f"{name}.m"
        if name not in self._helpers:
            return theirs
        watched = (helper for helper, _ in task.watched.values())
        replaced = {*self.stand_ins, *ALWAYS_OURS, *watched}
        if given_names(task.exercise) <= replaced:
            replaced.add("fmincg")  # a given file in Octave, and part of mlclass in Python
        return ours if name in replaced or not theirs else theirs

    @cached_property
    def _helpers(self) -> set[str]:
        allowed = {"fmincg", *given_names(self.task.exercise), *self.task.uses}
        return allowed & {path.stem for path in STAND_INS.iterdir()}

    @cached_property
    def _beside(self) -> dict[str, Path]:
        """The functions in its folder, and in those that it adds to Octave's path."""
        home, source = self.path.parent, source_of(self.path)
        added = re.findall(r"""^[^%#\n]*\baddpath\b[^'"\n]*['"]([^'"\n]+)""", source, re.MULTILINE)
        inner = [
            each for each in map(Path, added) if not any(map(OLD_GRADER.fullmatch, each.parts))
        ]
        folders = [*(home / each for each in inner), home, home / "private"]
        return {p.stem: p for folder in folders for p in _files_in(folder) if p.suffix == ".m"}

    @cached_property
    def _strings(self) -> list[str]:
        tokens = (token for text in self.own.values() for token in tokenise(text))
        return [token.text for token in tokens if token.kind == "string"]

    def _noting(self, name: str) -> str:
        """One of our functions, which notes that it was called and with which watched values."""
        text = source_of(self.paths[name])
        _, parameters = signature(text) or ([], [])
        notes = (
            f"global mlclass_used mlclass_watched mlclass_work; mlclass_used.{name} = true; "
            f"mlclass_work = sum([mlclass_work, {_WORK.get(name, 100)}]);"
        )
        for key, (helper, place) in self.task.watched.items():
            if helper == name:  # if the value is no number, the function itself will say so
                notes += f" try, mlclass_watched.{key}(end + 1) = {parameters[place]}; end;"
        return changed(text, [next(statements(text))[-1].followed_by(notes)])


def _files_in(folder: Path) -> Iterator[Path]:
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    return (path for path in paths if not OLD_GRADER.fullmatch(path.name) and path.is_file())

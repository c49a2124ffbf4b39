"""Make calls in the one Octave process that serves a grader. runtime/ holds its other end."""

import shutil
import tempfile
import weakref
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mlclass.answers.edits import Repair, by_file, changed
from mlclass.answers.interface import Attempt, Outcome, Run
from mlclass.answers.octave.confinement import GUARDS, confined, counted_passes
from mlclass.answers.octave.crashes import located
from mlclass.answers.octave.program import OPTIONS, find_octave
from mlclass.answers.octave.spelling import literal
from mlclass.answers.octave.staging import Stage, readable
from mlclass.answers.octave.tokens import signature
from mlclass.answers.process import Child, Runner
from mlclass.answers.replies import attempts_in, run_in
from mlclass.course.kinds import Case

RUNTIME = Path(__file__).with_name("runtime")
SHARE = 0.9  # of the time limit; a loop then stops itself, on its line, before it is killed

_scratch: weakref.WeakKeyDictionary[Runner, str] = weakref.WeakKeyDictionary()


@dataclass(frozen=True)
class Calls:
    """Some calls of a staged answer, ready to be made with one text of it or another."""

    runner: Runner
    stage: Stage
    arguments: Sequence[Case]

    def run(self, own: Mapping[str, str]) -> Run:
        """With these texts for the student's functions."""
        request = self._request(own)
        run = run_in(_child(self.runner), request, len(self.arguments), self.runner.time_limit)
        return Run([*map(self._for_people, run.outcomes)], set(run.stood_in))

    def attempt(self, repairs: Sequence[Repair], allowance: int) -> list[Attempt]:
        sources = {name: readable(text) for name, text in self.stage.own.items()}

        def files_of(repair: Repair, before: Repair) -> list[tuple[str, str]]:
            """Those that it changes, and those that the one before it changed."""
            edited = {Path(file).stem: changes for file, changes in by_file(repair).items()}
            names = {*edited, *(Path(edit.file).stem for edit in before)}
            return [
                (name, changed(text, [*edited.get(name, ()), *counted_passes(text)]))
                for name, text in sources.items()
                if name in names
            ]

        def request_for(first: int) -> bytes:
            edited = [*map(files_of, repairs[first:], [(), *repairs[first:]])]
            return self._request(self.stage.own, repairs=edited, allowance=allowance)

        made = attempts_in(_child(self.runner), request_for, len(repairs), len(self.arguments))
        return [Attempt([*map(self._for_people, outcomes)], work) for outcomes, work in made]

    def _request(self, own: Mapping[str, str], **more: object) -> bytes:
        """The length in ten digits, and then an expression for a struct."""
        runner, stage, task = self.runner, self.stage, self.stage.task
        guards = GUARDS | {"keyboard": ""} if runner.skip_breakpoints else GUARDS
        files = stage.files({name: confined(text) for name, text in own.items()}, guards)
        declared, _ = signature(own[task.name]) or ([], [])
        outputs = [*declared, *task.returns] if "varargout" in declared else declared
        expression = literal(
            {
                "name": task.name,
                "outputs": outputs[: len(task.returns)],
                "calls": [list(each.values()) for each in self.arguments],
                "files": list(files.items()),
                "data": [(path.name, str(path)) for path in stage.data()],
                "functions": [Path(name).stem for name in files],
                "own": list(own),
                "watched": list(task.watched),
                "seconds": SHARE * runner.time_limit,
                "spent": stage.changes_octave,
            }
            | more
        )
        return f"{len(expression):010}{expression}".encode("ascii")

    def _for_people(self, outcome: Outcome) -> Outcome:
        crash = outcome.crash and located(outcome.crash, self.stage)
        return replace(outcome, crash=crash, printed=readable(outcome.printed))


def _child(runner: Runner) -> Child:
    if runner not in _scratch:
        _scratch[runner] = tempfile.mkdtemp(prefix="mlclass-")
        weakref.finalize(runner, shutil.rmtree, _scratch[runner], ignore_errors=True)
    # It leaves the current folder first: that may be the student's, with any function in it.
    start = "cd(getenv('MLCLASS_SCRATCH')); addpath(getenv('MLCLASS_RUNTIME')); mlclass_serve()"
    environment = {
        "MLCLASS_SCRATCH": _scratch[runner],
        "MLCLASS_RUNTIME": str(RUNTIME),
        "OCTAVE_PATH": "",
    }
    return runner.child((find_octave(), *OPTIONS, "--eval", start), environment)

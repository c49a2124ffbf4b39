"""An answer in Octave: a function's .m file."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mlclass.answers.conventions import OCTAVE, Convention
from mlclass.answers.crash import short_path
from mlclass.answers.edits import Repair
from mlclass.answers.interface import Attempt, Outcome, Run, Survey, Topic
from mlclass.answers.octave.advice import REMEDIES, advise, is_for_matlab
from mlclass.answers.octave.crashes import unreadable
from mlclass.answers.octave.debugging import at_terminal
from mlclass.answers.octave.editing.proposals import OUTSIDE, survey_of
from mlclass.answers.octave.session import Calls
from mlclass.answers.octave.sizes import reporting, sizes_on_line
from mlclass.answers.octave.spelling import literal, spell_call, spell_supplier
from mlclass.answers.octave.staging import STAND_INS, Stage, source_of
from mlclass.answers.process import Runner
from mlclass.answers.stubs import is_untouched
from mlclass.course.kinds import Case
from mlclass.course.tasks import Task


@dataclass
class OctaveAnswer:
    task: Task
    runner: Runner
    path: Path
    base: Path | None = None  # the folder that paths are shown from, if not the current one

    language = "octave"
    conventions = (OCTAVE,)
    foreign = True
    explain = staticmethod(advise)

    @property
    def place(self) -> str:
        return short_path(self.path, self.base)

    def call(
        self, cases: Sequence[Case], convention: Convention, stand_ins: Collection[str]
    ) -> Run:
        calls = self._calls(cases, convention, stand_ins)
        stage = calls.stage
        if crash := unreadable(stage):
            return Run([Outcome(crash)] * len(cases))
        run = calls.run(stage.own)
        crashes = [outcome.crash for outcome in run.outcomes if outcome.crash]
        if not crashes or any(crash.fatal for crash in crashes):
            return run
        outcomes = map(_with_sizes, run.outcomes, _reports(calls), [stage] * len(cases))
        # A stand-in that is given too many arguments fails before it can note the call.
        return Run([*outcomes], {*run.stood_in, *(stage.paths.keys() - stage.own.keys())})

    def survey(self, case: Case, convention: Convention, stand_ins: Collection[str]) -> Survey:
        calls = self._calls([case], convention, stand_ins)
        if calls.stage.words & OUTSIDE or unreadable(calls.stage):
            return Survey({}, [])
        (seen,) = _reports(calls)
        if seen.crash and is_for_matlab(seen.crash):
            return Survey({}, [])
        return survey_of(calls.stage, seen)

    def attempt(
        self,
        repairs: Sequence[Repair],
        cases: Sequence[Case],
        convention: Convention,
        stand_ins: Collection[str],
        allowance: int,
    ) -> Sequence[Attempt]:
        return self._calls(cases, convention, stand_ins).attempt(repairs, allowance)

    def debug(self, case: Case, convention: Convention, stand_ins: Collection[str]) -> None:
        crash = self.call([case], convention, stand_ins).outcomes[0].crash
        stage = Stage(self.task, self.path, stand_ins)
        at_terminal(stage, self._call_lines(case, convention), crash)

    def untouched(self) -> bool | None:
        return is_untouched(source_of(self.path), "%#")

    def spell(self, case: Case, convention: Convention) -> list[str]:
        task = self.task
        folder = Path(short_path(self.path.parent, self.base)).as_posix()
        lines = [] if folder == "." else [f"addpath({literal(folder)});"]
        if lacking := Stage(task, self.path, ()).lacking - task.supplied.keys():
            ours = literal(STAND_INS.as_posix())
            lines.append(f"addpath({ours}, '-end');  % for {', '.join(sorted(lacking))}")
        for helper, name in task.supplied.items():
            lines += spell_supplier(helper, task.optional[name])
        lines += self._call_lines(case, convention)
        return [*lines, *(f"clear {helper}" for helper in task.supplied)]

    def remedy(self, topic: Topic) -> str:
        return REMEDIES[topic]

    def _calls(
        self, cases: Sequence[Case], convention: Convention, stand_ins: Collection[str]
    ) -> Calls:
        arguments = [convention.arguments(self.task, case) for case in cases]
        return Calls(self.runner, Stage(self.task, self.path, stand_ins), arguments)

    def _call_lines(self, case: Case, convention: Convention) -> list[str]:
        task = self.task
        return spell_call(task.name, convention.arguments(task, case), list(task.returns))


def _reports(calls: Calls) -> Sequence[Outcome]:
    """The same calls, of a copy that reports the sizes of its variables."""
    return calls.run({n: reporting(n, text) for n, text in calls.stage.own.items()}).outcomes


def _with_sizes(outcome: Outcome, report: Outcome, stage: Stage) -> Outcome:
    crash = outcome.crash
    if not (crash and crash.file and crash == report.crash):
        return outcome
    name = Path(crash.file).stem
    sizes = sizes_on_line(name, stage.own[name], crash.line, report.watched)
    return replace(outcome, crash=crash._replace(shapes=sizes))

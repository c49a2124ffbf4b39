"""An answer in Octave: a function's .m file."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mlclass.answers.conventions import OCTAVE, Convention
from mlclass.answers.crash import short_path
from mlclass.answers.edits import Repair
from mlclass.answers.interface import Attempt, Outcome, Run, Survey, Topic
from mlclass.answers.octave.advice import REMEDIES, advise
from mlclass.answers.octave.confinement import GUARDS, confined
from mlclass.answers.octave.crashes import located, unreadable
from mlclass.answers.octave.debugging import at_terminal
from mlclass.answers.octave.session import as_request, octave_child
from mlclass.answers.octave.spelling import literal, spell_call, spell_supplier
from mlclass.answers.octave.staging import STAND_INS, Stage, readable, source_of
from mlclass.answers.octave.tokens import signature
from mlclass.answers.process import Runner
from mlclass.answers.replies import run_in
from mlclass.answers.stubs import is_untouched
from mlclass.course.kinds import Case
from mlclass.course.tasks import Task

SHARE = 0.9  # of the time limit; a loop then stops itself, on its line, before it is killed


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
        child, task = octave_child(self.runner), self.task
        stage = Stage(task, self.path, stand_ins)
        if crash := unreadable(stage):
            return Run([Outcome(crash)] * len(cases))

        files = stage.files(
            {name: confined(text) for name, text in stage.own.items()}, self._guards
        )
        request = as_request(
            name=task.name,
            outputs=self._outputs(stage),
            calls=[list(convention.arguments(task, case).values()) for case in cases],
            files=list(files.items()),
            data=[(path.name, str(path)) for path in stage.data()],
            functions=[Path(name).stem for name in files],
            own=list(stage.own),
            watched=list(task.watched),
            seconds=SHARE * self.runner.time_limit,
            spent=stage.changes_octave,
        )
        run = run_in(child, request, len(cases), self.runner.time_limit)
        outcomes = [
            replace(
                each,
                crash=each.crash and located(each.crash, stage),
                printed=readable(each.printed),
            )
            for each in run.outcomes
        ]
        return Run(outcomes, set(run.stood_in))

    def survey(self, case: Case, convention: Convention, stand_ins: Collection[str]) -> Survey:
        return Survey({}, [])

    def attempt(
        self,
        repairs: Sequence[Repair],
        cases: Sequence[Case],
        convention: Convention,
        stand_ins: Collection[str],
        allowance: int,
    ) -> Sequence[Attempt]:
        return []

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

    @property
    def _guards(self) -> Mapping[str, str]:
        return GUARDS | {"keyboard": ""} if self.runner.skip_breakpoints else GUARDS

    def _call_lines(self, case: Case, convention: Convention) -> list[str]:
        task = self.task
        return spell_call(task.name, convention.arguments(task, case), list(task.returns))

    def _outputs(self, stage: Stage) -> list[str]:
        """Its own names for as many of the task's outputs as it has."""
        declared, _ = signature(stage.own[self.task.name]) or ([], [])
        wanted = list(self.task.returns)
        return (declared + wanted if "varargout" in declared else declared)[: len(wanted)]

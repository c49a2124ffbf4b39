"""An answer in Octave: a function's .m file."""

import subprocess
import sys
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from mlclass.answers.conventions import OCTAVE, Convention
from mlclass.answers.crash import short_path
from mlclass.answers.interface import Outcome, Run, Topic
from mlclass.answers.octave.advice import REMEDIES, advise
from mlclass.answers.octave.crashes import located, unreadable
from mlclass.answers.octave.program import OPTIONS, find_octave
from mlclass.answers.octave.session import as_request, octave_child
from mlclass.answers.octave.spelling import literal, spell_call, spell_supplier
from mlclass.answers.octave.staging import STAND_INS, Stage, readable, source_of
from mlclass.answers.octave.tokens import signature
from mlclass.answers.process import Runner
from mlclass.answers.replies import run_in
from mlclass.answers.stubs import is_untouched
from mlclass.course.kinds import Case
from mlclass.course.tasks import Task
from mlclass.files.writing import write_file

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

        files = stage.files()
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

    def debug(self, case: Case, convention: Convention, stand_ins: Collection[str]) -> None:
        stage = Stage(self.task, self.path, stand_ins)
        script = ["crash_dumps_octave_core(false);", "debug_on_error(true);"]
        script += self._call_lines(case, convention)
        files = stage.files(guarded=False) | {path.name: path.read_bytes() for path in stage.data()}
        files["mlclass_debug.m"] = "\n".join([*script, ""]).encode()
        print(
            "Octave runs a copy of your files, and stops at an error or at `keyboard`. Type a "
            "variable's\nname to see its value, `dbup` for the caller, `dbquit` to leave.\n"
        )
        sys.stdout.flush()
        with TemporaryDirectory(prefix="mlclass-", ignore_cleanup_errors=True) as scratch:
            for name, content in files.items():
                write_file(Path(scratch, name), content)
            subprocess.run([find_octave(), *OPTIONS, "mlclass_debug.m"], cwd=scratch, check=False)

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

    def _call_lines(self, case: Case, convention: Convention) -> list[str]:
        task = self.task
        return spell_call(task.name, convention.arguments(task, case), list(task.returns))

    def _outputs(self, stage: Stage) -> list[str]:
        """Its own names for as many of the task's outputs as it has."""
        declared, _ = signature(stage.own[self.task.name]) or ([], [])
        wanted = list(self.task.returns)
        return (declared + wanted if "varargout" in declared else declared)[: len(wanted)]

"""All that the grader knows about an answer, whatever its language and wherever it is kept."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from mlclass.answers.conventions import Convention
from mlclass.answers.crash import Crash
from mlclass.answers.edits import Edit, Repair
from mlclass.course.kinds import Case
from mlclass.numerics.arrays import Array

Value = Array | str | None  # floats; a description of something else, such as "text"; or nothing

# General findings, to which a language may add how they come about in it and what to do.
Topic = Literal[
    "changed argument", "no result", "unwritten output", "table", "columns", "fractions"
]


@dataclass(frozen=True)
class Outcome:
    """What one call did: it crashed, or it returned values, just as the answer gave them."""

    crash: Crash | None = None
    values: Sequence[Value] = ()
    changed: Sequence[str] = ()  # the arguments that it changed in place
    printed: str = ""  # the beginning of its output
    watched: Mapping[str, Sequence[float]] = field(default_factory=dict)  # see Task.watched


class Run(NamedTuple):
    """An outcome for every case. Those after a fatal crash repeat it."""

    outcomes: Sequence[Outcome]
    stood_in: Collection[str] = ()  # the stand-ins that the answer reached for


class Survey(NamedTuple):
    """The edits that are worth trying on an answer, and the text of each file that they change."""

    sources: Mapping[str, str]
    edits: Sequence[Edit]


class Attempt(NamedTuple):
    """What an edited answer did. Work is counted, not timed; a unit is about a microsecond."""

    outcomes: Sequence[Outcome]  # one for every case
    work: int


class Answer(Protocol):
    """One person's answer to one task."""

    @property
    def language(self) -> str:
        """Which remedies and hints to show: the name of a field of `Advice`."""

    @property
    def place(self) -> str:
        """Where it is, as its owner would say it."""

    @property
    def conventions(self) -> Sequence[Convention]:
        """Those that it may be written in, likeliest first."""

    @property
    def foreign(self) -> bool:
        """Was it written for another edition, whose allowances and placeholders then count?"""

    def call(
        self, cases: Sequence[Case], convention: Convention, stand_ins: Collection[str]
    ) -> Run:
        """Call it with `convention.arguments` of each case, and our own `stand_ins` as helpers."""

    def survey(self, case: Case, convention: Convention, stand_ins: Collection[str]) -> Survey:
        """Edits of its own code, given a case that fails. There are none if it touches files,
        processes or the network."""

    def attempt(
        self,
        repairs: Sequence[Repair],
        cases: Sequence[Case],
        convention: Convention,
        stand_ins: Collection[str],
        allowance: int,
    ) -> Sequence[Attempt]:
        """Call it as `call` does, with each repair in turn, until their work passes `allowance`.

        A repair that cannot be parsed, or that runs away, gives crashes and affects no other.
        """

    def debug(self, case: Case, convention: Convention, stand_ins: Collection[str]) -> None:
        """Make that call at the terminal, with its output and its debugger."""

    def untouched(self) -> bool | None:
        """Is it still the stub that was handed out? None if there is no telling."""

    def spell(self, case: Case, convention: Convention) -> list[str]:
        """Lines to paste at the language's prompt, which make that call and print its result."""

    def explain(self, crash: Crash) -> str | None:
        """What one of the language's errors means."""

    def remedy(self, topic: Topic) -> str:
        """What the language adds to a general finding, if anything."""


class Missing(NamedTuple):
    """There is no answer to run, and why."""

    reason: str
    gradable: bool = True  # it is simply not there; otherwise something needs putting right first

"""What the repairs that work say about where the fault is, and how that is shown."""

from collections.abc import Mapping, Sequence
from difflib import ndiff
from pathlib import Path
from typing import NamedTuple

from mlclass.answers.crash import short_path
from mlclass.answers.edits import Edit, Repair, by_file, changed

MOST_QUOTED = 4


class Located(NamedTuple):
    sources: Mapping[str, str]
    repair: Repair  # the likeliest
    certain: Sequence[Edit]  # those of its edits whose lines every likely repair changes
    cause: str
    is_whole: bool = True  # does the part pass with it?

    def quote(self, base: Path | None, *, reveal: bool) -> list[str]:
        """Each line at fault with its marks; and if it is asked for, the repair."""
        marked: dict[tuple[str, int], set[int]] = {}
        for edit in self.certain:
            text = self.sources[edit.file]
            for start, end in edit.marks:
                margin = text.rfind("\n", 0, start) + 1
                place = edit.file, text.count("\n", 0, start)
                marked.setdefault(place, set()).update(range(start - margin, end - margin))
        lines = []
        for (file, row), columns in sorted(marked.items())[:MOST_QUOTED]:
            line = self.sources[file].split("\n")[row].rstrip()
            code = "".join(each if each.isprintable() else " " for each in line.lstrip())
            marks = "".join(" ^"[i in columns] for i in range(len(line) - len(code), len(line)))
            lines += [
                f"{short_path(file, base)}, line {row + 1}:",
                f"    {code}",
                f"    {marks.rstrip()}",
            ]
        return lines + (self._difference() if reveal else [])

    def _difference(self) -> list[str]:
        lines = [f"{'It passes' if self.is_whole else 'That is put right'} with this change:"]
        for file, changes in by_file(self.repair).items():
            old, new = self.sources[file], changed(self.sources[file], changes)
            differences = ndiff(old.split("\n"), new.split("\n"))
            lines += [f"  {line.rstrip()}" for line in differences if line[0] in "+-"]
        return lines


def locate(sources: Mapping[str, str], repairs: Sequence[Repair]) -> Located | None:
    """From all the likely repairs, the likeliest first. None if they agree on no line, and on no
    kind of fault: any one of them may have passed by luck."""
    best = repairs[0]
    common = set.intersection(
        *({p for edit in each for p in lines_of(edit, sources)} for each in repairs)
    )
    certain = [edit for edit in best if lines_of(edit, sources) & common]
    faults = dict.fromkeys(edit.fault for edit in certain or best)
    if certain:
        return Located(sources, best, certain, " ".join(faults))
    if all(faults.keys() == {edit.fault for edit in repair} for repair in repairs):
        cause = f"{' '.join(faults)} It can be put right on more than one line, so none is marked."
        return Located(sources, best, (), cause)
    return None


def lines_of(edit: Edit, sources: Mapping[str, str]) -> set[tuple[str, int]]:
    return {(edit.file, sources[edit.file].count("\n", 0, start) + 1) for start, _ in edit.marks}

"""The repairs that a search may try, the likeliest first."""

from collections.abc import Sequence, Set
from itertools import combinations

from mlclass.answers.edits import Edit, Fault, Repair, by_file, clash

Priced = tuple[float, Repair]

TOGETHER = 0.6  # what the same edit in several places costs more than in one
ASIDE = 1.5  # and an edit that also affects an output which is right
FORMULAS, FORMULAS_TURN = (Fault.FORMULA, Fault.BUILDING), 2.2


def steps(edits: Sequence[Edit]) -> list[Priced]:
    """Each edit alone, and with its family. A large family may hold a pair of twins."""
    families: dict[tuple[str, str], list[Edit]] = {}
    for edit in edits:
        for name in edit.families:
            families.setdefault((edit.file, name), []).append(edit)
    found: dict[Repair, float] = {(edit,): edit.cost for edit in edits}
    for family in (each for each in families.values() if len(each) > 1):
        twins = combinations(family, 2) if len(family) < 5 else ()
        for repair in (tuple(family), *twins):
            if repair not in found and fits(repair):
                dearer = TOGETHER * (1 if len(repair) == len(family) else 2)
                found[repair] = max(edit.cost for edit in repair) + dearer
    return sorted(((cost, repair) for repair, cost in found.items()), key=lambda each: each[0])


def aimed(
    priced: Sequence[Priced], wrong: Set[int], right: Set[int]
) -> list[tuple[float, float, Repair]]:
    """Those that can affect an output which is wrong, each with its turn and its cost.

    A whole formula is a last resort. But there are few, so they are tried before the work runs out.
    """
    kept = []
    for cost, repair in priced:
        feeds = [edit.feeds for edit in repair]
        if any(each is None or not wrong.isdisjoint(each) for each in feeds):
            aside = ASIDE * all(each and not right.isdisjoint(each) for each in feeds)
            turn = cost + min(edit.delay for edit in repair)
            turn = FORMULAS_TURN if repair[0].fault in FORMULAS else turn
            kept.append((turn + aside, cost + aside, repair))
    return sorted(kept, key=lambda each: each[0])


def fits(repair: Repair) -> bool:
    return not any(map(clash, by_file(repair).values()))

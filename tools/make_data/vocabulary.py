"""Choose the spam classifier's words."""

from collections import Counter
from collections.abc import Iterable

WORDS = 1899

# Frequent stems that say who wrote a message, which list carried it or how it was encoded.
# The lists are model-labelled, from a reading of the 2,200 most frequent stems.
NAMES = """
    adam alan austin beberg brian chri craig dan daniel dave david duncan edward eugen farquhar gari
    garrigu geeg georg gibbon gordon greg guido harlei hettinga jame jim joe john joseph justin kate
    kevin lawrenc martin mason matthia michael mike murphi niall owen pablo paul peter picasso pudg
    richard rick rob robert roger saou steve thoma tim tom toni van
"""
FOOTERS = """
    barcelona deathtospamdeathtospamdeathtospam edificio nort planta sight teledynam vircio
"""
ENCODING = """
    amp img nbsp anumb bnumber gnumber inumb pnumber snumber vnumber xnumber
    numbera numberb numberd numberk numberm numbertnumb numberx numberxnumb
"""
# Stems that are sexual or crude, or that this spam uses so, and have no place in a classroom.
COARSE = "adult crap damn girl hell sex sexual stupid suck"


def choose_vocabulary(messages: Iterable[Iterable[str]]) -> list[str]:
    """Return, in alphabetical order, the stems that occur in the most messages."""
    unwanted = set(f"{NAMES} {FOOTERS} {ENCODING} {COARSE}".split())
    counts = Counter(stem for stems in messages for stem in set(stems) - unwanted if len(stem) > 1)
    ranked = sorted(counts, key=lambda stem: (-counts[stem], stem))
    return sorted(ranked[:WORDS])

"""Porter's stemming algorithm (1980), with the small changes of its author's own programs."""

from functools import lru_cache

DOUBLE_SUFFIXES = {
    "ational": "ate", "tional": "tion", "enci": "ence", "anci": "ance", "izer": "ize",
    "bli": "ble", "alli": "al", "entli": "ent", "eli": "e", "ousli": "ous", "ization": "ize",
    "ation": "ate", "ator": "ate", "alism": "al", "iveness": "ive", "fulness": "ful",
    "ousness": "ous", "aliti": "al", "iviti": "ive", "biliti": "ble", "logi": "log",
}  # fmt: skip
DERIVING_SUFFIXES = {
    "icate": "ic", "ative": "", "alize": "al", "iciti": "ic", "ical": "ic", "ful": "", "ness": "",
}  # fmt: skip
LAST_SUFFIXES = dict.fromkeys([
    "al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement", "ment", "ent", "ou", "ism",
    "ate", "iti", "ous", "ive", "ize",
], "")  # fmt: skip


@lru_cache(maxsize=100_000)
def porterStemmer(word: str) -> str:
    """Return the stem of a word: "discounts" and "discounted" both give "discount"."""
    word = word.lower()
    if len(word) <= 2:
        return word

    # Step 1: plurals, -ed and -ing, and a final y.
    if word.endswith(("sses", "ies")):
        word = word[:-2]
    elif word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    word = withoutVerbEnding(word)
    if word.endswith("y") and "v" in pattern(word[:-1]):
        word = word[:-1] + "i"

    # Steps 2 to 4: peel suffixes off, for as long as enough of the word remains.
    word = replaceSuffix(word, DOUBLE_SUFFIXES, least=1)
    word = replaceSuffix(word, DERIVING_SUFFIXES, least=1)
    last = {"ion": ""} if word.endswith(("sion", "tion")) else LAST_SUFFIXES
    word = replaceSuffix(word, last, least=2)

    # Step 5: a final e, and a final double l.
    if word.endswith("e") and measure(word[:-1]) > 0 and not isShort(word[:-1]):
        word = word[:-1]
    if word.endswith("ll") and measure(word) > 1:
        word = word[:-1]
    return word


def withoutVerbEnding(word: str) -> str:
    """Remove -ed or -ing and mend the rest: "hopping" gives "hop", "hoping" gives "hope"."""
    if word.endswith("eed"):
        return word[:-1] if measure(word[:-3]) > 0 else word
    stem = word.removesuffix("ed" if word.endswith("ed") else "ing")
    if stem == word or "v" not in pattern(stem):
        return word
    if stem.endswith(("at", "bl", "iz")) or isShort(stem):
        return stem + "e"
    if stem.endswith(2 * stem[-1]) and pattern(stem)[-1] == "c" and stem[-1] not in "lsz":
        return stem[:-1]
    return stem


def replaceSuffix(word: str, rules: dict[str, str], least: int) -> str:
    """Apply the first rule whose suffix fits, if the stem's measure is at least `least`."""
    for suffix, replacement in rules.items():
        if word.endswith(suffix):
            stem = word.removesuffix(suffix)
            return stem + replacement if measure(stem) >= least else word
    return word


def pattern(word: str) -> str:
    """Mark consonants and vowels: "toy" gives "cvc". After a consonant, y is a vowel."""
    marks: list[str] = []
    for letter in word:
        vowel = letter in "aeiou" or (letter == "y" and marks[-1:] == ["c"])
        marks.append("v" if vowel else "c")
    return "".join(marks)


def measure(stem: str) -> int:
    """Count the places where a consonant follows a vowel: roughly, the syllables."""
    return pattern(stem).count("vc")


def isShort(stem: str) -> bool:
    """Is it one syllable that ends in consonant, vowel, consonant, as "hop" does?"""
    return measure(stem) == 1 and pattern(stem).endswith("cvc") and stem[-1] not in "wxy"

import re
import string

from ex_svm.porterStemmer import porterStemmer

LOWER_CASE = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)

REPLACEMENTS = [
    (r"<[^<>]+>", " "),  # HTML tags
    (r"[0-9]+", "number"),
    (r"https?://\S*", "httpaddr"),
    (r"(?<!\S)\S+@\S+", "emailaddr"),  # (?<!\S) tries each word once, not once per letter
    (r"\$+", "dollar"),
    (r"""[\n\r@$/#.\-:&*+=\[\]?!(){},'">_<;%]""", " "),  # what separates words; a tab does not
    (r"[^a-z0-9 ]+", ""),
]


def emailStems(email_contents: str) -> list[str]:
    """Return the words of an email, normalised and stemmed, in order.

    "Save $50 at http://example.com, buying today!" gives
    ["save", "dollarnumb", "at", "httpaddr", "bui", "todai"].
    """
    text = email_contents.translate(LOWER_CASE)
    for pattern, replacement in REPLACEMENTS:
        text = re.sub(pattern, replacement, text, flags=re.ASCII)
    return [porterStemmer(word) for word in text.split()]

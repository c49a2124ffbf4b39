import numpy as np

from ex_svm.emailStems import emailStems
from ex_svm.getVocabList import getVocabList
from mlclass import Array


def processEmail(email_contents: str, vocabList: list[str] | None = None) -> Array:
    """Return the index in vocabList of every word of an email, in order.

    Indices start at 0. A repeated word is listed each time, and a word that is not in the
    vocabulary is left out. With vocabList ["buy", "now"], the stems
    ["now", "or", "now", "buy"] give [1, 1, 0].
    """
    if vocabList is None:
        vocabList = getVocabList()
    stems = emailStems(email_contents)  # a list of cleaned-up words

    ### BEGIN SOLUTION
    index_of = {word: index for index, word in enumerate(vocabList)}
    word_indices = [index_of[stem] for stem in stems if stem in index_of]
    return np.array(word_indices, dtype=int)
    ### END SOLUTION

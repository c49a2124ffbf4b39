from pathlib import Path

from mlclass import data_folder, read_vocabulary


def getVocabList(path: str | Path | None = None) -> list[str]:
    """Return the vocabulary as a list of stems: word number 1 of the file is at index 0.

    Without a path it is the work folder's vocab.txt or, outside a work folder, the bundled one.
    """
    return read_vocabulary(data_folder(__file__) / "vocab.txt" if path is None else path)

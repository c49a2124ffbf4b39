"""Exercise 6, from LIBSVM (through scikit-learn) and NLTK's stemmer."""

import re
from typing import Any

import numpy as np
from nltk.stem import PorterStemmer
from scipy.io import loadmat
from sklearn.svm import SVC

from mlclass import Array
from mlclass.files.sources import Source
from tools.make_references.oracles import near

GRID = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30)
SAMPLES = ("emailSample1", "emailSample2", "spamSample1", "spamSample2")


def examples(source: Source, name: str, part: str = "") -> tuple[Array, Array]:
    data = loadmat(source.find(name))
    return data[f"X{part}"].astype(float), data[f"y{part}"].ravel()


def train(X: Array, y: Array, C: float, sigma: float | None = None) -> Any:
    kernel = {"gamma": 1 / (2 * sigma**2)} if sigma else {"kernel": "linear"}
    return SVC(C=C, tol=1e-9, **kernel).fit(X, y)


def ex6(source: Source) -> dict[str, Any]:
    one, two, three = (examples(source, f"ex6data{k}.mat") for k in (1, 2, 3))
    val = examples(source, "ex6data3.mat", "val")
    errors = {(C, sigma): 1 - train(*three, C, sigma).score(*val) for C in GRID for sigma in GRID}
    best = min(errors, key=lambda pair: errors[pair])
    line = train(*one, 1)
    return {
        "dataset 1, C 1, w and b": np.append(line.coef_, line.intercept_),
        "dataset 1, C 1, accuracy": 100 * line.score(*one),
        "dataset 1, C 100, accuracy": 100 * train(*one, 100).score(*one),
        "gaussian kernel": np.exp(-9 / 8),
        "dataset 2, accuracy": 100 * train(*two, 1, 0.1).score(*two),
        "dataset 3, C and sigma": best,
        "dataset 3, validation error": errors[best],
    }


def word_numbers(source: Source, sample: str) -> list[int]:
    """The preprocessing in its most literal form, which is fast enough for four short emails."""
    text = source.find(f"{sample}.txt").read_bytes().lower()
    steps = [rb"<[^<>]+>", rb"\d+", rb"(http|https)://\S*", rb"\S+@\S+", rb"[$]+"]
    for step, new in zip(
        steps, [b" ", b"number", b"httpaddr", b"emailaddr", b"dollar"], strict=True
    ):
        text = re.sub(step, new, text)
    tokens = re.split(b"[" + re.escape(b" \n\r@$/#.-:&*+=[]?!(){},'\">_<;%") + b"]", text)
    stemmer = PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS)
    stems = [stemmer.stem(re.sub(rb"[^a-z\d]", b"", token).decode()) for token in tokens]
    words = vocabulary(source)
    return [words.index(stem) + 1 for stem in stems if stem in words]


def vocabulary(source: Source) -> list[str]:
    return source.find("vocab.txt").read_text(encoding="ascii").split()[1::2]


def ex6_spam(source: Source) -> dict[str, Any]:
    words, numbers = vocabulary(source), [word_numbers(source, sample) for sample in SAMPLES]
    X, y = examples(source, "spamTrain.mat")
    Xtest, ytest = examples(source, "spamTest.mat", "test")
    model = train(X, y, 0.1)
    w, b = model.coef_[0], model.intercept_[0]
    top = np.argsort(-w)[:15]
    features = np.array([np.isin(np.arange(len(words)) + 1, each) for each in numbers])
    return {
        "word numbers of emailSample1 (1-based)": numbers[0],
        "features": len(words),
        "non-zero features": len(set(numbers[0])),
        "training accuracy": 100 * np.mean((X @ w + b >= 0) == y),
        "test accuracy": 100 * np.mean((Xtest @ w + b >= 0) == ytest),
        "top 15 words": [words[j] for j in top],
        "top 15 weights": w[top],
        f"labels of {', '.join(SAMPLES)}": (features @ w + b >= 0).astype(int),
    }


def ex6_margin(source: Source) -> dict[str, Any]:
    points, found = np.array([[2.0, 3], [4, 1], [5, 1]]), {}
    runs = {"+ - -": ([1, 0, 0], 1e6), "+ - +": ([1, 0, 1], 1e6)}  # a C too large to matter
    for name, (labels, C) in (runs | {f"C {C}": ([1, 0, 1], C) for C in (1, 4, 10)}).items():
        model = train(points, np.array(labels), C)
        alphas, w = np.zeros(3), model.coef_[0]
        alphas[model.support_] = np.abs(model.dual_coef_[0])
        for how in ("", " by hand"):
            found[f"{name}, alphas{how}"] = alphas
            found[f"{name}, w and b{how}"] = np.append(w, model.intercept_)
        found[f"{name}, margin"] = 2 / np.linalg.norm(w)
        for side in ("primal", "dual"):  # equal at the optimum
            found[f"{name}, {side} objective"] = alphas.sum() - w @ w / 2

    pair = train(points[:2], np.array([1, 0]), 1e6)
    models = [train(*examples(source, "ex6data1.mat"), C) for C in (0.1, 1, 100)]
    return found | {
        "+ -, w and b": np.append(pair.coef_, pair.intercept_),
        # LIBSVM keeps its kernel in single precision, so its margins have fewer good digits.
        "dataset 1, margin": near([2 / np.linalg.norm(model.coef_) for model in models], atol=1e-4),
        "dataset 1, support vectors": [len(model.support_) for model in models],
    }

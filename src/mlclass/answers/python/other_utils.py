"""What answers call from the `utils.py` beside dibgerge's notebooks, in its own call forms.

The real module imports the old grader, so it is never run.
"""

from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np

import mlclass


def fill(module: ModuleType) -> None:
    names = (sigmoid, trainLinearReg, svmTrain, svmPredict, getVocabList, PorterStemmer)
    vars(module).update({each.__name__: each for each in names})


def sigmoid(z: Any) -> Any:
    return _given("sigmoid", z)


def trainLinearReg(cost: Any, X: Any, y: Any, lambda_: float = 0.0, maxiter: int = 200) -> Any:
    X, y = mlclass.as_data(X, y)
    return mlclass.fit_ridge(
        lambda theta: cost(X, y, theta, lambda_), X, np.asarray(lambda_).item()
    )


def svmTrain(
    X: Any,
    Y: Any,
    C: Any,
    kernelFunction: Any,
    tol: float = 1e-3,
    max_passes: int = 5,
    args: Any = (),
) -> Any:
    return _given("svmTrain", X, Y, C, lambda x1, x2: kernelFunction(x1, x2, *args), tol)


def svmPredict(model: Any, X: Any) -> Any:
    return _given("svmPredict", model, X)


def getVocabList() -> Any:
    return _given("getVocabList")


class PorterStemmer:
    def stem(self, word: str) -> Any:
        return _given("porterStemmer", word)


def _given(name: str, *arguments: Any) -> Any:
    return getattr(import_module(name), name)(*arguments)

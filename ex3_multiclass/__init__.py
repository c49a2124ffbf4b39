"""Exercise 3: one-vs-all classification, and a neural network's predictions."""

from ex3_multiclass.displayData import displayData
from ex3_multiclass.lrCostFunction import lrCostFunction
from ex3_multiclass.oneVsAll import oneVsAll
from ex3_multiclass.predict import predict
from ex3_multiclass.predictOneVsAll import predictOneVsAll
from ex3_multiclass.sigmoid import sigmoid

__all__ = [
    "displayData",
    "lrCostFunction",
    "oneVsAll",
    "predict",
    "predictOneVsAll",
    "sigmoid",
]

"""The same function as in exercise 3."""

from ex3_multiclass.displayData import displayData as displayData

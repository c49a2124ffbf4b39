"""The same function as in exercise 2."""

from ex2_logistic.sigmoid import sigmoid as sigmoid

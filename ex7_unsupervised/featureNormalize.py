"""The same function as in exercise 1."""

from ex1_linear.featureNormalize import featureNormalize as featureNormalize

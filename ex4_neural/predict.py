"""The same function as in exercise 3."""

from ex3_multiclass.predict import predict as predict
